package dev.earmark.label;

/** What the times in a label file count. */
public enum LabelUnit {
  /** Whatever the format says. */
  AUTO,
  /** Seconds, or the frames of a matrix. */
  SECONDS,
  MILLISECONDS,
  /** Samples at the recording's own rate, as in TIMIT. */
  SAMPLES,
  /** HTK's 100 ns. */
  HTK
}
