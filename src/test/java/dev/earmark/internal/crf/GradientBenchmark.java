package dev.earmark.internal.crf;

import dev.earmark.crf.CrfOptions;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.optim.Objective;
import dev.earmark.math.Frames;
import dev.earmark.math.Parallel;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Frames a second through one gradient of a linear CRF on 39 columns, on one thread. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class GradientBenchmark {
  private static final int FRAMES = 129_000;

  @Param({"2", "10", "50"})
  public int labels;

  @Param({"43", "1000"})
  public int length;

  private Objective objective;
  private double[] point;

  @Setup
  public void prepare() {
    Random random = new Random(1);
    List<Sequence<short[]>> data =
        Stream.generate(() -> floats(Toy.sequence(length, 39, labels, random)))
            .limit(FRAMES / length)
            .toList();
    CrfOptions options =
        CrfOptions.defaults().withEdgeFrames(0).withHidden(0).withContext(0).withIterations(3);
    CrfTrainer trainer = Toy.trainer(data, options);
    Crf crf = trainer.fit(Toy.labels(labels)).model();
    objective = trainer.objective(crf);
    point = crf.weights();
  }

  /** Frames made from audio are floats. */
  private static Sequence<short[]> floats(Sequence<short[]> sequence) {
    Frames frames = sequence.frames();
    float[][] columns = new float[frames.dimensions()][frames.count()];
    for (int d = 0; d < columns.length; d++) {
      for (int t = 0; t < frames.count(); t++) {
        columns[d][t] = (float) frames.get(t, d);
      }
    }
    return new Sequence<>(
        sequence.name(), Frames.ofColumns(columns, frames.count()), sequence.target());
  }

  @Benchmark
  @OperationsPerInvocation(FRAMES)
  public double gradient() {
    return Parallel.withThreads(1, () -> objective.evaluate(point, new double[point.length]));
  }
}
