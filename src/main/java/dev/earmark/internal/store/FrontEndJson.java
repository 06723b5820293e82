package dev.earmark.internal.store;

import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.FrontEndOptions.Kind;
import dev.earmark.feature.MelBands;
import dev.earmark.feature.Normalisation;
import dev.earmark.feature.Normalisation.Level;
import dev.earmark.internal.io.Json;
import dev.earmark.math.InputException;
import java.util.function.Supplier;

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
    Kind kind = json.get("features").asEnum(Kind.class);
    Level level = json.get("normalise").asEnum(Level.class);
    int rateHz = json.get("rate").asInt();
    double span =
        json.has("level-span") ? json.get("level-span").asDouble() : Double.POSITIVE_INFINITY;
    if (kind == Kind.RAW) {
      return checked(
          json,
          () ->
              FrontEndOptions.defaults()
                  .withKind(kind)
                  .withRateHz(rateHz)
                  .withNormalisation(new Normalisation(level, false, 0, span)));
    }
    boolean subtractMean = json.get("subtract-mean").asBoolean();
    double floorDb = json.get("noise-floor").asDouble();
    double windowMs = json.get("window").asDouble();
    double hopMs = json.get("hop").asDouble();
    int bands = json.get("bands").asInt();
    double lowHz = json.get("low-frequency").asDouble();
    double highHz = json.get("high-frequency").asDouble();
    double warp = json.get("warp").asDouble();
    int cepstra = json.get("cepstra").asInt();
    int deltas = json.get("deltas").asInt();
    return checked(
        json,
        () ->
            FrontEndOptions.defaults()
                .withKind(kind)
                .withRateHz(rateHz)
                .withFraming(windowMs, hopMs)
                .withBands(new MelBands(bands, lowHz, highHz, warp))
                .withCepstra(cepstra)
                .withDeltas(deltas)
                .withNormalisation(new Normalisation(level, subtractMean, floorDb, span)));
  }

  private static FrontEnd checked(Json json, Supplier<FrontEndOptions> options) {
    try {
      return new FrontEnd(options.get());
    } catch (InputException e) {
      throw json.fault("is not valid: %s", String.valueOf(e.getMessage()));
    }
  }
}
