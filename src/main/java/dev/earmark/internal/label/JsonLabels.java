package dev.earmark.internal.label;

import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Numbers;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;

/** An array of objects with the fields of {@link TableLabels}. */
public final class JsonLabels extends WritableSyntax {

  /** A transcript may start with a note in brackets. */
  @Override
  boolean recognises(LabelText file) {
    return file.head().startsWith("[") && file.head().matches("(?s)\\[\\s*(\\{\\s*\".*|]\\s*)");
  }

  @Override
  void read(LabelText file, ParsedLabels labels) {
    Json document = file.json(file.text());
    InputException.require(
        document.isArray(),
        "this is not an array of segments; if it is a model, give it as the `model`");
    labels.omitsSilentRecordings = true;
    for (Json row : document.asList()) {
      double start = time(row.get("start"));
      double end = time(row.get("end"));
      if (end < start) {
        throw row.fault("runs from %s to %s; correct the times", start, end);
      }
      labels.omitsSilentRecordings &= row.keys().contains("confidence");
      labels.startRecording(row.get("file", ParsedLabels.UNNAMED).asString());
      labels.turnToTier(row.get("tier", "").asString());
      double confidence = row.has("confidence") ? row.get("confidence").asDouble() : Double.NaN;
      labels.add(0, start, end, row.get("label").asString(), confidence);
    }
  }

  /** Scripts often write a number as text. */
  static double time(Json value) {
    double spelt = value.isString() ? Numbers.parse(value.asString().strip()) : Double.NaN;
    return Double.isFinite(spelt) ? spelt : value.asDouble();
  }

  @Override
  boolean isOutput(String start) {
    return start.startsWith("[\n")
        && everyLineMatches(start, "\\[|]|  \\{\"file\": ?\".*\", ?\"start\":.*\"confidence\":.*");
  }

  @Override
  String header(boolean tiered) {
    return "[";
  }

  @Override
  String row(RecordingInfo recording, Segment segment, long number, boolean tiered) {
    Json.Fields fields =
        Json.object("file", recording.name())
            .and("start", segment.start())
            .and("end", segment.end())
            .and("label", segment.label())
            .and("confidence", segment.confidence())
            .and("tier", tiered ? segment.tier() : null);
    return (number == 1 ? "\n  " : ",\n  ") + Json.text(fields);
  }

  @Override
  String footer() {
    return "\n]\n";
  }
}
