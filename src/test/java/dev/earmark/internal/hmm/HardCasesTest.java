package dev.earmark.internal.hmm;

import static dev.earmark.internal.hmm.Samples.DEFAULTS;
import static dev.earmark.internal.hmm.Samples.normal;
import static dev.earmark.internal.hmm.Samples.score;
import static dev.earmark.internal.hmm.Samples.stepped;
import static dev.earmark.internal.hmm.Samples.trainer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Mixture;
import dev.earmark.gmm.Parameter;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.HmmSet;
import dev.earmark.hmm.Topology;
import dev.earmark.internal.chain.Span;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import dev.earmark.optim.Fit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Data that breaks other trainers. */
class HardCasesTest {
  private final Random random = new Random(7);

  private static Mixture unit(double... means) {
    double[][] centres =
        Arrays.stream(means).mapToObj(m -> new double[] {m, m}).toArray(double[][]::new);
    return new Mixture(
            Covariance.DIAGONAL, new double[] {1}, new double[1][2], new double[][] {{1, 1}})
        .around(centres);
  }

  private static HmmSet twoStates(double[][] transitions, Mixture first, Mixture second) {
    return HmmSet.of(new Hmm("", new double[] {1, 0}, transitions, null, List.of(first, second)));
  }

  @ParameterizedTest
  @EnumSource
  void aDeadComponentOrStateDoesNoHarm(HmmOptions.Trainer method) {
    double[][] data = normal(200, 2, random);
    HmmSet start = twoStates(new double[][] {{.5, .5}, {.5, .5}}, unit(0, 1000), unit(1000));
    Fit<HmmSet> fit = trainer(data).fit(DEFAULTS.withTrainer(method), start);
    assertThat(fit.logLikelihood() / 200).isBetween(-3.0, -2.5);
  }

  @ParameterizedTest
  @EnumSource
  void aStateSeenOnlyLastKeepsAValidRowAndZerosStay(HmmOptions.Trainer method) {
    double[][] data = normal(100, 2, random);
    data[99] = new double[] {50, 50};
    HmmOptions options = DEFAULTS.withStates(2).withComponents(1).withTrainer(method);
    for (double[] row : trainer(data).fit(options).model().hmms().get(0).transitions()) {
      assertThat(Arrays.stream(row).sum()).isCloseTo(1, within(1e-12));
    }
    HmmSet start = twoStates(new double[][] {{.9, .1}, {0, 1}}, unit(0), unit(40));
    Hmm fitted = trainer(data).fit(options, start).model().hmms().get(0);
    assertThat(fitted.transitions()[1]).containsExactly(0, 1);
    assertThat(fitted.start()).containsExactly(1, 0);
  }

  @ParameterizedTest
  @EnumSource
  void thinDuplicatedAndConstantColumnsFitWithAWarning(Covariance type) {
    double[][] data = normal(100, 24, random);
    for (double[] row : data) {
      row[1] = row[0];
      row[2] = 1e90;
    }
    List<String> warnings = new ArrayList<>();
    Listener listener =
        new Listener() {
          @Override
          public void warn(String message) {
            warnings.add(message);
          }
        };
    var shards = Samples.shards(List.<double[][]>of(data));
    Fit<HmmSet> fit =
        new HmmTrainer(shards, FrameTraits.MATRICES, listener).fit(DEFAULTS.withCovariance(type));
    assertThat(score(fit.model(), data)).isCloseTo(fit.logLikelihood(), within(1e-6));
    assertThat(warnings).singleElement().asString().contains("6.7 frames per component");
  }

  @Test
  void identicalFramesRestOnTheFloor() {
    double[][] data = normal(200, 1, random);
    Arrays.fill(data, 0, 100, new double[] {0});
    Fit<HmmSet> fit = trainer(data).fit(DEFAULTS.withVarianceFloor(1e-3));
    double variance = Arrays.stream(data).mapToDouble(row -> row[0] * row[0]).sum() / 200;
    double least =
        fit.model().hmms().get(0).mixtures().stream()
            .flatMapToDouble(
                state -> Arrays.stream(new int[] {0, 1, 2}).mapToDouble(k -> state.variance(k, 0)))
            .min()
            .orElseThrow();
    assertThat(least / variance).isCloseTo(1e-3, within(5e-5));
  }

  @Test
  void anOutlierFitsTheSameOnAnyThreads() {
    double[][] data = normal(9000, 2, random);
    data[500][0] = 1000;
    HmmOptions options = DEFAULTS.withIterations(5);
    Fit<HmmSet> one = Parallel.withThreads(1, () -> trainer(data).fit(options));
    assertThat(Parallel.withThreads(3, () -> trainer(data).fit(options)).costs())
        .isEqualTo(one.costs());
    assertThat(one.logLikelihood() / 9000).isBetween(-2.9, -2.7);
  }

  @ParameterizedTest
  @EnumSource(names = {"DIAGONAL", "FULL", "TIED"})
  void shiftingAndScalingChangeOnlyTheJacobian(Covariance type) {
    double[][] data = stepped(1500, 3, random);
    double[][] moved =
        Arrays.stream(data)
            .map(row -> new double[] {row[0] + 1e6, row[1] * 1e-6, row[2]})
            .toArray(double[][]::new);
    HmmOptions options = DEFAULTS.withCovariance(type).withIterations(10);
    assertThat(trainer(moved).fit(options).logLikelihood() + 1500 * Math.log(1e-6))
        .isCloseTo(trainer(data).fit(options).logLikelihood(), within(1e-4));
  }

  @Test
  void theOrderOfSequencesDoesNotMatter() {
    double[][] a = stepped(700, 2, random);
    double[][] b = stepped(700, 2, random);
    double[][] c = stepped(90, 2, random);
    HmmOptions options = DEFAULTS.withIterations(10);
    assertThat(score(trainer(c, b, a).fit(options).model(), a))
        .isCloseTo(score(trainer(a, b, c).fit(options).model(), a), within(1e-7));
  }

  @Test
  void oneFrameSequencesAreFittedScoredAndTagged() {
    double[][][] singles =
        Arrays.stream(normal(300, 2, random))
            .map(row -> new double[][] {row})
            .toArray(double[][][]::new);
    Fit<HmmSet> fit = trainer(singles).fit(DEFAULTS);
    assertThat(score(fit.model(), singles)).isCloseTo(fit.logLikelihood(), within(1e-9));
    List<Span> spans = new ArrayList<>();
    new Recogniser(fit.model(), 1).decode(Frames.ofRows(singles[0]).stream(), spans::add);
    assertThat(spans).singleElement().extracting(Span::start, Span::end).containsExactly(0L, 1L);
  }

  @Test
  void tooFewFramesAreRefusedWithTheLengthNeeded() {
    HmmTrainer three = trainer(normal(200, 2, random), normal(3, 2, random));
    assertThatThrownBy(() -> three.fit(DEFAULTS.withTopology(Topology.LEFT_RIGHT)))
        .isInstanceOf(InputException.class)
        .hasMessage(
            "s1: 3 frames, but a 5-state left-right model needs 5; use a longer clip or `states 3`");
    assertThatThrownBy(() -> trainer(normal(10, 2, random)).fit(DEFAULTS))
        .hasMessageStartingWith("s0: 10 frames in all, but 5 states of 3 components need 15;");
  }

  @ParameterizedTest
  @EnumSource
  void theCapIsNotConvergenceAndTheLikelihoodIsTheModelsOwn(HmmOptions.Trainer method) {
    double[][] data = stepped(600, 2, random);
    Fit<HmmSet> capped =
        trainer(data).fit(DEFAULTS.withTrainer(method).withIterations(3).withTolerance(0));
    assertThat(capped.converged()).isFalse();
    assertThat(capped.iterations()).isEqualTo(3);
    assertThat(score(capped.model(), data)).isCloseTo(capped.logLikelihood(), within(1e-9));
    assertThat(trainer(data).fit(DEFAULTS.withTrainer(method).withTolerance(.01)).converged())
        .isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void frozenParametersStay(HmmOptions.Trainer method) {
    HmmSet start = twoStates(new double[][] {{.7, .3}, {.4, .6}}, unit(0, 3), unit(6, 9));
    HmmOptions options =
        DEFAULTS
            .withTrainer(method)
            .withIterations(5)
            .withFrozen(Set.of(Parameter.TRANSITIONS, Parameter.MEANS));
    Hmm fitted = trainer(stepped(300, 2, random)).fit(options, start).model().hmms().get(0);
    assertThat(fitted.transitions()).isDeepEqualTo(start.hmms().get(0).transitions());
    assertThat(fitted.mixtures().get(1).mean(1)).containsExactly(9, 9);
    assertThat(fitted.mixtures().get(1).variance(1, 0)).isNotEqualTo(1);
  }
}
