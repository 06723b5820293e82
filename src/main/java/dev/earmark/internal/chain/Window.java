package dev.earmark.internal.chain;

import dev.earmark.math.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A run of frames whose exact posteriors need nothing from outside it: several short sequences, or
 * a part of a long one with the vectors at its borders. Windows are independent, so they run on all
 * cores in bounded memory.
 */
public final class Window {
  /** Short sequences share a window up to this size, which keeps its buffers in cache. */
  private static final int SHARED_FRAMES = 1024;

  private final Graph graph;
  private final int from;
  private final int sequence;
  private final int[] lengths;
  private final double @Nullable [] before;
  private final double @Nullable [] after;

  /** Takes log alpha before the first frame and log beta at the last: null at a sequence's ends. */
  Window(
      Graph graph,
      int from,
      int sequence,
      int[] lengths,
      double @Nullable [] before,
      double @Nullable [] after) {
    this.graph = graph;
    this.from = from;
    this.sequence = sequence;
    this.lengths = lengths;
    this.before = before;
    this.after = after;
  }

  /**
   * Cuts sequences that lie end to end into windows. The cuts depend on the data alone.
   *
   * @param width the doubles that the caller holds for each frame of a window
   * @param scores read only for sequences longer than a window, near its borders if that is enough
   */
  public static List<Window> cut(Graph graph, int[] lengths, int width, Scores scores) {
    int longest = longest(graph, width);
    List<Window> windows = new ArrayList<>();
    int frame = 0;
    int first = 0;
    while (first < lengths.length) {
      int frames = lengths[first];
      int end = first + 1;
      while (end < lengths.length && lengths[end] <= Math.min(longest, SHARED_FRAMES) - frames) {
        frames += lengths[end++];
      }
      if (frames > longest) {
        windows.addAll(new Borders(graph, scores, frame, frames, longest).windows(first));
      } else {
        int[] own = Arrays.copyOfRange(lengths, first, end);
        windows.add(new Window(graph, frame, first, own, null, null));
      }
      frame += frames;
      first = end;
    }
    return windows;
  }

  /** Cuts as {@link #cut} does, maps the windows on all cores, and merges the results in order. */
  public static <R> R fold(
      Graph graph,
      int[] lengths,
      int width,
      Scores scores,
      Function<Window, R> step,
      BinaryOperator<R> merge) {
    List<Window> windows = cut(graph, lengths, width, scores);
    return Parallel.fold(windows.size(), index -> step.apply(windows.get(index)), merge);
  }

  /** The most frames in a window: no matrix over them takes much more than 16 MB. */
  static int longest(Graph graph, int width) {
    return Math.max(16, Math.min(4096, (1 << 21) / Math.max(graph.states, width)));
  }

  /** The index of the first frame, counted over all the sequences. */
  public int from() {
    return from;
  }

  /** The number of frames. */
  public int count() {
    int count = 0;
    for (int length : lengths) {
      count += length;
    }
    return count;
  }

  /** The index of the first sequence with frames in this window. */
  public int sequence() {
    return sequence;
  }

  /** Runs forward and backward over this window's scores, {@code nodes[row][0..count)}. */
  public Posteriors smooth(double[][] nodes) {
    Trellis trellis = Trellis.get();
    double[][] rows = trellis.posteriorRows.get(graph.rows(), count());

    Posteriors result = new Posteriors(graph, rows, count(), lengths.length);
    double[] previous = before == null ? null : before.clone();
    double[] gamma = new double[graph.states + 1];
    int at = 0;
    for (int index = 0; index < lengths.length; index++) {
      int count = lengths[index];
      double logScale = trellis.forward(graph, nodes, at, count, previous, result.alpha, true);
      double last = Logs.dot(result.alpha, after == null ? graph.end : after, gamma, graph.states);
      // Inner borders have a maximum of 0, so the factors taken out multiply up to Z.
      result.logTotals()[index] = after == null || last == Logs.ZERO ? logScale + last : logScale;
      if (after == null) {
        Posteriors.add(gamma, result.ends());
      }
      trellis.backward(graph, at, count, previous, gamma, result);
      at += count;
    }
    trellis.finish(graph, result);
    return result;
  }
}
