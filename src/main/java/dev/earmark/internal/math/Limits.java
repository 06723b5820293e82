package dev.earmark.internal.math;

import dev.earmark.math.InputException;

/** The sizes past which input is refused. */
public final class Limits {
  public static final int STATES = 1024;
  public static final int COMPONENTS = 1024;
  public static final int DIMENSIONS = 4096;

  /** The dimensions of a model with full or tied covariances. */
  public static final int FULL_DIMENSIONS = 512;

  public static final int LABELS = 4096;
  public static final int RATE_HZ = 768_000;
  public static final int CHANNELS = 256;

  /** The numbers in one model. Its file stays under {@link #MODEL_FILE_BYTES}. */
  public static final long PARAMETERS = 20_000_000;

  public static final long MODEL_FILE_BYTES = 1L << 30;

  /** Label files, lists and config files. */
  public static final long TEXT_FILE_BYTES = 256L << 20;

  /** The size of a value in a frame matrix. Squares of these, summed, are still finite. */
  public static final double MAGNITUDE = 1e100;

  private Limits() {}

  /** Returns the value, or refuses it by name when it lies outside {@code min..max}. */
  public static int within(String name, int value, int min, int max) {
    if (value < min || value > max) {
      throw InputException.of("%s must be from %d to %d, got %d", name, min, max, value);
    }
    return value;
  }

  /** The same for a number with a fraction. NaN is refused. */
  public static double within(String name, double value, double min, double max) {
    InputException.require(
        value >= min && value <= max, "%s must be from %s to %s, got %s", name, min, max, value);
    return value;
  }
}
