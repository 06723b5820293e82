package dev.earmark.internal.crf;

import dev.earmark.internal.chain.Graph;
import dev.earmark.internal.chain.Posteriors;
import dev.earmark.internal.chain.Window;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.internal.kernel.Softmax;
import dev.earmark.math.Parallel;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Minus log p(labels | frames) of some pieces, each a chain of its own: log Z over all paths, less
 * log Z over the paths that agree with the known labels. The gradient is the difference of their
 * expected counts.
 */
public final class Loss implements Serializable {
  private static final long serialVersionUID = 1;

  /** A loss summed over frames. Sums add. */
  public static final class Sum implements Serializable {
    private static final long serialVersionUID = 1;

    public final double[] gradient;
    public double value;
    public long knownFrames;

    /** The expected number of wrong labels among the known frames. */
    public double errors;

    public Sum(int weights) {
      gradient = new double[weights];
    }

    public Sum add(Sum other) {
      value += other.value;
      knownFrames += other.knownFrames;
      errors += other.errors;
      for (int i = 0; i < gradient.length; i++) {
        gradient[i] += other.gradient[i];
      }
      return this;
    }
  }

  private final Crf crf;
  private final Graph graph;
  private final LabelStates states;
  private final int labelCount;
  private final int rows;

  /** For each of the graph's first edges, the index of its weight. The others have none. */
  private final int[] edgeWeights;

  private final double[][] transitions;
  private final int weights;
  private final double frameWeight;

  private Loss(Crf crf, Graph graph, boolean withGradient, double frameWeight) {
    this.crf = crf;
    this.graph = graph;
    this.frameWeight = frameWeight;
    states = crf.shape().states();
    labelCount = states.labels();
    rows = states.rows();
    transitions = crf.transitions();
    edgeWeights =
        IntStream.range(0, labelCount * labelCount)
            .filter(
                pair ->
                    transitions[pair / labelCount][pair % labelCount] > Double.NEGATIVE_INFINITY)
            .toArray();
    weights = withGradient ? crf.shape().weightCount() : 0;
  }

  /** The loss of whole sequences. */
  static Loss ofSequences(Crf crf, boolean withGradient) {
    return new Loss(crf, crf.graph(), withGradient, 0);
  }

  /**
   * The loss of pieces that may start and end anywhere in a segment.
   *
   * @param frameWeight adds this much of the loss that the state scores have alone, frame by frame
   */
  static Loss ofPieces(Crf crf, boolean withGradient, double frameWeight) {
    Graph graph = crf.shape().states().graph(crf.transitions(), false);
    return new Loss(crf, graph, withGradient, frameWeight);
  }

  /** The loss that the state scores have alone, frame by frame, without the chain. */
  Sum ofFramesAlone(List<Piece> pieces, Scorer scorer) {
    return new Part(pieces, scorer).alone();
  }

  Sum of(List<Piece> pieces) {
    return of(pieces, crf::scorer);
  }

  /** The loss with other scores. The supplier is asked once for each window, in order. */
  Sum of(List<Piece> pieces, Supplier<Scorer> scorers) {
    if (pieces.isEmpty()) {
      return new Sum(weights);
    }
    int[] lengths = pieces.stream().mapToInt(Piece::count).toArray();
    int width = crf.shape().width();
    List<Window> free =
        Window.cut(
            graph,
            lengths,
            width,
            (from, count) -> crf.scorer().run(Piece.within(pieces, from, count)).scores());
    List<Window> held =
        states.areSingle() && pieces.stream().noneMatch(Loss::hasUnknown)
            ? List.of()
            : Window.cut(graph, lengths, width, (from, count) -> heldScores(pieces, from, count));
    List<Scorer> own = free.stream().map(window -> scorers.get()).toList();
    return Parallel.fold(
        free.size(),
        index -> {
          Window window = free.get(index);
          var part = new Part(Piece.within(pieces, window.from(), window.count()), own.get(index));
          part.expect(window);
          if (held.isEmpty()) {
            part.observe(startsPiece(lengths, window.from()));
          } else {
            part.observe(held.get(index));
          }
          return part.finish();
        },
        Sum::add);
  }

  private static boolean startsPiece(int[] lengths, int frame) {
    int at = 0;
    for (int i = 0; at < frame; i++) {
      at += lengths[i];
    }
    return at == frame;
  }

  private static boolean hasUnknown(Piece piece) {
    int signs = 0;
    for (int t = piece.from(); t < piece.to(); t++) {
      signs |= piece.labels()[t];
    }
    return signs < 0;
  }

  private double[][] heldScores(List<Piece> pieces, int from, int count) {
    Part part = new Part(Piece.within(pieces, from, count), crf.scorer());
    return part.held();
  }

  /** The work on one window. */
  private final class Part {
    private final List<Piece> pieces;
    private final short[] labels;
    private final Scorer.Pass pass;
    private final Sum sum = new Sum(weights);
    private double[][] slopes = new double[0][];

    Part(List<Piece> pieces, Scorer scorer) {
      this.pieces = pieces;
      labels = new short[Piece.frames(pieces)];
      int at = 0;
      for (Piece piece : pieces) {
        System.arraycopy(piece.labels(), piece.from(), labels, at, piece.count());
        at += piece.count();
      }
      pass = scorer.run(pieces);
    }

    Sum alone() {
      slopes = Rows.doubles(rows, labels.length);
      for (short label : labels) {
        sum.knownFrames += label == Targets.UNKNOWN ? 0 : 1;
      }
      return finish();
    }

    /** Counts over all paths. */
    void expect(Window window) {
      slopes = count(window.smooth(pass.scores()), 1);
      for (int t = 0; t < labels.length; t++) {
        if (labels[t] != Targets.UNKNOWN) {
          sum.knownFrames++;
          sum.errors += 1 - states.sum(Targets.label(labels[t]), slopes, t);
        }
      }
    }

    /** Takes away the one path of a full labelling, where each label is one state. */
    void observe(boolean startsChain) {
      double[][] scores = pass.scores();
      double score = 0;
      int at = 0;
      for (Piece piece : pieces) {
        int previous = at > 0 || startsChain ? Targets.UNKNOWN : piece.labels()[piece.from() - 1];
        for (int end = at + piece.count(); at < end; previous = labels[at - 1]) {
          int label = labels[at];
          double[] own = scores[label];
          int first = at;
          for (; at < end && labels[at] == label; at++) {
            score += own[at];
            slopes[label][at]--;
          }
          score += take(previous, label, previous < 0 ? 0 : 1) + take(label, label, at - first - 1);
        }
      }
      sum.value -= score;
    }

    /** Counts uses of a transition, and returns their score. */
    private double take(int from, int to, int uses) {
      if (uses == 0) {
        return 0;
      }
      if (weights > 0) {
        sum.gradient[from * labelCount + to] -= uses;
      }
      return uses * transitions[from][to];
    }

    /** Takes away all the paths that agree with the targets. */
    void observe(Window window) {
      double[][] expected = copy(slopes);
      double[][] observed = count(window.smooth(held()), -1);
      for (int row = 0; row < rows; row++) {
        for (int t = 0; t < labels.length; t++) {
          expected[row][t] -= observed[row][t];
        }
      }
      slopes = expected;
    }

    private double[][] copy(double[][] matrix) {
      double[][] copy = new double[rows][];
      Arrays.setAll(copy, row -> Arrays.copyOf(matrix[row], Rows.padded(labels.length)));
      return copy;
    }

    /** The scores, with all that disagrees with the targets forbidden. */
    double[][] held() {
      double[][] scores = copy(pass.scores());
      int at = 0;
      for (Piece piece : pieces) {
        for (int t = piece.from(); t < piece.to(); t++) {
          int previous = t == 0 ? Targets.UNKNOWN : piece.labels()[t - 1];
          states.holdTo(previous, piece.labels()[t], scores, at++);
        }
      }
      return scores;
    }

    private double[][] count(Posteriors posteriors, int sign) {
      sum.value += sign * posteriors.logTotal();
      for (int edge = 0; weights > 0 && edge < edgeWeights.length; edge++) {
        sum.gradient[edgeWeights[edge]] += sign * posteriors.edges()[edge];
      }
      return posteriors.rows();
    }

    Sum finish() {
      if (frameWeight > 0) {
        addFrameLoss();
      }
      if (weights > 0) {
        pass.addGradient(slopes, sum.gradient);
      }
      return sum;
    }

    /** The cross-entropy of each known frame's scores against the row that its path reads. */
    private void addFrameLoss() {
      double[][] scores = pass.scores();
      double[][] shares = Rows.doubles(rows + 1, labels.length);
      double[] logSums = shares[rows];
      Softmax.columns(Softmax.Stage.SHARES, scores, 0, rows, 0, labels.length, shares, logSums, 0);
      int at = 0;
      for (Piece piece : pieces) {
        for (int t = piece.from(); t < piece.to(); t++, at++) {
          if (labels[at] != Targets.UNKNOWN) {
            int truth = states.row(piece.labels(), t);
            sum.value += frameWeight * (logSums[at] - scores[truth][at]);
            slopes[truth][at] -= frameWeight;
            for (int row = 0; row < rows; row++) {
              slopes[row][at] += frameWeight * shares[row][at];
            }
          }
        }
      }
    }
  }
}
