package dev.earmark.internal.store;

import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.FrontEndOptions.Kind;
import dev.earmark.feature.MelBands;
import dev.earmark.feature.Normalisation;
import dev.earmark.feature.Normalisation.Level;
import dev.earmark.internal.io.Json;
import dev.earmark.math.InputException;

/** A front end within a model file. The keys are the names of its options. */
final class FrontEndJson {
  private FrontEndJson() {}

  /** Reads {@link FrontEndOptions#values}. No field has a default, since one might change. */
  static FrontEnd read(Json json) {
    json.allowOnly(
        "features",
        "rate",
        "normalise",
        "level-span",
        "subtract-mean",
        "noise-floor",
        "window",
        "hop",
        "bands",
        "low-frequency",
        "high-frequency",
        "warp",
        "cepstra",
        "deltas");
    try {
      return new FrontEnd(options(json));
    } catch (InputException fault) {
      throw json.invalid(fault);
    }
  }

  private static FrontEndOptions options(Json json) {
    Kind kind = json.get("features").asEnum(Kind.class);
    Level level = json.get("normalise").asEnum(Level.class);
    double span =
        json.has("level-span") ? json.get("level-span").asDouble() : Double.POSITIVE_INFINITY;
    FrontEndOptions options =
        FrontEndOptions.defaults().withKind(kind).withRateHz(json.get("rate").asInt());
    if (kind == Kind.RAW) {
      return options.withNormalisation(new Normalisation(level, false, 0, span));
    }
    boolean subtractMean = json.get("subtract-mean").asBoolean();
    double floorDb = json.get("noise-floor").asDouble();
    return options
        .withFraming(json.get("window").asDouble(), json.get("hop").asDouble())
        .withBands(
            new MelBands(
                json.get("bands").asInt(),
                json.get("low-frequency").asDouble(),
                json.get("high-frequency").asDouble(),
                json.get("warp").asDouble()))
        .withCepstra(json.get("cepstra").asInt())
        .withDeltas(json.get("deltas").asInt())
        .withNormalisation(new Normalisation(level, subtractMean, floorDb, span));
  }
}
