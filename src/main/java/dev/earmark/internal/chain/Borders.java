package dev.earmark.internal.chain;

import dev.earmark.internal.kernel.Rows;
import dev.earmark.math.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds alpha and beta at the borders between the windows of one long sequence.
 *
 * <p>Most chains forget. If runs from every state over the last few frames before a border agree,
 * then so does the true run, which is a mixture of them. Those borders are found independently, on
 * all cores. The rest are reached from their neighbours, forward beside backward.
 */
final class Borders {
  private static final double AGREEMENT = 1e-13;
  private static final int SHORTEST_RUN = 24;

  private final Graph graph;
  private final Scores scores;
  private final int from;
  private final int frames;
  private final int windows;

  Borders(Graph graph, Scores scores, int from, int frames, int longest) {
    this.graph = graph;
    this.scores = scores;
    this.from = from;
    this.frames = frames;
    this.windows = (frames - 1) / longest + 1;
  }

  List<Window> windows(int sequence) {
    List<double[][]> sides = Parallel.map(2, side -> sweep(side == 1));
    List<Window> result = new ArrayList<>();
    for (int w = 0; w < windows; w++) {
      double[] before = w == 0 ? null : sides.get(0)[w - 1];
      double[] after = w == windows - 1 ? null : beta(graph, sides.get(1)[windows - 2 - w]);
      int[] length = {border(w + 1) - border(w)};
      result.add(new Window(graph, border(w), sequence, length, before, after));
    }
    return result;
  }

  /** Log beta at the frame before the one that a backward run has reached. */
  static double[] beta(Graph graph, double[] reached) {
    double[] beta = new double[graph.states + 1];
    LogTrellis.advance(graph.reversed(), reached, beta);
    return beta;
  }

  private int border(int window) {
    return from + (int) ((long) frames * window / windows);
  }

  /** The vector after each window but the last, in the order that this direction meets them. */
  private double[][] sweep(boolean backward) {
    Graph directed = backward ? graph.reversed() : graph;
    double[][] vectors = new double[windows - 1][];
    if (graph.dense() != null) {
      Parallel.forEach(windows - 1, step -> settle(directed, backward, step, vectors));
    }
    for (int step = 0; step < windows - 1; step++) {
      if (vectors[step] == null) {
        int w = backward ? windows - 1 - step : step;
        int count = border(w + 1) - border(w);
        Filter filter = new Filter(directed, step == 0 ? null : vectors[step - 1]);
        vectors[step] = filter.accept(lastNodes(backward, step, count), 0, count).alpha();
      }
    }
    return vectors;
  }

  /** Tries longer and longer runs, while they cost less than going through the window. */
  private void settle(Graph directed, boolean backward, int step, double[][] vectors) {
    for (int run = SHORTEST_RUN; run * Math.max(graph.states, 2) <= frames / windows; run *= 4) {
      double[] agreed = fromEveryState(directed, lastNodes(backward, step, run), run);
      if (agreed != null) {
        vectors[step] = agreed;
        return;
      }
    }
  }

  /** The scores of the last frames that a direction meets in a window, in the order met. */
  private double[][] lastNodes(boolean backward, int step, int count) {
    return backward
        ? turned(scores.nodes(border(windows - 1 - step), count), graph.rows(), 0, count)
        : scores.nodes(border(step + 1) - count, count);
  }

  /** A copy of some columns in reverse order. */
  static double[][] turned(double[][] nodes, int rows, int from, int count) {
    double[][] turned = Rows.doubles(rows, count);
    for (int row = 0; row < rows; row++) {
      for (int t = 0; t < count; t++) {
        turned[row][t] = nodes[row][from + count - 1 - t];
      }
    }
    return turned;
  }

  private static double @Nullable [] fromEveryState(Graph graph, double[][] nodes, int count) {
    double[] agreed = null;
    double[] unit = new double[graph.states + 1];
    for (int state = 0; state < graph.states; state++) {
      Arrays.fill(unit, Logs.ZERO);
      unit[state] = 0;
      double[] reached = new Filter(graph, unit).accept(nodes, 0, count).alpha();
      if (agreed == null) {
        agreed = reached;
      }
      for (int j = 0; j < graph.states; j++) {
        double allowed = AGREEMENT * (1 + Math.min(-agreed[j], -reached[j]));
        if (reached[j] != agreed[j] && Math.abs(reached[j] - agreed[j]) > allowed) {
          return null;
        }
      }
    }
    return agreed;
  }
}
