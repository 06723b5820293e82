package dev.earmark.recipe;

import static dev.earmark.recipe.Phrase.HOP;
import static dev.earmark.recipe.Phrase.RATE_HZ;

import dev.earmark.feature.Framing;
import dev.earmark.internal.feature.PitchTracker;
import dev.earmark.internal.mix.Signals;
import java.util.Arrays;

/**
 * Generates labels for clean speech that has no transcript. A hop of 10 ms sounds if it is loud
 * enough and near a vowel, which leaves out breaths and clicks.
 */
final class VowelRule {
  /** With less than this between its vowels and its pauses, a recording is not clean enough. */
  private static final double LEAST_RANGE_DECIBELS = 27;

  private VowelRule() {}

  /** For each hop, whether speech sounds in it. None does in a recording too noisy to tell. */
  static boolean[] sounding(float[] samples) {
    int hops = samples.length / HOP;
    float[] emphasised = Signals.emphasised(samples, 0.9);
    double[] plain = decibels(emphasised, hops);
    double[] bright = decibels(Signals.emphasised(emphasised, 1), hops);
    float[] periodicity = periodicity(samples);
    double top = quantile(plain, 0.97);
    double floor = quantile(plain, 0.02);
    double threshold = Math.max(top - 33, floor + 8);
    double brightThreshold = Math.max(quantile(bright, 0.97) - 32, quantile(bright, 0.02) + 12);
    boolean[] loud = new boolean[hops];
    boolean[] vowel = new boolean[hops];
    for (int t = 0; t < hops && top - floor >= LEAST_RANGE_DECIBELS; t++) {
      loud[t] = plain[t] > threshold || bright[t] > brightThreshold;
      vowel[t] = plain[t] > Math.max(threshold + 3, top - 30) && periodicity[t] > 0.7;
      vowel[t] |= plain[t] > top - 10;
    }
    boolean[] sounding = new boolean[hops];
    for (Run run : Run.of(vowel, true)) {
      if (run.length() >= 4) {
        extend(loud, sounding, run.start(), -1, 18);
        Arrays.fill(sounding, run.start(), run.end(), true);
        extend(loud, sounding, run.end() - 1, 1, 28);
      }
    }
    return sounding;
  }

  /** How periodic each hop is, from 0 to 1. */
  static float[] periodicity(float[] samples) {
    var tracker = new PitchTracker(new Framing(RATE_HZ, 3 * HOP, HOP));
    tracker.accept(Arrays.copyOf(samples, samples.length + 3 * HOP));
    return tracker.next(samples.length / HOP)[0];
  }

  /** Marks the consonants beside a vowel, across closures of up to 80 ms. */
  private static void extend(boolean[] loud, boolean[] sounding, int from, int step, int most) {
    int quiet = 0;
    for (int t = from; t >= 0 && t < loud.length && Math.abs(t - from) <= most; t += step) {
      quiet = loud[t] ? 0 : quiet + 1;
      if (quiet > (step > 0 ? 8 : 4)) {
        return;
      }
      sounding[t] |= loud[t];
    }
  }

  /** The level of the 20 ms around each hop. */
  private static double[] decibels(float[] signal, int hops) {
    double[] levels = new double[hops];
    for (int t = 0; t < hops; t++) {
      double sum = 1e-12;
      int end = Math.min(signal.length, t * HOP + 3 * HOP / 2);
      for (int i = Math.max(0, t * HOP - HOP / 2); i < end; i++) {
        sum += signal[i] * signal[i];
      }
      levels[t] = 10 * Math.log10(sum);
    }
    return levels;
  }

  private static double quantile(double[] values, double share) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return sorted[(int) (share * sorted.length)];
  }
}
