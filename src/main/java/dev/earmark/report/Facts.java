package dev.earmark.report;

import dev.earmark.internal.io.Json;
import dev.earmark.model.Model;
import dev.earmark.task.Evaluation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The few figures at the head of the page. */
final class Facts {
  private Facts() {}

  /** A value is a text, a count or a time. */
  static Map<String, Object> of(
      ResultTable table, @Nullable Model model, @Nullable Evaluation evaluation) {
    Map<String, Object> facts = new LinkedHashMap<>();
    List<Row> rows = table.rows();
    if (!rows.isEmpty()) {
      facts.put("Recordings", rows.size());
      facts.put(table.columns().flagged(), rows.stream().filter(Row::isFlagged).count());
    }
    if (!table.failures().isEmpty()) {
      facts.put("Failed", table.failures().size());
    }
    double seconds = rows.stream().filter(Row::isRecording).mapToDouble(row -> row.duration).sum();
    if (seconds > 0) {
      facts.put("Audio", Json.object("seconds", seconds));
    }
    if (model != null) {
      facts.put("Model", model.describe().summary());
    }
    if (evaluation != null && evaluation.clips().total() > 0) {
      facts.put("Accuracy", percent(evaluation.clips().accuracy()));
    } else if (evaluation != null && evaluation.segments().time().total() > 0) {
      facts.put("Frame error", percent(evaluation.segments().frameError()));
    } else if (evaluation != null) {
      facts.put("Word error", percent(evaluation.segments().words().rate()));
    }
    return facts;
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }
}
