package dev.earmark.cli;

import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.FrontEndOptions.Kind;
import dev.earmark.feature.Normalisation.Level;

/** The options that say how recordings become frames. */
final class FrontEndGroup {
  private static final FrontEndOptions USUAL = FrontEndOptions.defaults();

  private static final Bindings<FrontEndOptions> BINDINGS =
      new Bindings<FrontEndOptions>()
          .add(
              Option.choice("features", Kind.values(), "Cepstra, log mel energies, or each sample")
                  .withDefault(USUAL.kind()),
              FrontEndOptions::withKind)
          .add(
              Option.text(
                  "rate",
                  "HZ|native",
                  "The rate of the analysis (default: the lowest among the inputs, at most 16000)"),
              FrontEndGroup::withRate)
          .add(
              Option.choice(
                  "normalise",
                  Level.values(),
                  "Keep the loudness, standardise the signal, or also take c0 relative to its peak"),
              FrontEndOptions::withLevel)
          .add(
              Option.flag("subtract-mean", "Subtract the mean from the cepstra or bands"),
              FrontEndOptions::withSubtractMean)
          .add(
              Option.number(
                  "noise-floor", "DB", "Add a white floor this far below the signal's level"),
              FrontEndOptions::withFloorDb)
          .add(
              Option.number("window", "MS", "The length of a frame").withDefault(USUAL.windowMs()),
              FrontEndOptions::withWindowMs)
          .add(
              Option.number("hop", "MS", "The time between frames").withDefault(USUAL.hopMs()),
              FrontEndOptions::withHopMs)
          .add(
              Option.integer("bands", "Mel bands").withDefault(USUAL.bands().count()),
              FrontEndOptions::withBandCount)
          .add(
              Option.number("low-frequency", "HZ", "The bottom of the first band")
                  .withDefault(USUAL.bands().lowHz()),
              FrontEndOptions::withLowHz)
          .add(
              Option.number(
                  "high-frequency",
                  "HZ",
                  "The top of the last band; 0 or less counts down from half the rate"),
              FrontEndOptions::withHighHz)
          .add(
              Option.number("warp", "X", "The vocal-tract length factor, as Kaldi's --vtln-warp")
                  .withDefault(USUAL.bands().warp()),
              FrontEndOptions::withWarp)
          .add(
              Option.integer("cepstra", "MFCCs to keep, counting c0").withDefault(USUAL.cepstra()),
              FrontEndOptions::withCepstra)
          .add(
              Option.integer("deltas", "Orders of deltas, 0 to 2 (default: 2 for mfcc, else 0)"),
              FrontEndOptions::withDeltas);

  static final OptionGroup GROUP = OptionGroup.of("Front end", BINDINGS);

  private FrontEndGroup() {}

  static FrontEndOptions read(Arguments arguments) {
    return BINDINGS.read(arguments, USUAL);
  }

  private static FrontEndOptions withRate(FrontEndOptions options, String rate) {
    return rate.strip().equalsIgnoreCase("native")
        ? options.withNativeRate()
        : options.withRateHz(Option.readInteger(rate));
  }
}
