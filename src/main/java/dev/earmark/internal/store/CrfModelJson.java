package dev.earmark.internal.store;

import dev.earmark.feature.FrontEndOptions;
import dev.earmark.internal.feature.LiveFrontEnd;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.model.CrfFeatures;
import dev.earmark.model.CrfModel;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Provenance;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The fields of a model file of the kind "crf". */
final class CrfModelJson {
  private CrfModelJson() {}

  static Map<String, Object> write(CrfModel model) {
    LiveFrontEnd frontEnd = model.features().frontEnd();
    List<HmmModel> hmms = model.features().hmms();
    return Json.object("kind", "crf")
        .and("front-end", frontEnd == null ? null : frontEnd.base().options().values())
        .and("pitch", frontEnd == null ? null : frontEnd.hasPitch())
        .and(
            "level-memory",
            frontEnd == null || frontEnd.memorySeconds() == 0 ? null : frontEnd.memorySeconds())
        .and(
            "lowest-rate",
            frontEnd == null || frontEnd.lowestRateHz() == frontEnd.base().rateHz()
                ? null
                : frontEnd.lowestRateHz())
        .and("hmm-models", hmms.isEmpty() ? null : hmms.stream().map(HmmJson::write).toList())
        .and("background", model.background())
        .and("crf", CrfJson.write(model.crf()));
  }

  static CrfModel read(Json json, Provenance provenance) {
    json.allowOnly(
        "format",
        "kind",
        "front-end",
        "pitch",
        "level-memory",
        "lowest-rate",
        "hmm-models",
        "background",
        "crf",
        "provenance");
    LiveFrontEnd frontEnd = json.has("front-end") ? frontEnd(json) : null;
    List<HmmModel> hmms = new ArrayList<>();
    for (Json hmm : json.has("hmm-models") ? json.get("hmm-models").asList() : List.<Json>of()) {
      hmms.add(HmmJson.read(hmm, Provenance.NONE));
    }
    return new CrfModel(
        new CrfFeatures(frontEnd, hmms),
        CrfJson.read(json.get("crf")),
        json.has("background") ? json.get("background").asString() : null,
        provenance);
  }

  private static LiveFrontEnd frontEnd(Json json) {
    FrontEndOptions options = FrontEndJson.read(json.get("front-end")).options();
    return new LiveFrontEnd(
        options,
        json.get("pitch").asBoolean(),
        json.has("level-memory") ? json.get("level-memory").asDouble() : 0,
        json.has("lowest-rate") ? json.get("lowest-rate").asInt() : options.rateHz());
  }
}
