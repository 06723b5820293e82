package dev.earmark.internal.mix;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Arithmetic on short signals in memory. */
public final class Signals {
  private static final int LEVEL_BLOCK = 400;

  private Signals() {}

  /** The amplitude ratio of a level in decibels. */
  public static double amplitude(double decibels) {
    return Math.pow(10, decibels / 20);
  }

  /** A value whose logarithm is uniform between those of the bounds. */
  public static double logUniform(SplittableRandom random, double low, double high) {
    return low * Math.pow(high / low, random.nextDouble());
  }

  /** The root mean square of the signal while it sounds: of its blocks within 20 dB of the top. */
  public static double activeLevel(float[] signal) {
    double[] powers = new double[signal.length / LEVEL_BLOCK + 1];
    for (int block = 0; block < powers.length; block++) {
      double sum = 0;
      int end = Math.min(signal.length, (block + 1) * LEVEL_BLOCK);
      for (int i = block * LEVEL_BLOCK; i < end; i++) {
        sum += (double) signal[i] * signal[i];
      }
      powers[block] = sum / LEVEL_BLOCK;
    }
    double top = Arrays.stream(powers).max().orElseThrow();
    return Math.sqrt(Arrays.stream(powers).filter(p -> p >= top / 100).average().orElseThrow());
  }

  /** Adds {@code gain * from} to {@code to}, starting at {@code at}, as far as it fits. */
  public static void add(float[] from, double gain, float[] to, int at) {
    float factor = (float) gain;
    int end = Math.min(from.length, to.length - at);
    for (int i = Math.max(0, -at); i < end; i++) {
      to[at + i] += factor * from[i];
    }
  }

  /** Adds a signal so that its {@link #activeLevel} becomes {@code level}. */
  public static void addAtLevel(float[] from, double level, float[] to, int at) {
    double own = activeLevel(from);
    if (own > 1e-12) {
      add(from, level / own, to, at);
    }
  }

  /** Fades both ends in place, over so many samples. */
  public static void fade(float[] signal, int samples) {
    int length = Math.min(samples, signal.length / 2);
    for (int i = 0; i < length; i++) {
      signal[i] *= (float) i / length;
      signal[signal.length - 1 - i] *= (float) i / length;
    }
  }

  /**
   * Plays a signal from {@code start} at some speed, back and forth for as long as it takes. The
   * interpolation is linear: its aliasing is just more noise.
   */
  public static float[] loop(float[] signal, double start, double speed, int length) {
    float[] result = new float[length];
    double last = signal.length - 1.001;
    double position = Math.min(start, last);
    double step = speed;
    for (int i = 0; i < length && last > speed; i++) {
      int whole = (int) position;
      result[i] = signal[whole] + (float) (position - whole) * (signal[whole + 1] - signal[whole]);
      if (position + step > last || position + step < 0) {
        step = -step;
      }
      position = Math.max(0, Math.min(last, position + step));
    }
    return result;
  }

  /** Lets a signal die away in place, by so many nepers from its start to its end. */
  public static void decay(float[] signal, double nepers) {
    double step = Math.exp(-nepers / signal.length);
    double gain = 1;
    for (int i = 0; i < signal.length; i++) {
      signal[i] *= (float) gain;
      gain *= step;
    }
  }

  /** Each sample less a share of the one before, which tilts the spectrum towards its top. */
  public static float[] emphasised(float[] signal, double share) {
    float[] result = new float[signal.length];
    for (int i = 1; i < signal.length; i++) {
      result[i] = signal[i] - (float) share * signal[i - 1];
    }
    return result;
  }
}
