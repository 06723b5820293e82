package dev.earmark.internal.crf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.crf.CrfOptions;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import dev.earmark.optim.Fit;
import dev.earmark.optim.Optimizer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CrfTrainerTest {
  private static final CrfOptions USUAL = CrfOptions.defaults();
  private static final CrfOptions LINEAR = USUAL.withHidden(0).withContext(0).withEdgeFrames(0);

  private final Random random = new Random(1);
  private final Sequence<short[]> data = Toy.sequence(900, 3, 3, random);

  private static Fit<Crf> fit(Sequence<short[]> sequence, int labels, CrfOptions options) {
    return Toy.trainer(List.of(sequence), options).fit(Toy.labels(labels));
  }

  @ParameterizedTest
  @EnumSource(Optimizer.class)
  void everyOptimizerFindsTheWeightsThatMadeTheData(Optimizer optimizer) {
    Sequence<short[]> much = Toy.sequence(4000, 3, 3, random);
    Crf crf = fit(much, 3, LINEAR.withOptimizer(optimizer).withIterations(30)).model();
    // Unit Gaussians 2 apart give a log odds of 2 for each unit of the label's own column.
    double[] weights = crf.weights();
    double slope = (weights[9] - weights[12]) * crf.scaling().gains()[0];
    assertThat(slope).isCloseTo(2, within(0.4));
    assertThat(Toy.error(crf, data)).isLessThan(0.04);
  }

  @Test
  void capIsReportedAndTheLikelihoodIsTheModelsOwn() {
    Fit<Crf> capped = fit(data, 3, LINEAR.withIterations(3));
    assertThat(capped.converged()).isFalse();
    assertThat(capped.costs()).hasSize(3).isSortedAccordingTo((a, b) -> Double.compare(b, a));
    assertThat(capped.logLikelihood())
        .isCloseTo(
            capped.model().logProbability(data.frames().stream(), t -> data.target()[(int) t]),
            within(1e-8));
    Fit<Crf> resumed = Toy.trainer(List.of(data), USUAL).refit(capped.model());
    assertThat(resumed.converged()).isTrue();
    assertThat(resumed.logLikelihood())
        .isCloseTo(fit(data, 3, LINEAR).logLikelihood(), within(0.2));
  }

  @ParameterizedTest
  @EnumSource(names = {"LBFGS", "ADAM"})
  void l1DropsUselessColumns(Optimizer optimizer) {
    Sequence<short[]> wide = Toy.sequence(900, 20, 2, random);
    Crf crf = fit(wide, 2, LINEAR.withL1(15).withOptimizer(optimizer)).model();
    double[] first = Arrays.copyOfRange(crf.weights(), 4, 24);
    assertThat(first[0]).isGreaterThan(0.2);
    assertThat(Arrays.copyOfRange(first, 2, 20)).containsExactly(new double[18], within(1e-3));
  }

  @Test
  void forbiddenTransitionsAreNeverTakenAndDataThatTakesThemIsRefused() {
    short[] cycle = new short[600];
    for (int t = 0; t < cycle.length; t++) {
      cycle[t] = (short) (t / 10 % 3);
    }
    CrfOptions options =
        LINEAR.withForbidden(List.of(new CrfOptions.Transition("label 0", "label 2")));
    Crf crf = fit(Toy.of(Toy.rows(cycle, 3, 2, random), cycle), 3, options).model();
    int[] tags = Toy.tags(crf, data.frames());
    for (int t = 1; t < tags.length; t++) {
      assertThat(tags[t - 1] == 0 && tags[t] == 2).isFalse();
    }
    assertThatThrownBy(() -> fit(data, 3, options))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(data.name(), "'label 2' follows 'label 0' at frame");
  }

  @Test
  void unknownSpansTeachNothingWrong() {
    short[] partial = data.target().clone();
    for (int from = 30; from < 900; from += 90) {
      Arrays.fill(partial, from, from + 50, Targets.UNKNOWN);
    }
    Fit<Crf> fit = fit(new Sequence<>("partial", data.frames(), partial), 3, USUAL);
    assertThat(fit.frames()).isEqualTo(400);
    assertThat(Toy.error(fit.model(), data)).isLessThan(0.06);
  }

  /** The label says whether two columns, five frames apart, have the same sign. */
  private Sequence<short[]> exclusiveOr(int frames) {
    short[] targets = Toy.runs(frames, 2, random);
    double[][] rows = new double[frames][2];
    for (int t = 0; t < frames - 5; t++) {
      rows[t][0] = (random.nextBoolean() ? 1 : -1) + 0.2 * random.nextGaussian();
      rows[t + 5][1] = rows[t][0] * (2 * targets[t] - 1);
    }
    return Toy.of(rows, targets);
  }

  @Test
  void defaultNetworkLearnsWhatNoLinearCrfCan() {
    Sequence<short[]> train = exclusiveOr(3200);
    Sequence<short[]> test = exclusiveOr(1000);
    Fit<Crf> fit = fit(train, 2, USUAL.withIterations(25));
    assertThat(fit.model().shape().hidden()).isPositive();
    assertThat(fit.heldOutError()).isLessThan(0.1);
    assertThat(Toy.error(fit.model(), test)).isLessThan(0.08);
    assertThat(Toy.error(fit(train, 2, LINEAR.withContext(5)).model(), test)).isGreaterThan(0.3);
  }

  @Test
  void networkStopsEarlyOnNoiseAndIsTheSameOnAnyNumberOfThreads() {
    short[] targets = Toy.runs(600, 2, random);
    Sequence<short[]> noise = Toy.of(Toy.rows(targets, 3, 0, random), targets);
    CrfOptions options = USUAL.withHidden(8).withContext(1).withIterations(200).withHoldOut(0.1);
    Fit<Crf> one = Parallel.withThreads(1, () -> fit(noise, 2, options));
    Fit<Crf> three = Parallel.withThreads(3, () -> fit(noise, 2, options));
    assertThat(one.converged()).isTrue();
    assertThat(one.costs().size()).isLessThan(100);
    assertThat(three.model().weights()).containsExactly(one.model().weights());
  }

  private Sequence<short[]> changed(Consumer<double[]> change) {
    double[][] rows = data.frames().toRows();
    Arrays.stream(rows).forEach(change);
    return Toy.of(rows, data.target());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 8})
  void shiftedScaledOrAlwaysNegativeColumnsGiveTheSameTags(int hidden) {
    CrfOptions options = hidden == 0 ? USUAL : USUAL.withHidden(hidden).withIterations(5);
    Sequence<short[]> moved =
        changed(
            row -> {
              row[0] += 1e6;
              row[1] *= 1e-6;
              row[2] -= 1e5;
            });
    assertThat(Toy.tags(fit(moved, 3, options).model(), moved.frames()))
        .isEqualTo(Toy.tags(fit(data, 3, options).model(), data.frames()));
  }

  @Test
  void oneHugeValueDoesNotSpoilItsColumn() {
    double[][] rows = data.frames().toRows();
    int frame =
        Stream.iterate(0, t -> t + 1).filter(t -> data.target()[t] == 0).findFirst().orElseThrow();
    rows[frame][0] = -1e5;
    Crf crf = fit(Toy.of(rows, data.target()), 3, USUAL).model();
    assertThat(1 / crf.scaling().gains()[0]).isBetween(1.0, 2.0);
    assertThat(Toy.error(crf, data)).isLessThan(0.05);
  }

  @Test
  void oneFrameSequencesAreLearntAndTagged() {
    var singles = Stream.generate(() -> Toy.sequence(1, 2, 2, random)).limit(200).toList();
    Crf crf = Toy.trainer(singles, USUAL).fit(Toy.labels(2)).model();
    assertThat(Toy.tags(crf, Frames.ofRows(new double[][] {{0, 3}}))).containsExactly(1);
  }

  @Property(seed = "1", tries = 25)
  void anyFiniteDataGivesAFiniteModel(@ForAll long seed, @ForAll boolean network) {
    Random draw = new Random(seed);
    short[] targets = Toy.runs(2 + draw.nextInt(60), 2, draw);
    targets[0] = (short) (1 - targets[1]);
    double[] sizes = {0, 1e-300, 1e-6, 1, 1e5, 1e99};
    double[][] rows = Toy.rows(targets, 3, 1, draw);
    for (int d = 0; d < 3; d++) {
      double usual = sizes[draw.nextInt(sizes.length)];
      for (double[] row : rows) {
        row[d] *= draw.nextInt(20) == 0 ? sizes[draw.nextInt(sizes.length)] : usual;
      }
    }
    Fit<Crf> fit =
        fit(Toy.of(rows, targets), 2, network ? USUAL.withHidden(4).withIterations(4) : USUAL);
    assertThat(fit.logLikelihood()).isFinite().isNotPositive();
    double[] weights = fit.model().weights();
    for (int label = 0; label < 2; label++) {
      // Segments that never touch in the data may not touch at all.
      weights[3 * label] = fit.model().shape().states().hasEdges(label) ? 0 : weights[3 * label];
    }
    assertThat(Arrays.stream(weights)).allMatch(Double::isFinite);
    Frames wild = Frames.ofRows(new double[][] {{1e100, -1e100, 0}, {0, 1e100, 1e100}});
    assertThat(fit.model().logProbability(wild.stream(), t -> (int) t)).isFinite();
  }

  @Test
  void aWildLearningRateGetsAMessage() {
    CrfOptions wild =
        USUAL.withHidden(16).withOptimizer(Optimizer.SGD).withLearningRate(100).withHoldOut(0);
    assertThatThrownBy(() -> fit(data, 3, wild))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("`learning-rate`");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4})
  void everyFoldSurvivesSerialisationAsOnACluster(int hidden) {
    Batch<short[]> batch = Batch.of(List.of(data));
    var remote =
        new Shards<Batch<short[]>>() {
          @Override
          public int count() {
            return 1;
          }

          @Override
          public Batch<short[]> get(int index) {
            return copied(batch);
          }

          @Override
          public <R> R fold(Step<Batch<short[]>, R> step, Merge<R> merge) {
            copied(merge);
            return copied(copied(step).apply(get(0)));
          }
        };
    CrfOptions options = USUAL.withHidden(hidden).withIterations(2);
    assertThat(
            new CrfTrainer(remote, options, Listener.SILENT).fit(Toy.labels(3)).model().weights())
        .containsExactly(fit(data, 3, options).model().weights());
  }

  @SuppressWarnings("unchecked")
  private static <T> T copied(T value) {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
      out.flush();
      return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void refusesOneLabelAndMixedDimensions() {
    assertThatThrownBy(() -> fit(Toy.sequence(50, 2, 1, random), 2, USUAL))
        .hasMessageContaining("at least two");
    var mixed = List.of(Toy.sequence(3000, 2, 2, random), Toy.sequence(3000, 3, 2, random));
    assertThatThrownBy(() -> Toy.trainer(mixed, USUAL).fit(Toy.labels(2)))
        .hasMessageContainingAll(mixed.get(1).name(), "3 dimensions");
  }

  @Test
  void settingsThatCouldNotActAreRefused() {
    Map<String, CrfOptions> idle =
        Map.of(
            "dropout",
            LINEAR.withOptimizer(Optimizer.ADAM).withDropout(0.1),
            "learning-rate",
            LINEAR.withLearningRate(0.1),
            "batch-frames",
            LINEAR.withBatchFrames(9),
            "hold-out",
            LINEAR.withHoldOut(0.1));
    idle.forEach(
        (setting, options) ->
            assertThatThrownBy(() -> fit(data, 3, options))
                .hasMessageContaining("`" + setting + "` has no effect"));
    Crf start = fit(data, 3, LINEAR.withIterations(1)).model();
    assertThatThrownBy(() -> Toy.trainer(List.of(data), USUAL.withEdgeFrames(2)).refit(start))
        .hasMessageContaining("`edge-frames` has no effect");
  }
}
