package dev.earmark.cli;

import dev.earmark.label.SegmentControls;

/** The options that shape a tagger's segments. */
final class ControlOptions {
  static final Option<Double> SENSITIVITY =
      Option.number(
              "sensitivity",
              "P",
              "Between 0 and 1; higher makes a CRF find more and give the background less")
          .withDefault(SegmentControls.NONE.sensitivity());
  private static final Option<Double> MIN_GAP =
      Option.number("min-gap", "SECONDS", "Join two segments of one label across a shorter gap");
  private static final Option<Double> MIN_SEGMENT =
      Option.number("min-segment", "SECONDS", "Drop shorter segments");
  private static final Option<Double> PAD =
      Option.number("pad", "SECONDS", "Widen each segment by this at both ends");
  private static final Option<Double> MAX_LENGTH =
      Option.number("max-length", "SECONDS", "Cut longer segments into equal parts");
  static final OptionGroup GROUP =
      OptionGroup.of("Shaping segments", SENSITIVITY, MIN_GAP, MIN_SEGMENT, PAD, MAX_LENGTH);

  private ControlOptions() {}

  static SegmentControls read(Arguments arguments) {
    SegmentControls controls =
        arguments.apply(SegmentControls.NONE, SENSITIVITY, SegmentControls::withSensitivity);
    controls = arguments.apply(controls, MIN_GAP, SegmentControls::withMinGap);
    controls = arguments.apply(controls, MIN_SEGMENT, SegmentControls::withMinSegment);
    controls = arguments.apply(controls, PAD, SegmentControls::withPadding);
    return arguments.apply(controls, MAX_LENGTH, SegmentControls::withMaxLength);
  }
}
