package dev.earmark.report;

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

  static Map<String, String> of(
      Sheet sheet, @Nullable Model model, @Nullable Evaluation evaluation) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("Recordings", String.format(Locale.ROOT, "%,d", sheet.rows().size()));
    double seconds =
        sheet.rows().stream()
            .filter(row -> row.entry().input().isRecording())
            .mapToDouble(Sheet.Row::duration)
            .sum();
    if (seconds > 0) {
      facts.put("Audio", length(seconds));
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
    facts.put("Outliers", String.format(Locale.ROOT, "%,d", sheet.outliers()));
    if (sheet.rows().isEmpty()) {
      facts.keySet().retainAll(List.of("Model"));
    }
    return facts;
  }

  private static String length(double seconds) {
    if (seconds < 120) {
      return String.format(Locale.ROOT, "%.1f s", seconds);
    }
    return seconds < 7200
        ? String.format(Locale.ROOT, "%.1f min", seconds / 60)
        : String.format(Locale.ROOT, "%.1f h", seconds / 3600);
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }
}
