package dev.earmark.cli;

import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.FrontEndOptions.Kind;
import dev.earmark.feature.MelBands;
import dev.earmark.feature.Normalisation;
import dev.earmark.feature.Normalisation.Level;

/** The options that say how recordings become frames. */
final class FrontEndGroup {
  private static final FrontEndOptions USUAL = FrontEndOptions.defaults();

  static final Option<Kind> FEATURES =
      Option.choice("features", Kind.values(), "Cepstra, log mel energies, or each sample")
          .withDefault(USUAL.kind());
  static final Option<Integer> RATE =
      Option.of(
          "rate",
          "HZ",
          "The rate of the analysis (default: the lowest among the inputs, at most 16000)",
          Option::readInteger);
  private static final Option<Level> NORMALISE =
      Option.choice(
          "normalise",
          Level.values(),
          "Keep the loudness, standardise the signal, or also take c0 relative to its peak");
  private static final Option<Boolean> SUBTRACT_MEAN =
      Option.flag("subtract-mean", "Subtract each recording's mean from its cepstra or bands");
  private static final Option<Double> NOISE_FLOOR =
      Option.number("noise-floor", "DB", "Add a white floor this far below the signal's level");
  private static final Option<Double> WINDOW =
      Option.number("window", "MS", "The length of a frame").withDefault(USUAL.windowMs());
  private static final Option<Double> HOP =
      Option.number("hop", "MS", "The time between frames").withDefault(USUAL.hopMs());
  private static final Option<Integer> BANDS =
      Option.integer("bands", "Mel bands").withDefault(USUAL.bands().count());
  private static final Option<Double> LOW_FREQUENCY =
      Option.number("low-frequency", "HZ", "The bottom of the first band")
          .withDefault(USUAL.bands().lowHz());
  private static final Option<Double> HIGH_FREQUENCY =
      Option.number(
          "high-frequency",
          "HZ",
          "The top of the last band; 0 or less counts down from half the rate");
  private static final Option<Double> WARP =
      Option.number("warp", "X", "The vocal-tract length factor, as Kaldi's --vtln-warp")
          .withDefault(USUAL.bands().warp());
  private static final Option<Integer> CEPSTRA =
      Option.integer("cepstra", "MFCCs to keep, counting c0").withDefault(USUAL.cepstra());
  private static final Option<Integer> DELTAS =
      Option.integer("deltas", "Orders of deltas, 0 to 2 (default: 2 for mfcc, else 0)");

  static final OptionGroup GROUP =
      OptionGroup.of(
          "Front end",
          FEATURES,
          RATE,
          NORMALISE,
          SUBTRACT_MEAN,
          NOISE_FLOOR,
          WINDOW,
          HOP,
          BANDS,
          LOW_FREQUENCY,
          HIGH_FREQUENCY,
          WARP,
          CEPSTRA,
          DELTAS);

  private FrontEndGroup() {}

  /** Whether the user set any of these options. */
  static boolean isGiven(Arguments arguments) {
    return GROUP.options().stream().anyMatch(arguments::has);
  }

  /** A command's own defaults, changed by what the user gave. */
  static FrontEndOptions read(Arguments arguments, FrontEndOptions defaults) {
    FrontEndOptions options = arguments.apply(defaults, FEATURES, FrontEndOptions::withKind);
    options = arguments.apply(options, RATE, FrontEndOptions::withRateHz);
    options = arguments.apply(options, CEPSTRA, FrontEndOptions::withCepstra);
    options = arguments.apply(options, DELTAS, FrontEndOptions::withDeltas);

    Normalisation normalisation = options.normalisation();
    normalisation = arguments.apply(normalisation, NORMALISE, Normalisation::withLevel);
    normalisation = arguments.apply(normalisation, SUBTRACT_MEAN, Normalisation::withSubtractMean);
    normalisation = arguments.apply(normalisation, NOISE_FLOOR, Normalisation::withFloorDb);

    MelBands bands = options.bands();
    return options
        .withNormalisation(normalisation)
        .withFraming(
            arguments.find(WINDOW).orElse(options.windowMs()),
            arguments.find(HOP).orElse(options.hopMs()))
        .withBands(
            new MelBands(
                arguments.find(BANDS).orElse(bands.count()),
                arguments.find(LOW_FREQUENCY).orElse(bands.lowHz()),
                arguments.find(HIGH_FREQUENCY).orElse(bands.highHz()),
                arguments.find(WARP).orElse(bands.warp())));
  }
}
