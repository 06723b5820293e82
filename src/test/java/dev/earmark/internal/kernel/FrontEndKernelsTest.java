package dev.earmark.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import be.tarsos.dsp.util.fft.FFT;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class FrontEndKernelsTest {
  private static float[] normal(int count, Random random) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = (float) random.nextGaussian();
    }
    return values;
  }

  /** A band for each bin, and last one with random weights over them all. */
  private static BandPowers plan(float[] window, int hop, Random random) {
    int bins = BandPowers.transformSize(window.length) / 2 + 1;
    int[] firstBins = new int[bins + 1];
    float[][] weights = new float[bins + 1][];
    for (int bin = 0; bin < bins; bin++) {
      firstBins[bin] = bin;
      weights[bin] = new float[] {1};
    }
    weights[bins] = normal(bins, random);
    return new BandPowers(window, hop, 0.97f, firstBins, weights);
  }

  @Property(seed = "1", tries = 40)
  void powersAreThoseOfTheLibrarysTransform(@ForAll @IntRange(min = 2, max = 1200) int length) {
    Random random = new Random(length);
    float[] window = normal(length, random);
    float[] samples = normal(length, random);
    int size = BandPowers.transformSize(length);
    float[][] powers = Rows.floats(size / 2 + 2, 1);
    plan(window, length, random).plain(samples, 1, powers);

    float mean = 0;
    for (float sample : samples) {
      mean += sample / length;
    }
    float[] spectrum = new float[size];
    for (int n = 0; n < length; n++) {
      spectrum[n] = window[n] * (samples[n] - mean - 0.97f * (samples[Math.max(0, n - 1)] - mean));
    }
    new FFT(size).forwardTransform(spectrum);
    for (int bin = 0; bin <= size / 2; bin++) {
      // The library keeps the two real bins, the first and the last, in the first pair.
      double expected =
          bin % (size / 2) == 0
              ? Math.abs(spectrum[bin == 0 ? 0 : 1])
              : Math.hypot(spectrum[2 * bin], spectrum[2 * bin + 1]);
      assertThat(Math.sqrt(powers[bin][0])).isCloseTo(expected, within(2e-5 * Math.sqrt(length)));
    }
  }

  @Property(seed = "2", tries = 30)
  void bandTwinsGiveTheSameBits(
      @ForAll @IntRange(min = 1, max = 420) int length,
      @ForAll @IntRange(min = 1, max = 200) int hop,
      @ForAll @IntRange(min = 1, max = 70) int frames) {
    Random random = new Random(length);
    BandPowers plan = plan(normal(length, random), hop, random);
    float[] samples = normal((frames - 1) * hop + length, random);
    float[][] plain = Rows.floats(plan.weights.length, frames);
    float[][] vector = Rows.floats(plan.weights.length, frames);
    plan.plain(samples, frames, plain);
    new VectorBandPowers(plan).apply(samples, frames, vector);
    for (int band = 0; band < plain.length; band++) {
      assertThat(Arrays.copyOf(vector[band], frames)).isEqualTo(Arrays.copyOf(plain[band], frames));
    }
  }

  @Property(seed = "3", tries = 20)
  void filterTwinsGiveTheSameBitsAndTheSums(
      @ForAll @IntRange(min = 1, max = 20) int groups,
      @ForAll @IntRange(min = 1, max = 50) int inStep) {
    int length = groups * Polyphase.TAPS;
    Random random = new Random(length);
    int periods = 2 * Polyphase.PERIODS;
    float[] taps = normal(length * Polyphase.WIDTH, random);
    float[] in = normal(3 + periods * inStep + length, random);
    float[] plain = new float[5 + periods * 32];
    float[] vector = new float[plain.length];
    Polyphase.plain(taps, in, 3, inStep, plain, 5, 32, periods);
    VectorPolyphase.filter(taps, in, 3, inStep, vector, 5, 32, periods);
    assertThat(vector).isEqualTo(plain);
    double sum = 0;
    for (int k = 0; k < length; k++) {
      sum += in[3 + 6 * inStep + k] * taps[k * Polyphase.WIDTH + 11];
    }
    assertThat((double) plain[5 + 6 * 32 + 11]).isCloseTo(sum, within(1e-4));
  }

  @Property(seed = "4", tries = 1000)
  void logsAreThoseOfTheLibrary(@ForAll long seed) {
    float value = (float) Math.exp(new Random(seed).nextDouble(-80, 80));
    float[] row = {value, 0};
    FloatLogs.log(row, 2, 1, 0, 1e-37f);
    assertThat((double) row[0]).isCloseTo(Math.log(value), within(3e-7 + Math.ulp(row[0])));
    assertThat((double) row[1]).isCloseTo(Math.log(1e-37), within(1e-5));
  }

  @Property(tries = 20, seed = "9")
  void theTwinsOfLogsAndConversionsGiveTheSameBits(@ForAll long seed) {
    Random random = new Random(seed);
    int count = random.nextInt(200);
    short[] shorts = new short[count];
    float[] plain = new float[count];
    for (int i = 0; i < count; i++) {
      shorts[i] = (short) random.nextInt();
      plain[i] = i % 9 == 0 ? 0 : (float) Math.exp(random.nextDouble(-80, 70));
    }
    float[] vector = plain.clone();
    int least = Float.floatToRawIntBits(1e-30f);
    FloatLogs.plain(plain, 0, count, 3, 1e-33f, least);
    FloatLogs.plain(
        vector, VectorFloatLogs.log(vector, count, 3, 1e-33f, least), count, 3, 1e-33f, least);
    assertThat(vector).isEqualTo(plain);
    int done = VectorConversions.scale(shorts, count, 0x1p-15f, vector, 0);
    assertThat(done).isBetween(count - 32, count);
    for (int i = 0; i < done; i++) {
      assertThat(vector[i]).isEqualTo(shorts[i] / 32768f);
    }
  }
}
