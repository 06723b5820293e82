package dev.earmark.internal.store;

import dev.earmark.internal.corpus.Folders;
import dev.earmark.internal.io.AtomicFile;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.OutputKind;
import dev.earmark.internal.io.Outputs;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.model.CrfModel;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Model;
import dev.earmark.model.Provenance;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads and writes model files: JSON, with a format version and a kind. */
public final class ModelFiles {
  private static final int FORMAT = 2;

  private static final OutputKind KIND =
      OutputKind.starting("a model", "(?=.*\"format\"\\s*:)(?=.*\"kind\"\\s*:)[^\\[]*?\\{");

  private ModelFiles() {}

  /** Reads a model of any kind. A cut, inconsistent or newer file is refused by its field. */
  public static Model read(Source source) {
    Json json = Json.read(source);
    Json format = json.get("format");
    if (format.asLong() < 1 || format.asLong() > FORMAT) {
      throw format.fault(
          "is %d, but this Earmark reads formats 1 to %d; %s",
          format.asLong(), FORMAT, format.asLong() > FORMAT ? "upgrade Earmark" : "correct it");
    }
    try {
      Provenance provenance =
          json.has("provenance") ? provenance(json.get("provenance")) : Provenance.NONE;
      return ModelKind.named(json.get("kind")).reader().apply(json, provenance);
    } catch (InputException fault) {
      throw fault.in(source.name());
    }
  }

  /** Reads a model that must hold HMMs. */
  public static HmmModel readHmms(Source source) {
    if (read(source) instanceof HmmModel model) {
      return model;
    }
    throw InputException.of(
        "%s: this holds no GMM-HMM of the kind needed; give a model made by fit", source.name());
  }

  /** Reads a model that must hold a CRF. */
  public static CrfModel readCrf(Source source) {
    if (read(source) instanceof CrfModel model) {
      return model;
    }
    throw InputException.of("%s: this holds no CRF; give a model made by fit-crf", source.name());
  }

  /** Writes a model. An earlier file stays whole until the new one is complete. */
  public static void write(Model model, Path path) {
    try (Outputs outputs = new Outputs(List::of)) {
      claim(outputs, path);
      write(model, outputs.open(path));
      outputs.commit();
    }
  }

  /** Writes a model into a file that has been claimed. */
  public static void write(Model model, AtomicFile file) {
    file.fillText(out -> Json.write(toJson(model), out));
  }

  /** Reserves a path for a model. */
  public static void claim(Outputs outputs, Path path) {
    outputs.claim(path, KIND);
    InputException.require(
        !isForeignName(path), "%s: a model is JSON; end its name in .json", path);
  }

  /** The contents of a model's file, as {@link Json#write} takes them. */
  public static Map<String, Object> toJson(Model model) {
    Map<String, Object> fields = Json.object("format", FORMAT);
    fields.putAll(ModelKind.of(model).write(model));
    Provenance made = model.provenance();
    if (!made.equals(Provenance.NONE)) {
      fields.put(
          "provenance",
          Json.object("options", made.options())
              .and("columns", made.columns().isEmpty() ? null : made.columns())
              .and("sequences", made.sequences())
              .and("frames", made.frames())
              .and("converged", made.converged())
              .and("costs", made.costs()));
    }
    return fields;
  }

  private static Provenance provenance(Json json) {
    Map<String, String> options = new LinkedHashMap<>();
    for (String name : json.get("options").keys()) {
      options.put(name, json.get("options").get(name).asString());
    }

    List<Double> costs = new ArrayList<>();
    for (double cost : json.get("costs").asDoubles()) {
      costs.add(cost);
    }
    return new Provenance(
        options,
        json.get("sequences").asLong(),
        json.get("frames").asLong(),
        costs,
        json.get("converged").asBoolean(),
        json.get("columns", List.of()).asStrings());
  }

  /** Whether a name promises sound, a picture or anything else that is not plain text. */
  public static boolean isForeignName(Path path) {
    Source file = Source.of(path);
    return Folders.isAudio(file)
        || List.of("npy", "xlsx", "xls", "ods", "html", "pdf", "png", "svg")
            .contains(file.extension());
  }
}
