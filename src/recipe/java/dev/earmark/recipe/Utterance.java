package dev.earmark.recipe;

import dev.earmark.feature.Framing;
import dev.earmark.internal.feature.PitchTracker;
import dev.earmark.internal.mix.Signals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Clean speech with generated labels. A hop of 10 ms sounds if it is loud enough and near a vowel,
 * which leaves out breaths and clicks.
 *
 * @param sounding for each hop, whether speech sounds in it
 * @param pauses the stretches in which nobody speaks: the room, and breaths
 */
record Utterance(float[] samples, boolean[] sounding, List<float[]> pauses) {
  static final int RATE_HZ = 8000;
  static final int HOP = 80;

  /** Labels a recording from its 16 kHz version, which shows the fricatives. */
  static Utterance label(float[] wideband, float[] samples) {
    int hops = Math.min(samples.length / HOP, wideband.length / (2 * HOP)) - 3;
    double[] plain = decibels(wideband, hops, 0.9);
    double[] bright = decibels(wideband, hops, 1);
    var tracker = new PitchTracker(new Framing(RATE_HZ, 3 * HOP, HOP));
    tracker.accept(samples);
    float[] periodicity = tracker.next(hops)[0];
    double top = quantile(plain, 0.95);
    double floor = quantile(plain, 0.04);
    double threshold = Math.min(top - 18, Math.max(top - 36, floor + 8));
    double brightThreshold = Math.max(quantile(bright, 0.95) - 32, quantile(bright, 0.04) + 12);
    boolean[] loud = new boolean[hops];
    boolean[] vowel = new boolean[hops];
    for (int t = 0; t < hops; t++) {
      loud[t] = plain[t] > threshold || bright[t] > brightThreshold;
      vowel[t] = plain[t] > Math.max(threshold + 3, top - 28) && periodicity[t] > 0.7;
      vowel[t] |= plain[t] > top - 10;
    }
    boolean[] sounding = new boolean[hops];
    for (int[] run : runs(vowel, true)) {
      if (run[1] - run[0] >= 3) {
        extend(loud, sounding, run[0], -1, 18);
        Arrays.fill(sounding, run[0], run[1], true);
        extend(loud, sounding, run[1] - 1, 1, 28);
      }
    }
    List<float[]> pauses = new ArrayList<>();
    for (int[] run : runs(sounding, false)) {
      if (run[1] - run[0] >= 24) {
        pauses.add(Arrays.copyOfRange(samples, (run[0] + 8) * HOP, (run[1] - 4) * HOP));
      }
    }
    return new Utterance(Arrays.copyOf(samples, hops * HOP), sounding, pauses);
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

  /** The level around each hop of 16 kHz audio, after pre-emphasis. */
  private static double[] decibels(float[] wideband, int hops, double emphasis) {
    double[] levels = new double[hops];
    for (int t = 0; t < hops; t++) {
      double sum = 1e-12;
      for (int i = Math.max(2, (2 * t - 1) * HOP); i < (2 * t + 3) * HOP; i++) {
        double slope = wideband[i] - emphasis * wideband[i - 1];
        double value = emphasis < 1 ? slope : slope - (wideband[i - 1] - wideband[i - 2]);
        sum += value * value;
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

  /** Each longest run of a value, as its first index and the one after its last. */
  static List<int[]> runs(boolean[] values, boolean wanted) {
    List<int[]> runs = new ArrayList<>();
    for (int from = 0, to = 0; from < values.length; from = to) {
      while (to < values.length && values[to] == values[from]) {
        to++;
      }
      if (values[from] == wanted) {
        runs.add(new int[] {from, to});
      }
    }
    return runs;
  }

  /**
   * The same words at an uneven pace, as in conversation, with some sounds drawn out. Each hop is
   * taken from wherever nearby best continues the one before (WSOLA).
   */
  Utterance repaced(SplittableRandom random) {
    int most = 2 * sounding.length;
    float[] result = new float[most * HOP];
    boolean[] marks = new boolean[most];
    double pace = Signals.logUniform(random, 0.85, 1.45);
    double position = HOP;
    int previous = 0;
    int hops = 0;
    for (int drawn = 0; hops < most && position < samples.length - 4 * HOP; hops++) {
      if (drawn-- <= 0 && sounding[(int) position / HOP] && random.nextDouble() < 0.008) {
        drawn = random.nextInt(15, 50);
      }
      int start = bestMatch(previous + HOP, (int) position);
      for (int i = 0; i < HOP; i++) {
        float share = (float) i / HOP;
        result[hops * HOP + i] =
            (1 - share) * samples[previous + HOP + i] + share * samples[start + i];
      }
      marks[hops] = sounding[(int) position / HOP];
      previous = start;
      position += HOP * (drawn > 0 ? 0.2 : pace);
    }
    return new Utterance(Arrays.copyOf(result, hops * HOP), Arrays.copyOf(marks, hops), pauses);
  }

  private int bestMatch(int continuation, int around) {
    int best = around;
    double bestScore = Double.NEGATIVE_INFINITY;
    for (int start = around - 56; start <= around + 56; start++) {
      float product = 0;
      float energy = 1e-12f;
      for (int i = 0; i < 2 * HOP; i += 2) {
        product += samples[start + i] * samples[continuation + i];
        energy += samples[start + i] * samples[start + i];
      }
      if (product / Math.sqrt(energy) > bestScore) {
        bestScore = product / Math.sqrt(energy);
        best = start;
      }
    }
    return best;
  }
}
