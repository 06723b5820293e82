package dev.earmark.internal.align;

import dev.earmark.internal.kernel.BestProducts;
import dev.earmark.internal.kernel.FloatLogs;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.math.Frames;
import java.util.Arrays;

/** A run of cepstra as the mixtures see them: adapted to the speaker, with two orders of slopes. */
final class Observations {
  static final int ORDERS = 3;
  static final int DIMENSIONS = ORDERS * PhoneFrontEnd.CEPSTRA;

  /** A log density is linear in 1, the values and their squares. */
  static final int TERMS = 1 + 2 * DIMENSIONS;

  /** Frames are scored this many at a time, across the lanes of the vectors. */
  static final int BLOCK = BestProducts.BLOCK;

  private static final int SLOPE_REACH = 2;

  /** A steady sound changes about this much by chance. */
  private static final float STEADY_CHANGE = 4;

  final int frames;

  /** As {@code [dimension][frame]}, before the speaker's transform. */
  private final float[][] unadapted = new float[DIMENSIONS][];

  /** For each block, term after term for its frames. */
  private final float[][] terms;

  private final float[] changes;

  Observations(Frames cepstra, SpeakerTransform transform) {
    frames = cepstra.count();
    int size = PhoneFrontEnd.CEPSTRA;
    double[] column = new double[frames];
    for (int c = 0; c < size; c++) {
      cepstra.copyColumn(c, 0, frames, column, 0);
      unadapted[c] = padded(column);
      unadapted[size + c] = slopes(unadapted[c]);
      unadapted[2 * size + c] = slopes(unadapted[size + c]);
    }
    float[][] adapted = transform.apply(unadapted, frames);
    terms = new float[(frames + BLOCK - 1) / BLOCK][];
    Arrays.setAll(terms, block -> terms(adapted, block * BLOCK));
    changes = changes();
  }

  private static float[] padded(double[] column) {
    float[] padded = new float[Rows.paddedFloats(column.length)];
    for (int t = 0; t < column.length; t++) {
      padded[t] = (float) column[t];
    }
    return padded;
  }

  /** The least-squares slope around each frame. */
  private float[] slopes(float[] values) {
    int reach = SLOPE_REACH;
    float[] slopes = new float[values.length];
    float scale = 3f / (reach * (reach + 1) * (2 * reach + 1));
    for (int away = 1; away <= reach; away++) {
      for (int t = 0; t < frames; t++) {
        float rise = values[Math.min(t + away, frames - 1)] - values[Math.max(t - away, 0)];
        slopes[t] += scale * away * rise;
      }
    }
    return slopes;
  }

  private static float[] terms(float[][] adapted, int from) {
    float[] terms = new float[TERMS * BLOCK];
    Arrays.fill(terms, 0, BLOCK, 1);
    for (int d = 0; d < DIMENSIONS; d++) {
      System.arraycopy(adapted[d], from, terms, (1 + d) * BLOCK, BLOCK);
    }
    for (int at = BLOCK; at < (1 + DIMENSIONS) * BLOCK; at++) {
      terms[at + DIMENSIONS * BLOCK] = terms[at] * terms[at];
    }
    return terms;
  }

  /** The log squared step between the frames to each side of a border, and the next ones out. */
  private float[] changes() {
    float[] changes = new float[frames + 1];
    for (int c = 0; c < PhoneFrontEnd.CEPSTRA; c++) {
      float[] values = unadapted[c];
      for (int t = 1; t < frames; t++) {
        float wide = values[Math.min(t + 1, frames - 1)] - values[Math.max(t - 2, 0)];
        float step = (2 * (values[t] - values[t - 1]) + wide) / 3;
        changes[t] += step * step;
      }
    }
    FloatLogs.log(changes, frames + 1, 1, STEADY_CHANGE, STEADY_CHANGE);
    return changes;
  }

  /** The log of how much the spectrum changes on the way into a frame. About 0 on average. */
  double change(int frame) {
    return 0.5 * changes[frame] - 1.5;
  }

  /** A frame's level, in natural logs of power. */
  double level(int frame) {
    return unadapted[0][frame];
  }

  float[] terms(int block) {
    return terms[block];
  }

  /** Copies one frame's values. */
  void adapted(int frame, float[] values) {
    float[] block = terms[frame / BLOCK];
    for (int d = 0; d < DIMENSIONS; d++) {
      values[d] = block[(1 + d) * BLOCK + frame % BLOCK];
    }
  }

  /** Copies one order of a frame's values, from its first dimension, without the transform. */
  void unadapted(int frame, int first, float[] values) {
    for (int c = 0; c < PhoneFrontEnd.CEPSTRA; c++) {
      values[c] = unadapted[first + c][frame];
    }
  }
}
