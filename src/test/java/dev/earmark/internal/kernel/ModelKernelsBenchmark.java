package dev.earmark.internal.kernel;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.DoubleStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Nanoseconds a frame for each kernel, in the shapes of a 5 x 3 HMM on 39 dimensions. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(ModelKernelsBenchmark.FRAMES)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class ModelKernelsBenchmark {
  static final int FRAMES = 512;

  private final double[][] frames = random(80, FRAMES);
  private final double[][] weights = random(15, FRAMES);
  private final Recurrence moves = new Recurrence(5);
  private final double[] ones = DoubleStream.generate(() -> 1).limit(40L * FRAMES).toArray();
  private final double[] alphas = ones.clone();
  private final double[] moved = ones.clone();
  private final double[][] out = Rows.doubles(FRAMES, FRAMES);
  private final float[][] floats = Rows.floats(FRAMES, FRAMES);
  private final float[][] floatsOut = Rows.floats(FRAMES, FRAMES);
  private final Distances distances = new Distances(random(15, 39), random(15, 39), new double[15]);

  private static double[][] random(int rows, int columns) {
    Random random = new Random(1);
    double[][] matrix = new double[rows][];
    // Rows of 39 stand for centres and scales, which are not padded.
    Arrays.setAll(
        matrix, row -> random.doubles(columns == 39 ? 39 : Rows.padded(columns)).toArray());
    return matrix;
  }

  /** 15 x 39 x 2 multiply-adds a frame. */
  @Benchmark
  public void distances() {
    for (int from = 0; from < FRAMES; from += Distances.FRAMES) {
      distances.logDensities(ones, Distances.FRAMES, out);
    }
  }

  /** 15 x 80 multiply-adds a frame. */
  @Benchmark
  public void dots() {
    Dots.add(weights, 0, frames, out, 0, 15, 80, FRAMES);
  }

  /** 80 x 128 multiply-adds a frame, in floats. */
  @Benchmark
  public void floatProducts() {
    FloatProducts.multiply(floats, floats, floatsOut, 80, 128, FRAMES);
  }

  /** 15 exponentials and 5 logarithms a frame. */
  @Benchmark
  public void softmax() {
    for (int state = 0; state < 5; state++) {
      Softmax.columns(Softmax.Stage.SHARES, frames, 3 * state, 3, 0, FRAMES, out, out[20], 0);
    }
  }

  /** One step a frame, each waiting for the last. */
  @Benchmark
  public void recurrence() {
    moves.run(alphas, ones, moved, 0, FRAMES - 1);
  }
}
