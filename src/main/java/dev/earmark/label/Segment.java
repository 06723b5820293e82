package dev.earmark.label;

import dev.earmark.internal.label.TierNames;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.Comparator;

/**
 * A labelled stretch of a recording, in seconds, or of a matrix, in frames.
 *
 * @param end not before the start; equal to it for a point label
 * @param confidence from 0 to 1, or NaN where there is none, as in most label files
 * @param tier such as {@link #WORDS}, or empty where a result has only one tier
 * @param text what a subtitle shows: the label, or an aligned word as its transcript spells and
 *     punctuates it. Where several words were written as one, such as 1999, the later ones have
 *     none
 */
public record Segment(
    double start, double end, String label, double confidence, String tier, String text)
    implements Serializable {
  /** The label of a span whose true label is not known. */
  public static final String UNKNOWN = "?";

  /** The tier of an alignment's words. */
  public static final String WORDS = "words";

  /** The tier of an alignment's phones. */
  public static final String PHONES = "phones";

  /** Orders by start, and the longer first. */
  public static final Comparator<Segment> BY_TIME =
      (a, b) ->
          a.start != b.start ? Double.compare(a.start, b.start) : Double.compare(b.end, a.end);

  public Segment {
    if (!(start >= 0 && end >= start && Double.isFinite(end))) {
      throw InputException.of(
          "a segment runs from %s to %s; it must start at 0 or later, and not end before it starts",
          start, end);
    }
    start += 0.0; // Turns -0 into 0.
    end += 0.0;
  }

  /** A segment with no tier. */
  public Segment(double start, double end, String label, double confidence) {
    this(start, end, label, confidence, "", label);
  }

  /** A segment with no tier and no confidence. */
  public Segment(double start, double end, String label) {
    this(start, end, label, Double.NaN);
  }

  /** The name of a tier where a recording has several speakers, such as {@code anna - words}. */
  public static String tier(String speaker, String kind) {
    return TierNames.of(speaker, kind);
  }

  public double duration() {
    return end - start;
  }

  public boolean isUnknown() {
    return label.equals(UNKNOWN);
  }

  public Segment withLabel(String other) {
    return new Segment(start, end, other, confidence, tier, text.equals(label) ? other : text);
  }

  public Segment withTimes(double otherStart, double otherEnd) {
    return new Segment(otherStart, otherEnd, label, confidence, tier, text);
  }

  public Segment withTier(String other) {
    return new Segment(start, end, label, confidence, other, text);
  }

  public Segment withText(String other) {
    return new Segment(start, end, label, confidence, tier, other);
  }
}
