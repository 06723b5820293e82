package dev.earmark.internal.crf;

import dev.earmark.internal.chain.BestPaths;
import dev.earmark.internal.chain.Graph;
import dev.earmark.internal.chain.Span;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.internal.kernel.Softmax;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.Frames;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The states that a CRF's labels are made of, which let the chain see where a segment starts and
 * how long it is.
 *
 * <p>A label with m <em>edge frames</em> has a state for each of a segment's first m frames, one
 * for each of its last m, and one that loops over whatever lies between. A shorter segment leaves
 * the first states at its middle for the last ones, at a cost. With m = 3:
 *
 * <pre>
 * 9 frames: first1 first2 first3 middle middle middle last3 last2 last1
 * 4 frames: first1 first2 last2 last1
 * </pre>
 *
 * <p>A segment that the start or the end of the input cuts has no first or no last states. So each
 * labelling has exactly one path, and best paths and their probabilities are those of labellings.
 *
 * <p>The states of a label share four rows of scores: the first frame, the other first frames (if
 * there are any), the middle and the last frames. A label with no edge frames is one state with one
 * row, as in the textbook CRF, and its segments cannot touch.
 */
public final class LabelStates implements Serializable {
  /** The most edge frames of a label. */
  public static final int MAX_EDGE_FRAMES = 64;

  private static final long serialVersionUID = 1;

  /** A segment's score loses up to this much, in proportion to the states that it skips. */
  private static final double SKIP_COST = 20;

  private final int[] edgeFrames;

  // For each label, and one past the last.
  private final int[] firstState;
  private final int[] firstRow;

  /** Takes the edge frames of each label. */
  public LabelStates(int[] edgeFrames) {
    Limits.within("labels", edgeFrames.length, 2, Limits.LABELS);
    this.edgeFrames = edgeFrames.clone();
    firstState = new int[edgeFrames.length + 1];
    firstRow = new int[edgeFrames.length + 1];
    for (int label = 0; label < edgeFrames.length; label++) {
      int frames = Limits.within("edge-frames", edgeFrames[label], 0, MAX_EDGE_FRAMES);
      firstState[label + 1] = firstState[label] + 2 * frames + 1;
      firstRow[label + 1] = firstRow[label] + Math.min(2 * frames + 1, 4);
    }
  }

  /** One state for each label. */
  public static LabelStates single(int labels) {
    return new LabelStates(new int[Math.max(0, labels)]);
  }

  public int labels() {
    return edgeFrames.length;
  }

  /** The edge frames of each label. */
  public int[] edgeFrames() {
    return edgeFrames.clone();
  }

  /** Whether each label is one state. */
  public boolean areSingle() {
    return rows() == labels();
  }

  /** Whether a label has states for its edges. Its own transition then starts a new segment. */
  boolean hasEdges(int label) {
    return edgeFrames[label] > 0;
  }

  /** The number of scores that a frame gets. */
  public int rows() {
    return firstRow[labels()];
  }

  /** A label's rows are those from its first up to the next label's first. */
  public int firstRow(int label) {
    return firstRow[label];
  }

  /** The sum of a label's entries at one frame of {@code byRow[row][frame]}. */
  double sum(int label, double[][] byRow, int frame) {
    double sum = 0;
    for (int row = firstRow[label]; row < firstRow[label + 1]; row++) {
      sum += byRow[row][frame];
    }
    return sum;
  }

  /** Each label's probability by each frame's own scores, {@code scores[row][0..count)}. */
  public Frames shares(double[][] scores, int count) {
    double[][] byRow = Rows.doubles(rows() + 1, count);
    Softmax.columns(Softmax.Stage.SHARES, scores, 0, rows(), 0, count, byRow, byRow[rows()], 0);
    return byLabel(byRow, count);
  }

  /** The sum of each label's rows, for so many frames. */
  public Frames byLabel(double[][] byRow, int count) {
    double[][] byLabel = new double[labels()][count];
    for (int label = 0; label < labels(); label++) {
      for (int row = firstRow[label]; row < firstRow[label + 1]; row++) {
        for (int t = 0; t < count; t++) {
          byLabel[label][t] += byRow[row][t];
        }
      }
    }
    return Frames.ofColumns(byLabel, count);
  }

  /** The segments of a path, with no confidences. */
  public List<Span> spans(BestPaths.Path path) {
    List<Span> spans = new ArrayList<>();
    for (BestPaths.Run run : path.runs()) {
      int found = Arrays.binarySearch(firstState, run.state());
      boolean goesOn = found < 0 && !spans.isEmpty();
      long start = goesOn ? spans.remove(spans.size() - 1).start() : run.start();
      spans.add(new Span(start, run.end(), found < 0 ? -found - 2 : found, Double.NaN));
    }
    return spans;
  }

  /**
   * A graph whose edges start with the allowed transitions, as {@code [from][to]} in row order.
   *
   * @param whole whether the frames are a whole input, and not a piece cut from anywhere in one
   */
  Graph graph(double[][] transitions, boolean whole) {
    List<Graph.Edge> edges = new ArrayList<>();
    int[] rows = new int[firstState[labels()]];
    int[] rowLabels = new int[rows()];
    double[] start = new double[rows.length];
    double[] end = new double[rows.length];
    for (int from = 0; from < labels(); from++) {
      for (int to = 0; to < labels(); to++) {
        if (transitions[from][to] > Double.NEGATIVE_INFINITY) {
          int exit = firstState[from + 1] - 1;
          edges.add(new Graph.Edge(exit, firstState[to], transitions[from][to], hasEdges(to)));
        }
      }
    }
    for (int label = 0; label < labels(); label++) {
      int first = firstState[label];
      int middle = first + edgeFrames[label];
      int after = firstState[label + 1];
      int lastRow = firstRow[label + 1] - 1;
      Arrays.fill(rowLabels, firstRow[label], lastRow + 1, label);
      Arrays.fill(rows, first, after, lastRow);
      if (hasEdges(label)) {
        Arrays.fill(rows, first, middle, firstRow[label] + 1);
        rows[first] = firstRow[label];
        rows[middle] = lastRow - 1;
        addInnerEdges(middle, edgeFrames[label], edges);
      }
      if (whole) {
        Arrays.fill(start, first, middle, Double.NEGATIVE_INFINITY);
        Arrays.fill(end, middle + 1, after, Double.NEGATIVE_INFINITY);
      }
    }
    return new Graph(rows, rowLabels, start, edges, end);
  }

  private static void addInnerEdges(int middle, int frames, List<Graph.Edge> edges) {
    int first = middle - frames;
    int last = middle + frames;
    edges.add(new Graph.Edge(middle, middle, 0, false));
    for (int state = first; state < last; state++) {
      edges.add(new Graph.Edge(state, state + 1, 0, false));
    }
    for (int length = 2; length <= 2 * frames; length++) {
      double cost = SKIP_COST * (2 * frames + 1 - length) / (2 * frames + 1);
      edges.add(new Graph.Edge(first + (length - 1) / 2, last + 1 - length / 2, -cost, false));
    }
  }

  /** The row that the path of some targets reads at a frame whose label is known. */
  int row(short[] targets, int frame) {
    int label = Targets.label(targets[frame]);
    int before = framesToEdge(targets, frame, -1);
    int after = framesToEdge(targets, frame, 1);
    if (before < edgeFrames[label] && before <= after) {
      return firstRow[label] + Math.min(before, 1);
    }
    return firstRow[label + 1] - (after < edgeFrames[label] || !hasEdges(label) ? 1 : 2);
  }

  /**
   * The frames of a segment beyond one in some direction, or its edge frames if no edge is nearer.
   */
  private int framesToEdge(short[] targets, int frame, int step) {
    int label = Targets.label(targets[frame]);
    for (int frames = 0, t = frame + step; frames < edgeFrames[label]; frames++, t += step) {
      if (t < 0 || t >= targets.length || targets[t] == Targets.UNKNOWN) {
        break;
      }
      if (Targets.label(targets[t]) != label || Targets.touches(targets[Math.max(t, t - step)])) {
        return frames;
      }
    }
    return edgeFrames[label];
  }

  /**
   * Forbids the rows of a frame that disagree with its target.
   *
   * @param previous the target of the frame before, or unknown if there is none
   */
  void holdTo(int previous, int target, double[][] scores, int frame) {
    if (target == Targets.UNKNOWN) {
      return;
    }
    int label = Targets.label(target);
    int from = firstRow[label];
    int to = firstRow[label + 1];
    if (Targets.touches(target)) {
      to = from + 1;
    } else if (hasEdges(label) && Targets.label(previous) == label) {
      from++;
    }
    for (int row = 0; row < rows(); row++) {
      if (row < from || row >= to) {
        scores[row][frame] = Double.NEGATIVE_INFINITY;
      }
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LabelStates states && Arrays.equals(edgeFrames, states.edgeFrames);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(edgeFrames);
  }
}
