package dev.earmark.internal.kernel;

/** Copies between number types. */
public final class Conversions {
  private static final VectorGate GATE = new VectorGate(30_000_000);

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
}
