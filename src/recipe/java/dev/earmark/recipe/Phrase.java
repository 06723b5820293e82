package dev.earmark.recipe;

import dev.earmark.internal.mix.Biquad;
import dev.earmark.internal.mix.Signals;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/**
 * A few seconds of one voice, and the ways to make it sound like another.
 *
 * @param sounding for each hop of 10 ms, whether speech sounds in it
 */
record Phrase(float[] samples, boolean[] sounding) {
  static final int RATE_HZ = 16_000;
  static final int HOP = 160;

  /** A splice may move by half the period of a low voice. */
  private static final int SPLICE_SAMPLES = 112;

  /** Played faster or slower, which moves the pitch and the formants together. */
  Phrase atSpeed(double speed) {
    float[] source = samples.clone();
    for (int pass = 0; speed > 1.5 && pass < 2; pass++) {
      Biquad.lowPass(0.45 / speed, 0.7).apply(source);
    }
    boolean[] marks = new boolean[(int) (sounding.length / speed)];
    for (int t = 0; t < marks.length; t++) {
      marks[t] = sounding[(int) ((t + 0.5) * speed)];
    }
    return new Phrase(Signals.loop(source, 0, speed, marks.length * HOP), marks);
  }

  /** At an uneven pace, as in conversation, with some sounds drawn out. */
  Phrase repaced(SplittableRandom random) {
    double pace = Signals.logUniform(random, 0.85, 1.5);
    int[] drawnUntil = {0};
    return stretched(
        hop -> {
          if (hop >= drawnUntil[0] && random.nextDouble() < 0.006) {
            drawnUntil[0] = hop + random.nextInt(15, 50);
          }
          return hop < drawnUntil[0] ? 0.2 : pace;
        });
  }

  /** Pitch and formants raised by a factor at the same pace, as in a cartoon. */
  Phrase raised(double factor) {
    return stretched(hop -> 1 / factor).atSpeed(factor);
  }

  /** The same mouth movements on breath alone. */
  Phrase whispered(SplittableRandom random) {
    float[] breath = new float[samples.length];
    for (int i = 0; i < breath.length; i++) {
      breath[i] = random.nextFloat() - 0.5f;
    }
    // Without the vocal folds, the lowest few hundred hertz go, and vowels are as faint as hisses.
    float[] shape = Signals.emphasised(samples, random.nextDouble(0.3, 1));
    Biquad.highPass(Signals.logUniform(random, 120, 900) / RATE_HZ, 0.7).apply(shape);
    float[] result = Vocoder.shaped(breath, shape, random.nextDouble(0.97, 1));
    if (random.nextBoolean()) {
      Biquad.lowPass(Signals.logUniform(random, 1500, 6000) / RATE_HZ, 0.5).apply(result);
    }
    if (random.nextDouble() < 0.35) {
      // Many a whisper keeps a trace of voice.
      double trace = Signals.activeLevel(result) * Signals.amplitude(random.nextDouble(-18, 0));
      Signals.addAtLevel(samples, trace, result, 0);
    }
    return new Phrase(result, sounding);
  }

  /** The pitch raised by a factor under the same formants, with a strong fundamental. */
  Phrase falsetto(double factor, SplittableRandom random) {
    float[] source = Arrays.copyOf(raised(factor).samples, samples.length);
    source = Signals.emphasised(source, random.nextDouble(0.95));
    return new Phrase(Vocoder.shaped(source, samples, random.nextDouble(0.94, 0.99)), sounding);
  }

  /**
   * Changes the pace but not the pitch. Each hop of the result moves on by so many hops of the
   * original, and is taken from wherever nearby best continues the one before (WSOLA).
   */
  private Phrase stretched(IntToDoubleFunction pace) {
    int margin = SPLICE_SAMPLES + 4;
    float[] padded = new float[margin + samples.length + margin + 3 * HOP];
    System.arraycopy(samples, 0, padded, margin, samples.length);
    boolean[] marks = new boolean[5 * sounding.length];
    float[] result = new float[marks.length * HOP];
    int continuation = margin;
    int hops = 0;
    for (double at = 0; hops < marks.length && at < sounding.length; hops++) {
      int around = margin + (int) (at * HOP);
      int start = bestMatch(padded, continuation, around, SPLICE_SAMPLES, 4);
      start = bestMatch(padded, continuation, start, 2, 1);
      for (int i = 0; i < HOP; i++) {
        float share = (float) i / HOP;
        result[hops * HOP + i] = (1 - share) * padded[continuation + i] + share * padded[start + i];
      }
      marks[hops] = sounding[(int) at];
      continuation = start + HOP;
      at += pace.applyAsDouble(hops);
    }
    return new Phrase(Arrays.copyOf(result, hops * HOP), Arrays.copyOf(marks, hops));
  }

  private static int bestMatch(float[] signal, int wanted, int around, int reach, int step) {
    int best = around;
    double bestScore = Double.NEGATIVE_INFINITY;
    for (int start = around - reach; start <= around + reach; start += step) {
      float product = 0;
      float energy = 1e-12f;
      for (int i = 0; i < 3 * HOP / 2; i += 4) {
        product += signal[start + i] * signal[wanted + i];
        energy += signal[start + i] * signal[start + i];
      }
      if (product / Math.sqrt(energy) > bestScore) {
        bestScore = product / Math.sqrt(energy);
        best = start;
      }
    }
    return best;
  }
}
