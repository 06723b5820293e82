package dev.earmark.internal.crf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.crf.CrfOptions;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.optim.Objective;
import dev.earmark.math.Frames;
import dev.earmark.math.Parallel;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LikelihoodTest {
  private static final CrfOptions UNPENALISED = CrfOptions.defaults().withL2(0);

  @Property(seed = "1", tries = 40)
  void scoresFollowTheirDefinitionInBlocksOfAnySize(
      @ForAll long seed,
      @ForAll @IntRange(max = 3) int hidden,
      @ForAll @IntRange(max = 9) int context,
      @ForAll @IntRange(min = 1, max = 30) int block) {
    Random random = new Random(seed);
    Crf crf = Toy.random(new Shape(2, 3, hidden, context), random);
    Frames frames = Toy.sequence(1 + random.nextInt(40), 2, 3, random).frames();
    List<double[]> scores = Toy.scores(crf, frames, block);
    assertThat(scores).hasSize(frames.count());
    int top = crf.shape().layers().size();
    for (int t = 0; t < frames.count(); t++) {
      assertThat(scores.get(t))
          .containsExactly(activations(crf, frames, top, t), within(hidden == 0 ? 1e-12 : 1e-4));
    }
  }

  /** The output of so many layers at a frame, straight from the formulas. */
  private static double[] activations(Crf crf, Frames frames, int depth, int t) {
    if (depth == 0) {
      double[] row = frames.row(Math.max(0, Math.min(frames.count() - 1, t)));
      Arrays.setAll(row, d -> (row[d] - crf.scaling().means()[d]) * crf.scaling().gains()[d]);
      return row;
    }
    Shape.Layer layer = crf.shape().layers().get(depth - 1);
    double[] weights = crf.weights();
    double[][] taps = new double[layer.taps()][];
    Arrays.setAll(
        taps,
        tap -> activations(crf, frames, depth - 1, t + (tap - taps.length / 2) * layer.spacing()));
    double[] below = Arrays.stream(taps).flatMapToDouble(Arrays::stream).toArray();
    double[] sums = Arrays.copyOfRange(weights, layer.biases(), layer.end());
    for (int output = 0; output < sums.length; output++) {
      for (int i = 0; i < below.length; i++) {
        sums[output] += weights[layer.start() + output * below.length + i] * below[i];
      }
      if (depth < crf.shape().layers().size()) {
        sums[output] = Math.max(0, sums[output]) + (depth > 1 ? taps[1][output] : 0);
      }
    }
    return sums;
  }

  @Property(seed = "2", tries = 40)
  void likelihoodSumsEveryPathThatAgreesWithTheKnownLabels(@ForAll long seed) {
    Random random = new Random(seed);
    Crf crf = Toy.random(new Shape(2, 3, 0, 1), random);
    Sequence<short[]> data = Toy.sequence(1 + random.nextInt(6), 2, 3, random);
    short[] labels = data.target();
    for (int t = 1; t < labels.length; t++) {
      labels[t] = (short) (random.nextInt(4) - 1);
    }
    List<double[]> scores = Toy.scores(crf, data.frames(), 4096);
    double all = 0;
    double agreeing = 0;
    for (int path = 0; path < Math.pow(3, labels.length); path++) {
      double score = 0;
      boolean agrees = true;
      for (int t = 0, rest = path, previous = -1; t < labels.length; t++, rest /= 3) {
        score += scores.get(t)[rest % 3] + (t == 0 ? 0 : crf.transitions()[previous][rest % 3]);
        agrees &= labels[t] == Targets.UNKNOWN || labels[t] == rest % 3;
        previous = rest % 3;
      }
      all += Math.exp(score);
      agreeing += agrees ? Math.exp(score) : 0;
    }
    double expected = Math.log(agreeing / all);
    assertThat(crf.logProbability(data.frames().stream(), t -> labels[(int) t]))
        .isCloseTo(expected, within(1e-10));
    assertThat(-Loss.ofSequences(crf, false).of(List.of(Piece.whole(data, crf))).value)
        .isCloseTo(expected, within(1e-10));
  }

  @ParameterizedTest(name = "hidden {0}, context {1}, longest {2}, unknown spans {3}")
  @CsvSource({
    "0,0,30,false",
    "0,2,30,true",
    "0,1,9000,false",
    "0,1,9000,true",
    "4,4,30,false",
    "4,0,30,true"
  })
  void gradientMatchesFiniteDifferences(int hidden, int context, int longest, boolean unknown) {
    Random random = new Random(3);
    Crf free = Toy.random(new Shape(2, 3, hidden, context), random);
    double[] weights = free.weights();
    weights[2] = Double.NEGATIVE_INFINITY;
    Crf crf = free.withWeights(weights);
    var data = List.of(allowed(1, random), allowed(7, random), allowed(longest, random));
    if (unknown) {
      Arrays.fill(data.get(2).target(), longest / 3, 3 * longest / 4, Targets.UNKNOWN);
    }
    Objective objective = Toy.trainer(data, CrfOptions.defaults().withL2(0.3)).objective(crf);
    double[] point = crf.point();
    double[] gradient = new double[point.length];
    objective.evaluate(point, gradient);
    double step = hidden == 0 ? 1e-5 : 3e-4;
    for (int i = 0; i < point.length; i++) {
      double[] moved = point.clone();
      moved[i] += step;
      double above = objective.evaluate(moved, new double[point.length]);
      moved[i] -= 2 * step;
      double below = objective.evaluate(moved, new double[point.length]);
      assertThat(gradient[i])
          .as("weight %d", i)
          .isCloseTo((above - below) / (2 * step), within(hidden == 0 ? 1e-7 : 2e-3));
    }
  }

  /** A sequence in which label 2 never follows label 0. */
  private static Sequence<short[]> allowed(int frames, Random random) {
    Sequence<short[]> sequence = Toy.sequence(frames, 2, 3, random);
    short[] labels = sequence.target();
    for (int t = 1; t < frames; t++) {
      labels[t] = labels[t - 1] == 0 && labels[t] == 2 ? 1 : labels[t];
    }
    return sequence;
  }

  @Test
  void frameLossHasTheRightGradientToo() {
    Random random = new Random(4);
    Crf crf = Toy.random(new Shape(2, 3, 0, 1), random);
    List<Piece> pieces = List.of(Piece.whole(Toy.sequence(20, 2, 3, random), crf).part(3, 17));
    double[] gradient = Loss.ofPieces(crf, true, 0.7).of(pieces).gradient;
    double here = Loss.ofPieces(crf, false, 0.7).of(pieces).value;
    for (int i = 0; i < gradient.length; i++) {
      double[] moved = crf.weights();
      moved[i] += 1e-7;
      double there = Loss.ofPieces(crf.withWeights(moved), false, 0.7).of(pieces).value;
      assertThat(gradient[i]).isCloseTo((there - here) / 1e-7, within(1e-4));
    }
  }

  @Test
  void longSequenceGivesTheStreamedLikelihoodOnAnyNumberOfThreads() {
    Random random = new Random(5);
    Crf crf = Toy.random(new Shape(2, 3, 0, 2), random);
    Sequence<short[]> data = Toy.sequence(20_000, 2, 3, random);
    Objective objective = Toy.trainer(List.of(data), UNPENALISED).objective(crf);
    double[][] gradients = new double[2][crf.shape().weightCount()];
    double cost = Parallel.withThreads(1, () -> objective.evaluate(crf.weights(), gradients[0]));
    Parallel.withThreads(3, () -> objective.evaluate(crf.weights(), gradients[1]));
    assertThat(gradients[1]).containsExactly(gradients[0]);
    assertThat(crf.logProbability(data.frames().stream(), t -> data.target()[(int) t]) / 20_000)
        .isCloseTo(-cost, within(1e-10));
  }
}
