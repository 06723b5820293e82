package dev.earmark.internal.store;

import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.FrontEndOptions.Kind;
import dev.earmark.feature.MelBands;
import dev.earmark.feature.Normalisation;
import dev.earmark.feature.Normalisation.Level;
import dev.earmark.internal.io.Json;
import dev.earmark.math.InputException;
import java.util.Map;
import java.util.function.Supplier;

/** A front end within a model file. The keys are the names of its options. */
public final class FrontEndJson {
  private FrontEndJson() {}

  /** The object to hand to {@link Json#write}. */
  public static Map<String, Object> write(FrontEnd frontEnd) {
    FrontEndOptions options = frontEnd.options();
    Normalisation normalisation = options.normalisation();
    Map<String, Object> fields = Json.object("features", options.kind(), "rate", options.rateHz());
    fields.put("normalise", normalisation.level());
    if (options.kind() != Kind.RAW) {
      fields.put("subtract-mean", normalisation.subtractMean());
      fields.put("noise-floor", normalisation.floorDb());
      fields.put("window", options.windowMs());
      fields.put("hop", options.hopMs());
      fields.put("bands", options.bands().count());
      fields.put("low-frequency", options.bands().lowHz());
      fields.put("high-frequency", options.bands().highHz());
      fields.put("warp", options.bands().warp());
      fields.put("cepstra", options.cepstra());
      fields.put("deltas", options.deltas());
    }
    return fields;
  }

  /** Reads what {@link #write} gave. No field has a default, since one might change. */
  public static FrontEnd read(Json json) {
    json.allowOnly(
        "features",
        "rate",
        "normalise",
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
    if (kind == Kind.RAW) {
      FrontEndOptions raw = FrontEndOptions.defaults().withKind(kind);
      Normalisation normalisation = raw.normalisation().withLevel(level);
      return checked(json, () -> raw.withRateHz(rateHz).withNormalisation(normalisation));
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
        () -> {
          var mel = new MelBands(bands, lowHz, highHz, warp);
          var normalisation = new Normalisation(level, subtractMean, floorDb);
          return new FrontEndOptions(
              kind, rateHz, windowMs, hopMs, mel, cepstra, deltas, normalisation);
        });
  }

  private static FrontEnd checked(Json json, Supplier<FrontEndOptions> options) {
    try {
      return new FrontEnd(options.get());
    } catch (InputException e) {
      throw json.fault("is not valid: %s", String.valueOf(e.getMessage()));
    }
  }
}
