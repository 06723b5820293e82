package dev.earmark.internal.hmm;

import static dev.earmark.internal.hmm.Samples.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.gmm.Covariance;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.HmmSet;
import dev.earmark.hmm.Topology;
import dev.earmark.internal.gmm.Floors;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.optim.Objective;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.optim.Fit;
import dev.earmark.optim.Optimizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TrainingPropertiesTest {
  /** Columns that are constant, copied, coarse, spiky, huge or tiny. */
  private static double[][] degenerate(Random random, int frames) {
    double[][] rows = Samples.normal(frames, 1 + random.nextInt(4), random);
    for (int d = 0; d < rows[0].length; d++) {
      int kind = random.nextInt(7);
      double scale = new double[] {1, 1, 1e-300, 1e-30, 1e6, 1e90}[random.nextInt(6)];
      for (double[] row : rows) {
        row[d] =
            switch (kind) {
              case 0 -> scale;
              case 1 -> row[0];
              case 2 -> scale * Math.rint(row[d]);
              case 3 -> random.nextInt(20) == 0 ? scale : 0;
              case 4 -> random.nextInt(20) == 0 ? 1e9 * row[d] : row[d];
              default -> scale * row[d];
            };
      }
    }
    return rows;
  }

  private static <T> T any(T[] choices, Random random) {
    return choices[random.nextInt(choices.length)];
  }

  private static HmmOptions shape(Random random) {
    return DEFAULTS
        .withStates(1 + random.nextInt(5))
        .withComponents(1 + random.nextInt(3))
        .withCovariance(any(Covariance.values(), random))
        .withTopology(any(Topology.values(), random))
        .withStart(any(HmmOptions.Start.values(), random))
        .withIterations(8)
        .withTolerance(0);
  }

  /** A model's constructor refuses anything that is not finite and valid. */
  @Property(tries = 200, seed = "1")
  void anyFiniteDataGivesAValidModel(@ForAll long seed) {
    Random random = new Random(seed);
    double[][] data = degenerate(random, 15 + random.nextInt(80));
    HmmOptions options =
        shape(random)
            .withTrainer(any(HmmOptions.Trainer.values(), random))
            .withOptimizer(any(Optimizer.values(), random));
    Fit<HmmSet> fit =
        Samples.trainer(data).fit(random.nextInt(4) == 0 ? options.withVarianceFloor(0) : options);
    assertThat(fit.costs()).allMatch(Double::isFinite);
    assertThat(Samples.score(fit.model(), data)).isFinite();
  }

  @Property(tries = 150, seed = "2")
  void anEmStepNeverLowersTheLikelihood(@ForAll long seed) {
    Random random = new Random(seed);
    double[][] data =
        random.nextBoolean() ? degenerate(random, 60) : Samples.stepped(120, 3, random);
    List<Double> history =
        Samples.trainer(data).fit(shape(random)).costs().stream()
            .map(cost -> -cost * data.length)
            .toList();
    assertThat(history).hasSize(9);
    for (int step = 1; step < history.size(); step++) {
      assertThat(history.get(step)).isGreaterThan(history.get(step - 1) - 1e-5);
    }
  }

  @Property(tries = 24, seed = "3")
  void gradientsMatchFiniteDifferences(
      @ForAll long seed, @ForAll Covariance type, @ForAll boolean mmi) {
    Random random = new Random(seed);
    List<Sequence<Transcript>> sequences = new ArrayList<>();
    for (List<String> labels :
        List.of(List.of("a"), List.of("b"), List.of("b", "a", "a"), List.<String>of())) {
      sequences.add(
          new Sequence<>(
              "s", Frames.ofRows(Samples.stepped(40, 2, random)), new Transcript(labels, true)));
    }
    Shards<Batch<Transcript>> data = Shards.of(Batch.pack(sequences, Transcript::equals));
    HmmOptions options =
        DEFAULTS
            .withStates(2)
            .withComponents(2)
            .withCovariance(type)
            .withTopology(any(Topology.values(), random))
            .withIterations(0)
            .withVarianceFloor(0.1);
    HmmSet set = new HmmTrainer(data, FrameTraits.MATRICES, Listener.SILENT).fit(options).model();
    DataSummary survey = DataSummary.of(data);
    Training job =
        new Training(
            data, survey, new Floors(survey.moments().variances(), 0.05), options, Listener.SILENT);
    HmmSpace space = new HmmSpace(set, job.floors(), Set.of());
    Objective cost =
        mmi ? MmiTrainer.cost(job, space) : GradientTrainer.cost(space, job::expect, 160);

    double[] point = random.doubles(space.size(), -0.3, 0.3).toArray();
    double[] gradient = new double[point.length];
    cost.evaluate(point, gradient);
    for (int i = random.nextInt(3); i < point.length; i += 3) {
      double[] up = point.clone();
      double[] down = point.clone();
      up[i] += 1e-5;
      down[i] -= 1e-5;
      double rise =
          cost.evaluate(up, new double[up.length]) - cost.evaluate(down, new double[up.length]);
      assertThat(gradient[i]).as("coordinate %d", i).isCloseTo(rise / 2e-5, within(1e-7));
    }
    assertThat(Arrays.stream(gradient).map(Math::abs).max().orElseThrow()).isGreaterThan(1e-3);
  }
}
