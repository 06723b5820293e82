package dev.earmark.internal.hmm;

import dev.earmark.gmm.Covariance;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.math.Batch;
import dev.earmark.math.Frames;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Nanoseconds a frame for an EM pass and for scoring: 5 states, 3 components, 39 dimensions. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(HmmBenchmark.FRAMES)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
public class HmmBenchmark {
  static final int FRAMES = 1024;

  @Param({"DIAGONAL", "FULL"})
  public Covariance covariance;

  private Batch<Transcript> batch;
  private HmmSet set;
  private Recogniser recogniser;

  @Setup
  public void fit() {
    double[][] rows = Samples.stepped(FRAMES, 39, new Random(1));
    batch = Samples.shards(List.<double[][]>of(rows)).get(0);
    set =
        Samples.trainer(rows)
            .fit(Samples.DEFAULTS.withCovariance(covariance).withIterations(2))
            .model();
    recogniser = new Recogniser(set, 1);
  }

  @Benchmark
  public Object expectation() {
    return Expectation.of(set, batch, new double[39], 1);
  }

  @Benchmark
  public Object scoring() {
    Frames frames = batch.frames();
    return recogniser.score(frames.stream());
  }
}
