package dev.earmark.kernel;

/** Copies between number types. */
public final class Conversions {
  private static final VectorGate GATE = new VectorGate(30_000_000);

  private Conversions() {}

  /** Copies floats to doubles, with the arguments of {@link System#arraycopy}. */
  public static void widen(float[] source, int from, double[] target, int at, int length) {
    int done = GATE.admits(length) ? VectorConversions.widen(source, from, target, at, length) : 0;
    for (int i = done; i < length; i++) {
      target[at + i] = source[from + i];
    }
  }
}
