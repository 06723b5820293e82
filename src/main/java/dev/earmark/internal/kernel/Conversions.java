package dev.earmark.internal.kernel;

/** Copies between number types. */
public final class Conversions {
  private static final VectorGate GATE = new VectorGate(60_000_000, VectorGate.Job.LARGE_FIT);

  private static final VectorGate SHORTS = new VectorGate(100_000_000, VectorGate.Job.LARGE);

  private Conversions() {}

  /** Copies floats, less {@code origin}, to doubles, as {@link System#arraycopy} would. */
  public static void widen(
      float[] source, int from, double[] target, int at, int length, double origin) {
    int done =
        GATE.admits(length) ? VectorConversions.widen(source, from, target, at, length, origin) : 0;
    for (int i = done; i < length; i++) {
      target[at + i] = source[from + i] - origin;
    }
  }

  /** Copies the first shorts of an array, times a factor, to floats. */
  public static void scale(short[] source, int count, float factor, float[] target, int at) {
    int done =
        SHORTS.admits(count) ? VectorConversions.scale(source, count, factor, target, at) : 0;
    for (int i = done; i < count; i++) {
      target[at + i] = source[i] * factor;
    }
  }
}
