package dev.earmark.internal.screen;

import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.screen.Exemplars.Table;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The field {@code reference} of a model file. */
public final class ReferenceJson {
  private ReferenceJson() {}

  /** Null for a reference that holds nothing. */
  public static @Nullable Map<String, Object> write(Reference reference) {
    Sound.Norms norms = reference.norms;
    Map<String, Object> fields =
        Json.object("bandwidth-hz", norms == null ? null : norms.bandwidthHz())
            .and("tone-db", norms == null ? null : norms.toneDb())
            .and(
                "only-recording",
                norms == null || norms.only() == Sound.Norms.SEVERAL ? null : norms.only());
    Yardstick stick = reference.yardstick;
    if (stick != null) {
      Map<String, Object> aspects = new LinkedHashMap<>();
      for (Table table : stick.exemplars().tables) {
        aspects.put(
            Suggestions.spelling(table.aspect()),
            Json.object("centres", table.centres())
                .and("deviations", table.deviations())
                .and("values", Base64.getEncoder().encodeToString(table.bytes())));
      }

      fields.putAll(
          Json.object("recordings", stick.keys())
              .and("minutes", stick.minutes().length == 0 ? null : stick.minutes())
              .and("frames", stick.frames())
              .and("chances", stick.chances())
              .and("medians", stick.medians())
              .and("deviations", stick.deviations())
              .and("aspects", aspects));
    }
    return fields.isEmpty() ? null : fields;
  }

  /** Reads what {@link #write} made, and refuses it by field if it is inconsistent. */
  public static Reference read(Json json) {
    json.allowOnly(
        "bandwidth-hz",
        "tone-db",
        "only-recording",
        "recordings",
        "minutes",
        "frames",
        "chances",
        "medians",
        "deviations",
        "aspects");
    Sound.Norms norms =
        json.has("bandwidth-hz")
            ? new Sound.Norms(
                json.get("bandwidth-hz").asDouble(),
                json.get("tone-db").asDouble(),
                json.has("only-recording")
                    ? json.get("only-recording").asLong()
                    : Sound.Norms.SEVERAL)
            : null;
    if (!json.has("aspects")) {
      return new Reference(norms, null);
    }
    int count = json.get("recordings").asList().size();
    Json aspects = json.get("aspects");
    if (count == 0 || aspects.keys().isEmpty()) {
      throw json.fault("has no recordings or no aspects; fit the model again");
    }
    String[] names = new String[Aspect.ALL.size()];
    List<Table> tables = new ArrayList<>();
    for (Aspect aspect : Aspect.ALL) {
      String name = Suggestions.spelling(aspect);
      names[aspect.index()] = name;
      if (aspects.has(name)) {
        tables.add(table(aspect, aspects.get(name), count));
      }
    }
    aspects.allowOnly(names);
    return new Reference(norms, yardstick(json, new Exemplars(tables, count)));
  }

  private static Yardstick yardstick(Json json, Exemplars exemplars) {
    long[] keys = new long[exemplars.count];
    int[] minutes = new int[json.has("minutes") ? keys.length : 0];
    int at = 0;
    for (Json key : json.get("recordings").asList()) {
      keys[at++] = key.asLong();
    }
    at = 0;
    for (Json minute :
        minutes.length == 0 ? List.<Json>of() : json.get("minutes").asList(keys.length)) {
      minutes[at++] = minute.asInt();
    }
    double[] deviations = json.get("deviations").asDoubles(Respect.ALL.size());
    for (double deviation : deviations) {
      positive(json.get("deviations"), deviation);
    }
    double[] chances = json.get("chances").asDoubles(deviations.length);
    for (double chance : chances) {
      positive(json.get("chances"), chance + Double.MIN_VALUE);
    }
    double frames = positive(json.get("frames"), json.get("frames").asDouble());
    return new Yardstick(
        exemplars,
        keys,
        minutes,
        frames,
        chances,
        json.get("medians").asDoubles(deviations.length),
        deviations);
  }

  private static Table table(Aspect aspect, Json json, int count) {
    json.allowOnly("centres", "deviations", "values");
    float[] centres = Maths.floats(json.get("centres").asDoubles());
    float[] deviations = Maths.floats(json.get("deviations").asDoubles(centres.length));
    for (float deviation : deviations) {
      positive(json.get("deviations"), deviation);
    }
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(json.get("values").asString());
    } catch (IllegalArgumentException e) {
      throw json.get("values").fault("is not Base64; fit the model again");
    }
    if (bytes.length == 0 || bytes.length != (long) count * centres.length) {
      throw json.get("values")
          .fault(
              "must hold %d values for each of %d passages; fit the model again",
              centres.length, count);
    }
    return Table.of(aspect, centres, deviations, bytes);
  }

  private static double positive(Json field, double value) {
    if (!(value > 0)) {
      throw field.fault("must be above 0; fit the model again");
    }
    return value;
  }
}
