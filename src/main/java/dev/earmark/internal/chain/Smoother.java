package dev.earmark.internal.chain;

import dev.earmark.internal.kernel.Rows;
import org.jspecify.annotations.Nullable;

/**
 * Posteriors over a stream of frames, in constant memory. Each frame's are conditioned on all
 * earlier frames and at least {@code lag} later ones; within the last step and lag they are exact.
 */
public final class Smoother {
  /** Takes frames in order, in buffers that are only good during the call. */
  @FunctionalInterface
  public interface Sink {
    /** Takes {@code nodes[row][frame]} as given, and their posteriors in the same layout. */
    void accept(double[][] nodes, double[][] posteriors, int count);
  }

  private final Graph graph;
  private final int step;
  private final int lag;
  private final double scale;
  private final Sink sink;
  private double[][] buffer;
  private int buffered;
  private double @Nullable [] before;

  /** Passes on {@code step} frames at a time, with all scores multiplied by {@code scale}. */
  public Smoother(Graph graph, int step, int lag, double scale, Sink sink) {
    this.graph = graph.scaled(scale);
    this.step = Math.min(step, Window.longest(graph, graph.rows()));
    this.lag = Math.min(lag, Window.longest(graph, graph.rows()));
    this.scale = scale;
    this.sink = sink;
    buffer = new double[graph.rows()][0];
  }

  /** Takes the next frames, {@code nodes[row][0..count)}. */
  public void accept(double[][] nodes, int count) {
    int at = 0;
    while (at < count) {
      if (buffered == step + lag) {
        passOn();
      }
      int taken = Math.min(count - at, step + lag - buffered);
      if (buffer[0].length < buffered + taken) {
        double[][] small = buffer;
        buffer = Rows.doubles(graph.rows(), buffered == 0 ? taken : step + lag);
        copy(small, 0, 0, buffered);
      }
      copy(nodes, at, buffered, taken);
      buffered += taken;
      at += taken;
    }
  }

  /** Ends the sequence and passes on the remaining frames. */
  public void finish() {
    if (buffered > 0) {
      smooth(scaled(), buffered, null);
    }
  }

  private void passOn() {
    double[][] nodes = scaled();
    double[] after = graph.filled(0);
    if (lag > 0) {
      double[][] ahead = Borders.turned(nodes, graph.rows(), step, lag);
      after =
          Borders.beta(graph, new Filter(graph.reversed(), after).accept(ahead, 0, lag).alpha());
    }
    smooth(nodes, step, after);
  }

  private void smooth(double[][] nodes, int count, double @Nullable [] after) {
    Posteriors found = new Window(graph, 0, 0, new int[] {count}, before, after).smooth(nodes);
    before = found.alpha;
    sink.accept(buffer, found.rows(), count);
    buffered -= count;
    copy(buffer, count, 0, buffered);
  }

  private void copy(double[][] nodes, int from, int to, int count) {
    for (int row = 0; row < buffer.length; row++) {
      System.arraycopy(nodes[row], from, buffer[row], to, count);
    }
  }

  private double[][] scaled() {
    if (scale == 1) {
      return buffer;
    }
    double[][] scaled = Rows.doubles(buffer.length, buffered);
    for (int row = 0; row < buffer.length; row++) {
      for (int t = 0; t < buffered; t++) {
        scaled[row][t] = scale * buffer[row][t];
      }
    }
    return scaled;
  }
}
