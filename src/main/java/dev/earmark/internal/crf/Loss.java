package dev.earmark.internal.crf;

import dev.earmark.internal.chain.Graph;
import dev.earmark.internal.chain.Posteriors;
import dev.earmark.internal.chain.Window;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.internal.kernel.Softmax;
import dev.earmark.math.Parallel;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;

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
  private final int labelCount;
  private final double[][] transitions;
  private final int weights;
  private final double frameWeight;

  /**
   * Prepares the loss of one CRF.
   *
   * @param frameWeight adds this much of the loss that the state scores have alone, frame by frame
   */
  Loss(Crf crf, boolean withGradient, double frameWeight) {
    this.crf = crf;
    this.frameWeight = frameWeight;
    graph = crf.graph();
    labelCount = crf.labels().size();
    transitions = crf.transitions();
    weights = withGradient ? crf.shape().weightCount() : 0;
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
        pieces.stream().noneMatch(Loss::hasUnknown)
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

  /** Forbids every label but one at a frame, unless that one is unknown. */
  static void holdTo(int label, double[][] scores, int labelCount, int frame) {
    for (int other = 0; label != Crf.UNKNOWN && other < labelCount; other++) {
      if (other != label) {
        scores[other][frame] = Double.NEGATIVE_INFINITY;
      }
    }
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

    /** Counts over all paths. */
    void expect(Window window) {
      slopes = count(window.smooth(pass.scores()), 1);
      for (int t = 0; t < labels.length; t++) {
        if (labels[t] != Crf.UNKNOWN) {
          sum.knownFrames++;
          sum.errors += 1 - slopes[t][labels[t]];
        }
      }
    }

    /** Takes away the one path of a full labelling. */
    void observe(boolean startsChain) {
      double[][] scores = pass.scores();
      double score = 0;
      int at = 0;
      for (Piece piece : pieces) {
        int previous = at > 0 || startsChain ? Crf.UNKNOWN : piece.labels()[piece.from() - 1];
        for (int end = at + piece.count(); at < end; previous = labels[at - 1]) {
          int label = labels[at];
          double[] own = scores[label];
          int first = at;
          for (; at < end && labels[at] == label; at++) {
            score += own[at];
            slopes[at][label]--;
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

    /** Takes away the paths of a labelling with unknown frames. */
    void observe(Window window) {
      double[][] expected = new double[labels.length][];
      for (int t = 0; t < labels.length; t++) {
        expected[t] = slopes[t].clone();
      }
      double[][] observed = count(window.smooth(held()), -1);
      for (int t = 0; t < labels.length; t++) {
        for (int label = 0; label < labelCount; label++) {
          expected[t][label] -= observed[t][label];
        }
      }
      slopes = expected;
    }

    double[][] held() {
      double[][] scores = new double[labelCount][];
      for (int label = 0; label < labelCount; label++) {
        scores[label] = pass.scores()[label].clone();
      }
      for (int t = 0; t < labels.length; t++) {
        holdTo(labels[t], scores, labelCount, t);
      }
      return scores;
    }

    private double[][] count(Posteriors posteriors, int sign) {
      sum.value += sign * posteriors.logTotal();
      for (int id = 0; weights > 0 && id < graph.edges().size(); id++) {
        Graph.Edge edge = graph.edges().get(id);
        sum.gradient[edge.from() * labelCount + edge.to()] += sign * posteriors.edges()[id];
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

    private void addFrameLoss() {
      double[][] shares = Rows.doubles(labelCount + 1, labels.length);
      double[] logSums = shares[labelCount];
      Softmax.columns(
          Softmax.Stage.SHARES, pass.scores(), 0, labelCount, 0, labels.length, shares, logSums, 0);
      for (int t = 0; t < labels.length; t++) {
        if (labels[t] != Crf.UNKNOWN) {
          sum.value += frameWeight * (logSums[t] - pass.scores()[labels[t]][t]);
          slopes[t][labels[t]] -= frameWeight;
          for (int label = 0; label < labelCount; label++) {
            slopes[t][label] += frameWeight * shares[label][t];
          }
        }
      }
    }
  }
}
