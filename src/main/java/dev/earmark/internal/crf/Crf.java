package dev.earmark.internal.crf;

import dev.earmark.internal.chain.Filter;
import dev.earmark.internal.chain.Graph;
import dev.earmark.math.FrameStream;
import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongToIntFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A linear-chain CRF over frames. A labelling's score is the sum of its frames' state scores and
 * its transitions' weights. Immutable.
 */
public final class Crf implements Serializable {

  /** No sound fit comes near this weight, and a model file may not exceed it. */
  public static final double LARGEST_WEIGHT = 1e6;

  private static final long serialVersionUID = 1;

  private final List<String> labels;
  private final Shape shape;
  private final Scaling scaling;
  private final double[] weights;
  private transient volatile @Nullable Scorer scorer;
  private transient volatile @Nullable Graph graph;

  /** Takes weights laid out as the shape says. A transition of minus infinity is forbidden. */
  public Crf(List<String> labels, Shape shape, Scaling scaling, double[] weights) {
    InputException.require(
        labels.size() == shape.labels() && new HashSet<>(labels).size() == labels.size(),
        "a CRF of this shape needs %d different labels",
        shape.labels());
    InputException.require(
        weights.length == shape.weightCount() && scaling.means().length == shape.dimensions(),
        "a CRF of this shape needs %d weights and %d means",
        shape.weightCount(),
        shape.dimensions());
    this.labels = List.copyOf(labels);
    this.shape = shape;
    this.scaling = scaling;
    this.weights = weights.clone();
  }

  /** The names of the labels, by index. */
  public List<String> labels() {
    return labels;
  }

  /** The sizes. */
  public Shape shape() {
    return shape;
  }

  /** How frames are scaled before the weights see them. */
  public Scaling scaling() {
    return scaling;
  }

  /** A copy of the weight vector. */
  public double[] weights() {
    return weights.clone();
  }

  /** The transition weights as {@code [from][to]}: minus infinity where forbidden. */
  public double[][] transitions() {
    int count = labels.size();
    double[][] rows = new double[count][];
    Arrays.setAll(rows, from -> Arrays.copyOfRange(weights, from * count, (from + 1) * count));
    return rows;
  }

  /** This CRF with other weights. What is forbidden stays so. */
  public Crf withWeights(double[] point) {
    Crf changed = new Crf(labels, shape, scaling, point);
    for (int i = 0; i < labels.size() * labels.size(); i++) {
      if (weights[i] == Double.NEGATIVE_INFINITY) {
        changed.weights[i] = Double.NEGATIVE_INFINITY;
      }
    }
    return changed;
  }

  /** Whether a segment of this label may directly follow another of the same. */
  boolean mayTouch(int label) {
    return label != Targets.UNKNOWN
        && shape.states().hasEdges(label)
        && weights[label * labels.size() + label] > Double.NEGATIVE_INFINITY;
  }

  /** The weights for a minimiser to move, with 0 in place of the forbidden. */
  double[] point() {
    return Arrays.stream(weights).map(w -> w == Double.NEGATIVE_INFINITY ? 0 : w).toArray();
  }

  /** The states and their transitions, for the chain core. */
  public Graph graph() {
    Graph known = graph;
    if (known == null) {
      known = shape.states().graph(transitions(), true);
      graph = known;
    }
    return known;
  }

  Scorer scorer() {
    Scorer known = scorer;
    if (known == null) {
      boolean linear = shape.hidden() == 0;
      known =
          linear ? new Linear(shape, scaling, weights) : new NeuralScorer(shape, scaling, weights);
      scorer = known;
    }
    return known;
  }

  /**
   * Passes on the state scores of a stream, as {@code [row][frame]} and a count, in matrices that
   * are the sink's to change.
   *
   * @param live whether to score each frame as soon as its context is in, rather than on all cores
   */
  public void score(FrameStream frames, boolean live, ObjIntConsumer<double[][]> sink) {
    Iterator<Piece> pieces = new Pieces(frames, shape);
    Iterator<Block> blocks = Parallel.mapOrdered(pieces, this::score);
    while (live ? pieces.hasNext() : blocks.hasNext()) {
      Block block = live ? score(pieces.next()) : blocks.next();
      sink.accept(block.scores, block.count);
    }
  }

  private record Block(double[][] scores, int count) {}

  private Block score(Piece piece) {
    double[][] own = scorer().scores(piece, shape.states().rows());
    double sum = 0;
    for (double[] row : own) {
      for (int t = 0; t < piece.count(); t++) {
        sum += row[t];
      }
    }
    InputException.require(
        Double.isFinite(sum),
        "the CRF's scores overflow on these frames; use a model fitted on such data");
    return new Block(own, piece.count());
  }

  /**
   * The log probability of a labelling, which gives each frame's {@link Targets target}. It is
   * minus infinity if the labelling takes a forbidden transition.
   */
  public double logProbability(FrameStream frames, LongToIntFunction labelling) {
    Filter free = new Filter(graph());
    Filter held = new Filter(graph());
    long[] frame = {0};
    int[] previous = {Targets.UNKNOWN};
    Targets walk = new Targets(this);
    score(
        frames,
        false,
        (scores, count) -> {
          free.accept(scores, 0, count);
          for (int t = 0; t < count; t++) {
            int target = walk.next(labelling.applyAsInt(frame[0]++));
            shape.states().holdTo(previous[0], target, scores, t);
            previous[0] = target;
          }
          held.accept(scores, 0, count);
        });
    return Math.min(0, held.logTotal() - free.logTotal());
  }
}
