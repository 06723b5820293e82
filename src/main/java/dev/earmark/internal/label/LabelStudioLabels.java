package dev.earmark.internal.label;

import dev.earmark.internal.io.CsvTable;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.math.InputException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Label Studio's exports of audio regions. In JSON a task has its data and its annotations. In
 * JSON-MIN and CSV these are flattened, and one field holds the array of regions.
 */
public final class LabelStudioLabels extends LabelSyntax {
  private static final List<String> AUDIO = List.of("audio", "url", "audio_url", "video", "file");

  /** What the server puts before the name of a file that was uploaded. */
  private static final Pattern UPLOAD = Pattern.compile("^.*/upload/(\\d+/)?(\\p{XDigit}{8}-)?");

  @Override
  boolean recognises(LabelText file) {
    String text = file.text();
    return isJson(file)
        ? text.contains("\"annotation_id\"")
            || (text.contains("\"annotations\"") && text.contains("\"result\""))
        : file.head().contains("annotation_id")
            && CsvTable.hasHeader(text, LabelStudioLabels::isHeader);
  }

  private static boolean isJson(LabelText file) {
    return file.head().startsWith("[") || file.extension().equals("json");
  }

  private static boolean isHeader(List<String> names) {
    return names.contains("annotation_id") && !Collections.disjoint(names, AUDIO);
  }

  @Override
  void read(LabelText file, ParsedLabels labels) {
    CsvTable table = isJson(file) ? null : CsvTable.find(file.text(), LabelStudioLabels::isHeader);
    if (table == null) {
      file.json(file.text()).asList().forEach(task -> readTask(task, labels));
      return;
    }
    for (CsvTable.Row row : table.rows()) {
      start(row.get(table.column(AUDIO)), labels);
      for (String cell : row.cells()) {
        if (cell.startsWith("[") && cell.contains("\"start\"")) {
          file.json(cell).asList().forEach(region -> add(region, labels));
        }
      }
    }
  }

  private static void readTask(Json task, ParsedLabels labels) {
    Json data = task.has("data") ? task.get("data") : task;
    String audio =
        data.get(AUDIO.stream().filter(data::has).findFirst().orElse("audio")).asString();
    if (!task.has("annotations")) {
      start(audio, labels);
      for (String key : task.keys()) {
        if (task.has(key) && task.get(key).isArray()) {
          task.get(key).asList().forEach(region -> add(region, labels));
        }
      }
      return;
    }
    for (Json annotation : task.get("annotations").asList()) {
      if (!annotation.get("was_cancelled", false).asBoolean()) {
        start(audio, labels);
        for (Json result : annotation.get("result").asList()) {
          add(result.has("value") ? result.get("value") : result, labels);
        }
      }
    }
  }

  private static void start(String address, ParsedLabels labels) {
    String path =
        address.contains("?d=") ? address.split("\\?d=", 2)[1] : address.split("\\?", 2)[0];
    String escaped = path.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
    String name =
        UPLOAD.matcher(URLDecoder.decode(escaped, StandardCharsets.UTF_8)).replaceFirst("");
    InputException.require(
        !labels.recordings.containsKey(name),
        "%s has several annotations; export only the one that you mean",
        TextFiles.quote(name));
    labels.startRecording(name);
  }

  /** Other results, such as a rating of the whole recording, have no times or no labels. */
  private static void add(Json region, ParsedLabels labels) {
    if (region.isObject() && (region.has("start") || region.has("end")) && region.has("labels")) {
      List<String> names = region.get("labels").asStrings();
      labels.add(
          0,
          JsonLabels.time(region.get("start")),
          JsonLabels.time(region.get("end")),
          String.join("+", names));
    }
  }
}
