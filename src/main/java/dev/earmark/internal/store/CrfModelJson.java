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
    Json.Fields fields = Json.object("kind", "crf");
    LiveFrontEnd frontEnd = model.features().frontEnd();
    if (frontEnd != null) {
      int lowestHz = frontEnd.lowestRateHz();
      fields
          .and("front-end", frontEnd.base().options().values())
          .and("pitch", frontEnd.hasPitch())
          .and("level-memory", frontEnd.memorySeconds() == 0 ? null : frontEnd.memorySeconds())
          .and("lowest-rate", lowestHz == frontEnd.base().rateHz() ? null : lowestHz);
    }
    List<HmmModel> hmms = model.features().hmms();
    return fields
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
    for (Json hmm : json.get("hmm-models", List.of()).asList()) {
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
        json.get("level-memory", 0).asDouble(),
        json.get("lowest-rate", options.rateHz()).asInt());
  }
}
