package dev.earmark.internal.mix;

import dev.earmark.internal.kernel.ShiftedSums;
import java.util.SplittableRandom;

/**
 * Reverberation as velvet noise: sparse echoes of random sign that decay exponentially.
 *
 * @param decaySeconds the time in which the echoes fall by 60 dB
 * @param directDecibels the direct sound's energy above that of all the echoes
 */
record Room(double decaySeconds, double directDecibels) {
  private static final int ECHOES = 320;

  /** The signal as heard in the room. It is as long as before, and its direct sound is on time. */
  float[] apply(float[] signal, int rateHz, SplittableRandom random) {
    double span = 0.75 * decaySeconds * rateHz;
    int longest = (int) span + rateHz / 400 + 1;
    int[] shifts = new int[ECHOES];
    float[] weights = new float[ECHOES];
    double energy = 0;
    for (int k = 0; k < ECHOES; k++) {
      // Echoes lie closer early on, where they are loud; each stands for the time up to the next.
      double share = (k + random.nextDouble()) / ECHOES;
      double delay = span * Math.pow(share, 1.5);
      shifts[k] = longest - rateHz / 400 - (int) delay;
      double size = Math.pow(share, 0.25) * Signals.amplitude(-60 * delay / rateHz / decaySeconds);
      weights[k] = (float) (random.nextBoolean() ? size : -size);
      energy += size * size;
    }
    float[] padded = new float[longest + signal.length];
    System.arraycopy(signal, 0, padded, longest, signal.length);
    float[] echoes = new float[signal.length];
    ShiftedSums.compute(padded, 0, shifts, weights, echoes);
    Biquad.lowPass(Signals.logUniform(random, 1500, 8000) / rateHz, 0.5).apply(echoes);
    float[] result = signal.clone();
    Signals.add(echoes, Signals.amplitude(-directDecibels) / Math.sqrt(energy), result, 0);
    return result;
  }
}
