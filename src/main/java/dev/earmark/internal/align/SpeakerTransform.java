package dev.earmark.internal.align;

import dev.earmark.internal.kernel.FloatProducts;
import dev.earmark.internal.kernel.Rows;
import java.io.Serializable;
import java.util.Arrays;

/**
 * An affine map that brings one speaker's cepstra near the model's (fMLLR). The slopes share the
 * cepstra's matrix, so a few seconds of speech are enough to estimate it.
 *
 * @param rows for each cepstrum, a weight for each of them and then an offset
 */
public record SpeakerTransform(float[][] rows) implements Serializable {
  private static final int SIZE = PhoneFrontEnd.CEPSTRA;

  /** Changes nothing. */
  public static final SpeakerTransform NONE = new SpeakerTransform(new float[0][]);

  /** Maps padded columns of cepstra and slopes. */
  float[][] apply(float[][] columns, int frames) {
    if (rows.length == 0) {
      return columns;
    }
    float[][] mapped = Rows.floats(columns.length, frames);
    for (int c = 0; c < SIZE; c++) {
      Arrays.fill(mapped[c], rows[c][SIZE]);
    }
    for (int first = 0; first < columns.length; first += SIZE) {
      float[][] from = Arrays.copyOfRange(columns, first, first + SIZE);
      float[][] to = Arrays.copyOfRange(mapped, first, first + SIZE);
      FloatProducts.multiplyAdd(rows, from, to, SIZE, SIZE, frames);
    }
    return mapped;
  }
}
