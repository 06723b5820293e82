package dev.earmark.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Mixture;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.internal.hmm.Sampler;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.model.HmmModel;
import dev.earmark.optim.Fit;
import dev.earmark.optim.Optimizer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The experiments of docs/experiments.md. */
class ExperimentsTest {
  private static final HmmOptions EM = HmmOptions.defaults();
  private static final HmmModel KNOWN = Earmark.loadHmms(Path.of("config/known-parameters.json"));

  /** hmmlearn 0.3.3 on the standardised samples: GMMHMM(5, 3, n_iter=20), best of seeds 0 to 4. */
  private static final double HMMLEARN_PER_FRAME = 1.4025;

  static Stream<HmmOptions> trainers() {
    HmmOptions gradient = EM.withTrainer(HmmOptions.Trainer.GRADIENT);
    return Stream.concat(
        Stream.of(EM), Arrays.stream(Optimizer.values()).map(gradient::withOptimizer));
  }

  private static List<double[][]> draw(HmmModel truth, int count, int frames) {
    Random random = new Random(5);
    return Stream.generate(() -> truth.sample(0, frames, random).readAll().toRows())
        .limit(count)
        .toList();
  }

  private static double total(HmmModel model, List<double[][]> sequences) {
    return sequences.stream().mapToDouble(model::logLikelihood).sum();
  }

  @ParameterizedTest
  @MethodSource("trainers")
  void aFreshFitExplainsSamplesAtLeastAsWellAsTheTruth(HmmOptions options) {
    List<double[][]> data = draw(KNOWN, 20, 100);
    assertThat(total(Earmark.fit(data, options), data)).isGreaterThan(total(KNOWN, data));

    HmmModel trivial = Earmark.loadHmms(Path.of("config/standard-normal.json"));
    List<double[][]> few = draw(trivial, 10, 10);
    assertThat(total(Earmark.fit(few, options.withStates(2).withComponents(2)), few))
        .isGreaterThan(total(trivial, few));
  }

  @ParameterizedTest
  @EnumSource(names = {"KMEANS", "RANDOM", "SPLIT"})
  void eachStartFindsTheTruthWithRestarts(HmmOptions.Start start) {
    List<double[][]> data = draw(KNOWN, 20, 100);
    assertThat(total(Earmark.fit(data, EM.withStart(start).withRestarts(4)), data))
        .isGreaterThan(total(KNOWN, data));
  }

  @Test
  void bicPicksTheTrueNumberOfStates() {
    var entries = draw(KNOWN, 20, 100).stream().map(Frames::ofRows).map(Entry::of).toList();
    List<Fit<HmmModel>> results =
        HmmFitting.lone(EM.withCovariance(Covariance.FULL).withStates(3, 8).withComponents(1))
            .fitShapes(Corpus.of(entries), Listener.SILENT);
    assertThat(Fit.best(results).model().hmms().hmms().get(0).states()).isEqualTo(5);
    // 4 start and 20 transition probabilities, and 5 Gaussians of 2 + 3 numbers.
    assertThat(results.get(2).parameters()).isEqualTo(49);
  }

  @ParameterizedTest
  @EnumSource
  void helloWorldFitsBetterThanHmmlearn(HmmOptions.Trainer trainer) {
    Path file = Path.of("audio/hello-world.wav");
    Fit<HmmModel> result =
        HmmFitting.lone(EM.withTrainer(trainer).withIterations(20))
            .frontEnd(FrontEndOptions.defaults().withKind(FrontEndOptions.Kind.RAW))
            .fit(Corpus.of(file), Listener.SILENT);

    assertThat(result.logLikelihood() / result.frames()).isGreaterThan(HMMLEARN_PER_FRAME);
    assertThat(result.model().logLikelihood(Recording.of(file)))
        .isCloseTo(result.logLikelihood(), within(1e-6));
  }

  @Test
  void samplesHaveTheModelsCovarianceAndStopInAnEndState() {
    double[][] covariance = {{4, -1.2, -1.2, 1}};
    Mixture first = new Mixture(Covariance.FULL, new double[] {1}, new double[1][2], covariance);
    Mixture last = first.around(new double[][] {{100, 100}});
    double[][] moves = {{0.999999, 0.000001}, {1, 0}};
    Hmm hmm = new Hmm("", new double[] {1, 0}, moves, new double[] {0, 1}, List.of(first, last));
    double[][] rows = new Sampler(hmm, 20_001, new Random(1)).readAll().toRows();

    assertThat(rows[20_000][0]).isGreaterThan(80);
    double[] products = new double[4];
    Arrays.setAll(
        products,
        i -> Arrays.stream(rows, 0, 20_000).mapToDouble(x -> x[i / 2] * x[i % 2]).sum() / 20_000);
    assertThat(products).containsExactly(covariance[0], within(0.1));
  }
}
