package dev.earmark.cli;

import dev.earmark.label.SegmentControls;
import dev.earmark.model.Model;

/** The options that shape a model's segments. */
final class ControlOptions {
  static final Option<Double> SENSITIVITY =
      Option.number(
              "sensitivity",
              "P",
              "Between 0 and 1; higher makes a CRF find more and give the background less")
          .withDefault(SegmentControls.NONE.sensitivity());
  static final Option<Double> SWITCH_COST =
      Option.number(
          "switch-cost",
          "X",
          "The log-likelihood that a pause or a word must gain; raise it if words are inserted"
              + " (default: by the words' length)");

  private static final Bindings<SegmentControls> BINDINGS =
      new Bindings<SegmentControls>()
          .add(SENSITIVITY, SegmentControls::withSensitivity)
          .add(
              Option.number(
                  "min-gap", "SECONDS", "Join two segments of one label across a shorter gap"),
              SegmentControls::withMinGap)
          .add(
              Option.number("min-segment", "SECONDS", "Drop shorter segments"),
              SegmentControls::withMinSegment)
          .add(
              Option.number("pad", "SECONDS", "Widen each segment by this at both ends"),
              SegmentControls::withPadding)
          .add(
              Option.number("max-length", "SECONDS", "Cut longer segments into equal parts"),
              SegmentControls::withMaxLength);

  static final OptionGroup GROUP = OptionGroup.of("Shaping segments", BINDINGS, SWITCH_COST);

  private ControlOptions() {}

  /** The model with the controls that the user gave. */
  static Model apply(Arguments arguments, Model model) {
    Model shaped = model.withControls(BINDINGS.read(arguments, SegmentControls.NONE));
    return arguments.find(SWITCH_COST).map(shaped::withSwitchCost).orElse(shaped);
  }
}
