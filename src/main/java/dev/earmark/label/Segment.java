package dev.earmark.label;

import dev.earmark.math.InputException;
import java.io.Serializable;

/**
 * A labelled stretch of a recording, in seconds, or of a matrix, in frames.
 *
 * @param end not before the start; equal to it for a point label
 * @param confidence from 0 to 1, or NaN where there is none, as in most label files
 */
public record Segment(double start, double end, String label, double confidence)
    implements Serializable {
  /** The label of a span whose true label is not known. */
  public static final String UNKNOWN = "?";

  public Segment {
    if (!(start >= 0 && end >= start && Double.isFinite(end))) {
      throw InputException.of(
          "a segment runs from %s to %s; it must start at 0 or later, and not end before it starts",
          start, end);
    }
    start += 0.0; // Turns -0 into 0.
    end += 0.0;
  }

  /** A segment with no confidence. */
  public Segment(double start, double end, String label) {
    this(start, end, label, Double.NaN);
  }

  public double duration() {
    return end - start;
  }

  public boolean isUnknown() {
    return label.equals(UNKNOWN);
  }

  public Segment withLabel(String other) {
    return new Segment(start, end, other, confidence);
  }

  public Segment withTimes(double otherStart, double otherEnd) {
    return new Segment(otherStart, otherEnd, label, confidence);
  }
}
