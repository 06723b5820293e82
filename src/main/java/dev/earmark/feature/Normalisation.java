package dev.earmark.feature;

import dev.earmark.math.InputException;
import java.io.Serializable;

/**
 * What is taken out of a recording's frames. Digital silence counts in none of the statistics of
 * mel features, so padding does not shift them.
 *
 * @param subtractMean whether each cepstrum or band loses its mean over the span; with {@link
 *     Level#PEAK}, c0 keeps to its peak
 * @param floorDb white noise this far below the signal's level is added to the mel bands, so that
 *     digital silence and the last bits of a sample look alike; unused with {@link Level#NONE}
 * @param spanSeconds how much of the sound around a frame its level, peak and mean are taken from;
 *     infinite for all of the recording
 */
public record Normalisation(Level level, boolean subtractMean, double floorDb, double spanSeconds)
    implements Serializable {

  /** How loudness is made not to matter. */
  public enum Level {
    /** It matters. Samples keep the scale of 16-bit integers, as in Kaldi. */
    NONE,
    /** The signal loses its mean and is divided by its standard deviation. */
    SIGNAL,
    /** As {@link #SIGNAL}, and then c0, or the mean of the bands, is relative to its peak. */
    PEAK
  }

  private static final double USUAL_SPAN_SECONDS = 4;

  public Normalisation {
    InputException.require(
        spanSeconds == Double.POSITIVE_INFINITY || (spanSeconds >= 1 && spanSeconds <= 60),
        "the span of the level must be from 1 to 60 s, got %s",
        spanSeconds);
    InputException.require(
        floorDb >= 0 && floorDb <= 200, "the floor must be from 0 to 200 dB, got %s", floorDb);
  }

  /** With the usual span of a few seconds. */
  public Normalisation(Level level, boolean subtractMean, double floorDb) {
    this(level, subtractMean, floorDb, USUAL_SPAN_SECONDS);
  }

  /** Whether a frame depends only on the sound near it. */
  public boolean isLocal() {
    return Double.isFinite(spanSeconds);
  }

  /** The signal is standardised, over a floor 60 dB down. */
  public static Normalisation defaults() {
    return new Normalisation(Level.SIGNAL, false, 60);
  }

  public Normalisation withLevel(Level other) {
    return new Normalisation(other, subtractMean, floorDb, spanSeconds);
  }

  public Normalisation withSubtractMean(boolean subtract) {
    return new Normalisation(level, subtract, floorDb, spanSeconds);
  }

  public Normalisation withFloorDb(double decibels) {
    return new Normalisation(level, subtractMean, decibels, spanSeconds);
  }
}
