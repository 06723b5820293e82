package dev.earmark.internal.chain;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * States and the edges between them, with log scores. Each state reads one row of node scores, and
 * each row has a label. Immutable.
 *
 * <p>Edges may lead to and from the junction, which takes no frame. It joins n words to n words
 * with 2n edges. Vectors over states have one more slot, at the end, for it.
 */
public final class Graph implements Serializable {
  /** Stands for the junction at either end of an edge. */
  public static final int JUNCTION = -1;

  private static final long serialVersionUID = 1;

  /**
   * A move between two frames.
   *
   * @param opens whether it starts a new segment even if the label stays the same
   */
  public record Edge(int from, int to, double logScore, boolean opens) implements Serializable {}

  final int states;
  final int[] rows;
  final int[] labels;

  final double[] start;
  final double[] end;
  private final List<Edge> edges;

  // The edges into state j are those from firstInto[j] up to firstInto[j + 1].
  final int[] firstInto;
  final int[] sources;
  final double[] scores;
  final int[] ids;
  final boolean[] opens;

  private transient volatile @Nullable Graph reversed;
  private transient volatile @Nullable DenseEdges dense;

  /**
   * A graph of any shape. The arrays must not change afterwards.
   *
   * @param rows for each state, its row of node scores
   * @param labels for each row, its label
   */
  public Graph(int[] rows, int[] labels, double[] logStart, List<Edge> edges, double[] logEnd) {
    this.states = rows.length;
    this.rows = rows;
    this.labels = labels;

    this.start = logStart;
    this.end = logEnd;
    this.edges = List.copyOf(edges);
    firstInto = new int[states + 2];
    sources = new int[edges.size()];
    scores = new double[edges.size()];
    ids = new int[edges.size()];
    opens = new boolean[edges.size()];
    for (Edge edge : edges) {
      firstInto[slot(edge.to) + 1]++;
    }
    for (int j = 0; j <= states; j++) {
      firstInto[j + 1] += firstInto[j];
    }
    int[] next = firstInto.clone();
    for (int id = 0; id < edges.size(); id++) {
      Edge edge = edges.get(id);
      int k = next[slot(edge.to)]++;
      sources[k] = slot(edge.from);
      scores[k] = edge.logScore;
      ids[k] = id;
      opens[k] = edge.opens;
    }
  }

  /** A graph whose states are their own rows and labels, from {@code logEdges[from][to]}. */
  public static Graph of(double[] logStart, double[][] logEdges, double[] logEnd) {
    int[] own = IntStream.range(0, logStart.length).toArray();
    List<Edge> edges = new ArrayList<>();
    for (int from : own) {
      for (int to : own) {
        if (logEdges[from][to] > Double.NEGATIVE_INFINITY) {
          edges.add(new Edge(from, to, logEdges[from][to], false));
        }
      }
    }
    return new Graph(own, own, logStart.clone(), edges, logEnd.clone());
  }

  /** The number of states, without the junction. */
  public int states() {
    return states;
  }

  /** The number of rows of node scores. */
  public int rows() {
    return labels.length;
  }

  /** The edges, in the order that {@link Posteriors#edges} counts them. */
  public List<Edge> edges() {
    return edges;
  }

  /** The same graph with every log score multiplied by a positive factor. */
  public Graph scaled(double factor) {
    if (factor == 1) {
      return this;
    }
    List<Edge> others = new ArrayList<>();
    edges.forEach(
        edge -> others.add(new Edge(edge.from, edge.to, factor * edge.logScore, edge.opens)));
    double[] first = Arrays.stream(start).map(score -> factor * score).toArray();
    double[] last = Arrays.stream(end).map(score -> factor * score).toArray();
    return new Graph(rows, labels, first, others, last);
  }

  /** The same graph, in which each row is its own label. */
  public Graph labelledByRow() {
    return new Graph(rows, IntStream.range(0, labels.length).toArray(), start, edges, end);
  }

  private int slot(int state) {
    return state == JUNCTION ? states : state;
  }

  /** The same graph with time running backward. */
  Graph reversed() {
    Graph known = reversed;
    if (known == null) {
      List<Edge> turned = new ArrayList<>();
      edges.forEach(edge -> turned.add(new Edge(edge.to, edge.from, edge.logScore, edge.opens)));
      known = new Graph(rows, labels, end, turned, start);
      reversed = known;
    }
    return known;
  }

  /** The edges as a matrix, if most of them exist. */
  @Nullable DenseEdges dense() {
    if (2L * edges.size() <= (long) states * states || firstInto[states] < edges.size()) {
      return null;
    }
    DenseEdges known = dense;
    if (known == null) {
      known = new DenseEdges(this);
      dense = known;
    }
    return known;
  }

  /** A vector over the states and the junction, with one value throughout. */
  double[] filled(double value) {
    double[] vector = new double[states + 1];
    Arrays.fill(vector, value);
    return vector;
  }
}
