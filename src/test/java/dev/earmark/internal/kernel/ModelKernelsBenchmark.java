package dev.earmark.internal.kernel;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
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
  static final int FRAMES = 256;

  private final double[][] frames = random(80, FRAMES);
  private final double[][] weights = random(FRAMES, 16);
  private final double[][] moves = random(5, 5);
  private final double[][] out = Rows.doubles(FRAMES, FRAMES);
  private final float[][] floats = Rows.floats(FRAMES, FRAMES);
  private final float[][] floatsOut = Rows.floats(FRAMES, FRAMES);
  private final Distances distances = new Distances(random(16, 39), random(16, 39));

  private static double[][] random(int rows, int columns) {
    Random random = new Random(1);
    double[][] matrix = new double[rows][];
    // Rows of 39 stand for centres and scales, which are not padded.
    Arrays.setAll(
        matrix, row -> random.doubles(columns == 39 ? 39 : Rows.padded(columns)).toArray());
    return matrix;
  }

  /** 16 x 39 x 2 multiply-adds a frame. */
  @Benchmark
  public void distances() {
    distances.logDensities(frames, FRAMES, weights[0], out);
  }

  /** 80 x 16 multiply-adds a frame. */
  @Benchmark
  public void products() {
    Products.multiply(frames, weights, out, 80, FRAMES, 16);
  }

  /** 64 x 128 multiply-adds a frame, in floats. */
  @Benchmark
  public void floatProducts() {
    FloatProducts.multiply(floats, floats, floatsOut, 64, 128, FRAMES);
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
    boolean vectors = Recurrence.usesVectors(5, FRAMES);
    Arrays.fill(out[0], 0, 5, 1);
    for (int t = 1; t < FRAMES; t++) {
      Recurrence.step(vectors, out[t - 1], moves, weights[t], frames[79], out[t]);
    }
  }
}
