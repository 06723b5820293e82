package dev.earmark.internal.crf;

import java.util.SplittableRandom;

/** Silences a share of the hidden units in training, and scales the rest to keep their sum. */
final class Dropout {
  static final Dropout NONE = new Dropout(0, 0, new SplittableRandom(0));

  /** Drawing a row of a table costs far less than drawing each unit. */
  private static final int MASKS = 256;

  private final float[][] masks;
  private final float gain;

  Dropout(double share, int units, SplittableRandom random) {
    gain = (float) (1 / (1 - share));
    masks = new float[share == 0 ? 0 : MASKS][units];
    for (float[] mask : masks) {
      for (int i = 0; i < units; i++) {
        mask[i] = random.nextDouble() < share ? 0 : gain;
      }
    }
  }

  /** What a unit that is kept is multiplied by. */
  float gain() {
    return gain;
  }

  void apply(float[] units, SplittableRandom random) {
    if (masks.length > 0) {
      float[] mask = masks[random.nextInt(MASKS)];
      for (int i = 0; i < mask.length; i++) {
        units[i] *= mask[i];
      }
    }
  }
}
