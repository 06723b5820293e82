package dev.earmark.internal.kernel;

/**
 * Natural logarithms of floats, good to 3e-7 plus the rounding of the result. A value is m 2^e with
 * m between the roots of 1/2 and 2, and log m = 2 atanh((m - 1) / (m + 1)) is a short series.
 */
public final class FloatLogs {
  static final int ROOT_HALF_BITS = 0x3f3504f3;
  static final int EXPONENT_BITS = 0xff800000;

  /** The log of 2, for an exponent that still stands 23 bits up. */
  static final float LOG_STEP = 0.6931472f / (1 << 23);

  private static final VectorGate GATE = new VectorGate(60_000_000, VectorGate.Job.REHEARSAL);

  private FloatLogs() {}

  /**
   * Replaces each x in a row by {@code log(max(x * scale + offset, least))}. The least value must
   * be a positive, normal float.
   */
  public static void log(float[] row, int count, float scale, float offset, float least) {
    int leastBits = Float.floatToRawIntBits(least);
    plain(
        row,
        GATE.admits(count) ? VectorFloatLogs.log(row, count, scale, offset, leastBits) : 0,
        count,
        scale,
        offset,
        leastBits);
  }

  static void plain(float[] row, int from, int count, float scale, float offset, int leastBits) {
    for (int i = from; i < count; i++) {
      int bits = Math.max(Float.floatToRawIntBits(row[i] * scale + offset), leastBits);
      int exponent = (bits - ROOT_HALF_BITS) & EXPONENT_BITS;
      float mantissa = Float.intBitsToFloat(bits - exponent);
      float ratio = (mantissa - 1) / (mantissa + 1);
      float square = ratio * ratio;
      float series = ((square * (2f / 7) + 2f / 5) * square + 2f / 3) * square + 2;
      row[i] = (float) exponent * LOG_STEP + series * ratio;
    }
  }
}
