package dev.earmark.label;

import dev.earmark.math.InputException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How to shape a tagger's segments. Times are in seconds, or in frames for a matrix. They act in
 * this order, on every label but the background.
 *
 * @param sensitivity from 0 to 1: above 0.5 a CRF gives the background less readily
 * @param minGap background shorter than this between two segments of one label joins them
 * @param minSegment a shorter segment becomes background; with no background, it joins a neighbour
 * @param padding segments grow by this at both ends, up to the middle of the gap between two
 * @param maxLength a longer segment is cut into equal parts
 */
public record SegmentControls(
    double sensitivity, double minGap, double minSegment, double padding, double maxLength)
    implements Serializable {
  /** Leaves the segments as the model gives them. */
  public static final SegmentControls NONE =
      new SegmentControls(0.5, 0, 0, 0, Double.POSITIVE_INFINITY);

  /** Refuses values out of range. */
  public SegmentControls {
    InputException.require(
        sensitivity > 0 && sensitivity < 1,
        "sensitivity must be above 0 and below 1, got %s; 0.5 is neutral",
        sensitivity);
    requireTime("min-gap", minGap);
    requireTime("min-segment", minSegment);
    requireTime("pad", padding);
    InputException.require(
        maxLength >= Math.max(0.01, minSegment),
        "max-length must be at least 0.01 and at least min-segment, got %s",
        maxLength);
  }

  private static void requireTime(String name, double time) {
    InputException.require(
        time >= 0 && time <= 1e9, "%s must be from 0 to 1e9, got %s", name, time);
  }

  public SegmentControls withSensitivity(double value) {
    return new SegmentControls(value, minGap, minSegment, padding, maxLength);
  }

  public SegmentControls withMinGap(double time) {
    return new SegmentControls(sensitivity, time, minSegment, padding, maxLength);
  }

  public SegmentControls withMinSegment(double time) {
    return new SegmentControls(sensitivity, minGap, time, padding, maxLength);
  }

  public SegmentControls withPadding(double time) {
    return new SegmentControls(sensitivity, minGap, minSegment, time, maxLength);
  }

  public SegmentControls withMaxLength(double time) {
    return new SegmentControls(sensitivity, minGap, minSegment, padding, time);
  }

  /** Refuses what cannot act on a model with this background label, or with none. */
  public void requireFor(@Nullable String background) {
    InputException.require(
        background != null || (sensitivity == 0.5 && minGap == 0 && padding == 0),
        "`sensitivity`, `min-gap` and `pad` need a background label, which this model lacks;"
            + " leave them out, or fit it with `background` LABEL");
  }

  /** What the sensitivity takes from the background's score at each frame: its log odds. */
  public double backgroundPenalty() {
    return Math.log(sensitivity / (1 - sensitivity));
  }
}
