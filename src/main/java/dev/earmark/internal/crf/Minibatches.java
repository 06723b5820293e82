package dev.earmark.internal.crf;

import dev.earmark.crf.CrfOptions;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.optim.Stepper;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import dev.earmark.optim.Optimizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Training by small steps on shuffled pieces of the sequences. The learning rate falls to zero at
 * the last pass. When a few passes bring no progress, the next two become the last.
 */
final class Minibatches {
  /** Pieces are shuffled within pools of about so many values, so the data may be on disk. */
  private static final long POOL_VALUES = 1L << 24;

  /** A minibatch is cut into this many parts for threads, however many threads there are. */
  private static final int PARTS = 4;

  // A chain of many states costs as much as the network, which learns as well from frames alone.
  // So with more than a few labels, only one step in so many goes through the chain.
  private static final int FEW_LABELS = 4;
  private static final int CHAINED_EVERY = 4;

  /** A network learns faster, and errs less, if its scores must also label frames alone. */
  private static final double FRAME_WEIGHT = 1;

  /** Transitions are few and each must travel far, so Adam takes longer steps along them. */
  private static final double TRANSITION_STRIDE = 5;

  private static final int WARM_UP_STEPS = 40;

  /**
   * Training winds down after so many passes without progress, or a third of all if that is more.
   */
  private static final int PATIENCE = 6;

  /** A held-out error is noisy and late passes are the finer, so one this close counts as equal. */
  private static final double NOISE_FACTOR = 1.1;

  private static final double NOISE_MARGIN = 0.005;

  private final Shards<Batch<short[]>> data;
  private final CrfOptions options;
  private final Schedule schedule;
  private final Crf start;
  private final long frames;
  private final HoldOut holdOut;
  private final SplittableRandom random;
  private final Dropout dropout;
  private final Stepper stepper;
  private final double[] point;
  private long steps;

  /** The passes made so far, with the fraction of the current one. */
  private double passes;

  /** The learning rate is this times the passes that remain. */
  private double ratePerPass;

  private int lastPass;

  Minibatches(
      Shards<Batch<short[]>> data,
      LabelCounts counts,
      CrfOptions options,
      Schedule schedule,
      Crf start) {
    this.data = data;
    this.options = options;
    this.schedule = schedule;
    this.start = start;
    frames = counts.knownFrames();
    holdOut = new HoldOut(data, counts, schedule.holdOut(), options.seed());
    random = new SplittableRandom(options.seed()).split();
    dropout = new Dropout(schedule.dropout(), start.shape().hidden(), random);
    point = start.point();
    stepper = schedule.optimizer() == Optimizer.SGD ? Stepper.sgd() : Stepper.adam(point.length);
    lastPass = schedule.iterations();
    ratePerPass = schedule.learningRate() / lastPass;
  }

  CrfTrainer.Minimum train(Listener listener) {
    List<Double> costs = new ArrayList<>();
    Crf best = start;
    double lowest = holdOut.isEmpty() ? Double.POSITIVE_INFINITY : heldOutError(start);
    double kept = lowest;
    int idle = 0;
    while (costs.size() < lastPass) {
      double cost = pass(costs.size(), listener);
      costs.add(cost);
      Crf crf = start.withWeights(point);
      double verdict = holdOut.isEmpty() ? cost : heldOutError(crf);
      idle = verdict < lowest - options.tolerance() ? 0 : idle + 1;
      if (holdOut.isEmpty() || verdict <= NOISE_FACTOR * lowest + NOISE_MARGIN) {
        best = crf;
        kept = verdict;
      }
      lowest = Math.min(lowest, verdict);
      if (idle >= Math.max(PATIENCE, schedule.iterations() / 3)
          && options.tolerance() > 0
          && costs.size() + 2 < lastPass) {
        ratePerPass *= (lastPass - costs.size()) / 2.0;
        lastPass = costs.size() + 2;
      }
    }
    double error = holdOut.isEmpty() ? Double.NaN : kept;
    return new CrfTrainer.Minimum(best, costs, lastPass < schedule.iterations(), error);
  }

  private double heldOutError(Crf crf) {
    Loss loss = Loss.ofPieces(crf, false, 0);
    HoldOut chosen = holdOut;
    Loss.Sum sum = data.fold(batch -> loss.of(chosen.pieces(batch, crf, true)), Loss.Sum::add);
    return sum.errors / sum.knownFrames;
  }

  /** Goes through the data once, and returns the mean cost that the steps met. */
  private double pass(int index, Listener listener) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, data.count()).boxed().toList());
    Collections.shuffle(order, new Random(random.nextLong()));
    double cost = 0;
    long known = 0;
    for (int first = 0, end = 0; first < order.size(); first = end) {
      List<Piece> pool = new ArrayList<>();
      for (long values = 0; end < order.size() && values < POOL_VALUES; end++) {
        Batch<short[]> batch = data.get(order.get(end));
        values += (long) batch.frames().count() * batch.frames().dimensions();
        holdOut.pieces(batch, start, false).forEach(piece -> cut(piece, pool));
      }
      Collections.shuffle(pool, new Random(random.nextLong()));
      for (int from = 0, to = 0; from < pool.size(); from = to) {
        for (int size = 0; to < pool.size() && size < schedule.batchFrames(); to++) {
          size += pool.get(to).count();
        }
        passes = index + (first + (double) (end - first) * from / pool.size()) / order.size();
        Loss.Sum sum = step(pool.subList(from, to));
        cost += sum.value;
        known += sum.knownFrames;
        listener.progress(CrfTrainer.STAGE, (long) (100 * passes), 100L * lastPass);
      }
    }
    return cost / known;
  }

  /** Cuts at other places in each pass. Pieces with no known label teach nothing. */
  private void cut(Piece piece, List<Piece> pool) {
    int length = Math.max(16, Math.max(schedule.batchFrames() / 8, 8 * start.shape().context()));
    int to = piece.count() <= length ? length : length / 2 + random.nextInt(length);
    for (int from = 0; from < piece.count(); from = to, to += length) {
      to = piece.count() - to < length / 2 ? piece.count() : to;
      Piece part = piece.part(from, to);
      if (IntStream.range(part.from(), part.to())
          .anyMatch(t -> part.labels()[t] != Targets.UNKNOWN)) {
        pool.add(part);
      }
    }
  }

  private Loss.Sum step(List<Piece> pieces) {
    Crf crf = start.withWeights(point);
    Scorer scorer = crf.scorer();
    boolean neural = scorer instanceof NeuralScorer;
    boolean alone =
        neural
            && steps % CHAINED_EVERY != 0
            && crf.labels().size() > FEW_LABELS
            && !crf.shape().states().areSingle();
    Loss loss = Loss.ofPieces(crf, true, neural ? FRAME_WEIGHT : 0);
    int parts = Math.min(PARTS, pieces.size());
    List<SplittableRandom> draws = random.splits(parts).map(SplittableRandom.class::cast).toList();
    Loss.Sum sum =
        Parallel.fold(
            parts,
            part -> {
              List<Piece> own =
                  pieces.subList(part * pieces.size() / parts, (part + 1) * pieces.size() / parts);
              Supplier<Scorer> scorers =
                  () ->
                      scorer instanceof NeuralScorer network
                          ? network.dropping(dropout, draws.get(part).split())
                          : scorer;
              return alone ? loss.ofFramesAlone(own, scorers.get()) : loss.of(own, scorers);
            },
            Loss.Sum::add);
    CrfTrainer.requirePossible(sum.value);
    double warmth = Math.min(1, (double) ++steps / WARM_UP_STEPS);
    move(sum, warmth * ratePerPass * (lastPass - passes));
    return sum;
  }

  /**
   * A step along the gradient, with the L2 penalty, then the L1 penalty's exact (proximal) step.
   */
  private void move(Loss.Sum sum, double rate) {
    double scale = 1.0 / Math.max(sum.knownFrames, schedule.batchFrames());
    double decay = 2 * options.l2() / frames;
    int transitions = start.labels().size() * start.labels().size();
    // A network soon fits its data, and then a penalty alone would erase the counted transitions.
    int firstPenalised = start.shape().hidden() > 0 ? transitions : 0;
    for (int i = 0; i < point.length; i++) {
      sum.gradient[i] = scale * sum.gradient[i] + (i < firstPenalised ? 0 : decay * point[i]);
    }
    double[] before = Arrays.copyOf(point, transitions);
    stepper.step(point, sum.gradient, rate);
    stepper.shrink(point, firstPenalised, point.length, rate * options.l1() / frames);
    for (int i = 0; schedule.optimizer() == Optimizer.ADAM && i < transitions; i++) {
      point[i] += point[i] == 0 ? 0 : (TRANSITION_STRIDE - 1) * (point[i] - before[i]);
    }
  }
}
