package dev.earmark.internal.kernel;

import be.tarsos.dsp.resample.Resampler;
import be.tarsos.dsp.util.fft.FFT;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The front end's kernels, in nanoseconds for a frame of 25 ms every 10 ms at 16 kHz. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(FrontEndBenchmark.FRAMES)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class FrontEndBenchmark {
  static final int FRAMES = 512;
  private static final int WINDOW = 400;
  private static final int HOP = 160;
  private static final int BANDS = 23;

  /** From 44.1 kHz: a frame is one period of 441 samples, and a table spans 268. */
  private static final int INPUTS = 441;

  private static final int TAPS = 268;

  private final Random random = new Random(1);
  private final float[] samples = uniform((FRAMES + 1) * INPUTS);
  private final float[] taps = uniform(TAPS * Polyphase.WIDTH);
  private final float[] resampled = new float[FRAMES * HOP];
  private final float[][] bands = Rows.floats(BANDS, FRAMES);
  private final float[] signal = uniform(FRAMES * HOP + WINDOW);
  private BandPowers plan;

  private float[] uniform(int count) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextFloat();
    }
    return values;
  }

  /** Bands that widen and overlap by half, as mel bands do. */
  @Setup
  public void makePlan() {
    int[] firstBins = new int[BANDS];
    float[][] weights = new float[BANDS][];
    for (int band = 0; band < BANDS; band++) {
      weights[band] = uniform(5 + band * band / 11);
      firstBins[band] = band == 0 ? 0 : firstBins[band - 1] + weights[band - 1].length / 2;
    }
    plan = new BandPowers(uniform(WINDOW), HOP, 0.97f, firstBins, weights);
  }

  @Benchmark
  public float[][] bandPowersPlain() {
    plan.plain(signal, FRAMES, bands);
    return bands;
  }

  @Benchmark
  public float[][] bandPowersVector() {
    new VectorBandPowers(plan).apply(signal, FRAMES, bands);
    return bands;
  }

  /** What the band powers replace: TarsosDSP's transform alone, with no window and no bands. */
  @Benchmark
  public float[] libraryTransform() {
    var transform = new FFT(BandPowers.transformSize(WINDOW));
    float[] frame = new float[transform.size()];
    for (int t = 0; t < FRAMES; t++) {
      System.arraycopy(samples, t * HOP, frame, 0, frame.length);
      transform.forwardTransform(frame);
    }
    return frame;
  }

  @Benchmark
  public float[] resamplePlain() {
    for (int at = 0; at < HOP; at += Polyphase.WIDTH) {
      Polyphase.plain(taps, samples, at * INPUTS / HOP, INPUTS, resampled, at, HOP, FRAMES);
    }
    return resampled;
  }

  @Benchmark
  public float[] resampleVector() {
    for (int at = 0; at < HOP; at += Polyphase.WIDTH) {
      VectorPolyphase.filter(taps, samples, at * INPUTS / HOP, INPUTS, resampled, at, HOP, FRAMES);
    }
    return resampled;
  }

  /** What the polyphase filter replaces for the common rates. */
  @Benchmark
  public float[] libraryResampler() {
    double factor = (double) HOP / INPUTS;
    new Resampler(true, factor, factor)
        .process(factor, samples, 0, FRAMES * INPUTS, true, resampled, 0, resampled.length);
    return resampled;
  }

  @Benchmark
  public float[][] logs() {
    for (float[] band : bands) {
      System.arraycopy(samples, 0, band, 0, FRAMES);
      FloatLogs.log(band, FRAMES, 1, 0, Float.MIN_NORMAL);
    }
    return bands;
  }
}
