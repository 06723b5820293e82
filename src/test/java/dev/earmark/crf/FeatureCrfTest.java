package dev.earmark.crf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.crf.FeatureCrf.Example;
import dev.earmark.internal.crf.Targets;
import dev.earmark.optim.Optimizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FeatureCrfTest {
  private static final Offset<Double> DIGITS = within(0.5e-4);
  private static final List<String> X = List.of("a", "b", "c");

  /** The worked example of docs/crf.md. */
  private static final FeatureCrf<String> CRF =
      FeatureCrf.<String>ofLabels(2)
          .with(1, (from, to, x, t) -> from == 0 && to == 1 ? 1 : 0)
          .with(0.5, (from, to, x, t) -> from == 0 && to == 0 && t == 1 ? 1 : 0)
          .with(1, (from, to, x, t) -> from == 1 && to == 0 && t == 2 ? 1 : 0)
          .with(1, (from, to, x, t) -> from == 1 && to == 0 && t == 1 ? 1 : 0)
          .with(0.2, (from, to, x, t) -> from == 1 && to == 1 && t == 2 ? 1 : 0)
          .with(1, (from, to, x, t) -> to == 0 && t == 0 ? 1 : 0)
          .with(0.5, (from, to, x, t) -> to == 1 && t <= 1 ? 1 : 0)
          .with(0.8, (from, to, x, t) -> to == 0 && t >= 1 ? 1 : 0)
          .with(0.5, (from, to, x, t) -> to == 1 && t == 2 ? 1 : 0);

  private static void close(double[] actual, double... expected) {
    assertThat(actual).containsExactly(expected, DIGITS);
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }

  @Test
  void workedExampleHoldsToEveryDigit() {
    Labellings given = CRF.given(X);
    assertThat(given.score(0, 1, 1)).isCloseTo(3.2, within(1e-12));
    assertThat(Math.exp(given.score(0, 1, 1))).isCloseTo(24.5325, DIGITS);
    assertThat(given.probability(0, 1, 1)).isCloseTo(0.0966, DIGITS);
    assertThat(given.viterbi()).containsExactly(0, 1, 0);
    close(given.best(3).stream().mapToDouble(given::score).toArray(), 4.3, 3.8, 3.8);
    close(given.forward(0), 2.7183, 1.6487);
    close(given.forward(1), 19.9484, 14.9008);
    close(given.forward(2), 134.5403, 119.4088);
    close(given.backward(0), 60.7485, 53.8707);
    close(given.backward(1), 6.7072, 8.0634);
    close(given.backward(2), 1, 1);
    close(
        IntStream.range(0, 3).mapToDouble(t -> given.marginals(t)[0]).toArray(),
        0.6503,
        0.5269,
        0.5298);
    close(given.pairMarginals(0)[0], 0.2634, 0.3868);
    close(given.pairMarginals(0)[1], 0.2634, 0.0863);
    close(given.pairMarginals(1)[0], 0.1748, 0.3520);
    close(given.pairMarginals(1)[1], 0.3550, 0.1182);
    close(
        CRF.expectedCounts(X),
        0.7389,
        0.2634,
        0.3550,
        0.2634,
        0.1182,
        0.6503,
        0.8229,
        1.0567,
        0.4702);
  }

  @Test
  void threeViewsAgree() {
    Labellings given = CRF.given(X);
    assertThat(dot(CRF.weights(), CRF.featureVector(X, 0, 1, 1))).isCloseTo(3.2, within(1e-12));
    double[] row = {1, 0};
    for (int t = 0; t <= 3; t++) {
      double[][] m = given.matrix(t);
      row = new double[] {row[0] * m[0][0] + row[1] * m[1][0], row[0] * m[0][1] + row[1] * m[1][1]};
    }
    double[] routes = {
      row[0],
      Math.exp(given.logPartition()),
      dot(given.forward(2), new double[] {1, 1}),
      dot(given.matrix(0)[0], given.backward(0))
    };
    close(routes, 253.9492, 253.9492, 253.9492, 253.9492);
  }

  @Test
  void matrixExampleSumsToOne() {
    Labellings paths =
        Labellings.ofMatrices(
            List.of(
                new double[][] {{.5, .5}, {0, 0}},
                new double[][] {{.3, .7}, {.7, .3}},
                new double[][] {{.5, .5}, {.6, .4}},
                new double[][] {{1, 0}, {1, 0}}));
    assertThat(paths.logPartition()).isCloseTo(0, within(1e-15));
    assertThat(paths.viterbi()).containsExactly(0, 1, 0);
    assertThat(paths.probability(0, 1, 0)).isCloseTo(0.5 * 0.7 * 0.6, within(1e-15));
    assertThat(paths.best(100)).hasSize(8);
  }

  @Test
  void gradientIsObservedLessExpectedCounts() {
    double[] observed = CRF.featureVector(X, 1, 1, 0);
    double[] expected = CRF.expectedCounts(X);
    Example<String> example = new Example<>(X, 1, 1, 0);
    for (int k = 0; k < observed.length; k++) {
      double[] moved = CRF.weights();
      moved[k] += 1e-7;
      double change = CRF.withWeights(moved).logProbability(example) - CRF.logProbability(example);
      assertThat(change / 1e-7).isCloseTo(observed[k] - expected[k], within(1e-6));
    }
  }

  @ParameterizedTest
  @EnumSource(Optimizer.class)
  void learnsTransitionsThatDependOnTheObservation(Optimizer optimizer) {
    Random random = new Random(1);
    List<Example<Boolean>> examples = new ArrayList<>();
    for (int n = 0; n < 10; n++) {
      List<Boolean> flips = random.ints(8, 0, 2).mapToObj(bit -> bit == 1).toList();
      int[] labels = new int[8];
      for (int t = 1; t < 8; t++) {
        labels[t] = labels[t - 1] ^ (flips.get(t) ? 1 : 0);
      }
      labels[4] = Targets.UNKNOWN;
      examples.add(new Example<>(flips, labels));
    }
    FeatureCrf<Boolean> crf =
        FeatureCrf.<Boolean>ofLabels(2)
            .with(0, (from, to, x, t) -> t == 0 && to == 0 ? 1 : 0)
            .with(0, (from, to, x, t) -> t > 0 && x.get(t) && from != to ? 1 : 0)
            .with(0, (from, to, x, t) -> t > 0 && !x.get(t) && from != to ? 1 : 0)
            .fit(examples, CrfOptions.defaults().withOptimizer(optimizer).withIterations(30));
    assertThat(crf.given(List.of(false, true, false, true, true)).viterbi())
        .containsExactly(0, 1, 1, 0, 1);
  }

  @Test
  void longChainsStayFiniteAndForbiddenMovesHaveNoMass() {
    Labellings given = CRF.forbidding(0, 1).given(Collections.nCopies(3000, "a"));
    assertThat(given.logPartition()).isFinite().isGreaterThan(1000);
    assertThat(given.pairMarginals(1500)[0][1]).isZero();
    assertThat(given.marginals(1500)[0] + given.marginals(1500)[1]).isCloseTo(1, within(1e-12));
  }

  @Test
  void namesAFeatureThatIsNotFinite() {
    assertThatThrownBy(() -> CRF.with(1, (from, to, x, t) -> 1.0 / t).given(X))
        .hasMessageContaining("feature 9 is Infinity at position 0");
  }
}
