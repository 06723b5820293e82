package dev.earmark.task;

import dev.earmark.audio.Recording;
import dev.earmark.internal.mix.Signals;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Makes copies of clips with a pause before and after. Tightly cut clips hold no silence to learn
 * from, and no steps from silence into speech, but the recordings that the model will meet do.
 */
final class Pauses {
  private static final double SECONDS = 0.15;

  private Pauses() {}

  /**
   * A copy with coloured noise, 15 to 70 dB down, around the clip and in half the copies under it.
   *
   * @param key decides, with {@code share}, whether this clip gets one, and what noise
   */
  static @Nullable Recording around(Recording clip, int rateHz, double share, long key) {
    SplittableRandom random = new SplittableRandom(key);
    if (random.nextDouble() >= share) {
      return null;
    }
    float[] samples = clip.samples(rateHz);
    int pause = (int) (SECONDS * rateHz);
    double mean = 0;
    double square = 0;
    for (float sample : samples) {
      mean += sample;
      square += sample * (double) sample;
    }
    mean /= samples.length;
    square /= samples.length;
    double memory = random.nextDouble(0.95);
    double level = Math.sqrt(Math.max(0, square - mean * mean) * 3 * (1 - memory * memory));
    level *= Signals.amplitude(-random.nextDouble(15, 70));
    boolean under = random.nextBoolean();
    float[] copy = new float[samples.length + 2 * pause];
    double noise = 0;
    for (int n = 0; n < copy.length; n++) {
      noise = memory * noise + level * (2 * random.nextDouble() - 1);
      boolean inside = n >= pause && n < pause + samples.length;
      copy[n] = (float) (inside ? samples[n - pause] + (under ? noise : 0) : mean + noise);
    }
    return Recording.of(clip.name(), copy, rateHz);
  }
}
