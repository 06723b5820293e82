package dev.earmark.internal.task;

import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.OutputKind;
import dev.earmark.internal.io.Table;
import dev.earmark.model.Score;
import dev.earmark.screen.Finding;
import dev.earmark.screen.Screening;
import dev.earmark.screen.Stretch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The table of scores that {@code score} and {@code analyze} write.
 *
 * @param screened whether the model screens what it scores
 * @param detailed whether rows also hold lists, as only JSON can: see {@link #details}
 */
public record ScoreTable(boolean screened, boolean detailed) {
  public static final OutputKind KIND =
      OutputKind.starting("a table of scores", "file,label,frames,log_likelihood,");

  public static final Column LOG_LIKELIHOOD = Column.number("log_likelihood", 2);
  public static final Column PER_FRAME = Column.number("per_frame", 4);
  public static final Column UNUSUALNESS = Column.number("unusualness", 1);
  public static final Column FINDINGS = Column.text("findings");

  public List<Column> columns() {
    List<Column> columns =
        new ArrayList<>(
            List.of(
                Column.text("file"),
                Column.text("label"),
                Column.count("frames"),
                LOG_LIKELIHOOD,
                PER_FRAME));
    if (screened) {
      columns.addAll(List.of(UNUSUALNESS, FINDINGS));
      columns.addAll(
          detailed ? List.of(Column.text("details"), Column.text("stretches")) : List.of());
    }
    return columns;
  }

  public void write(Table table, String file, List<Score> scores) throws IOException {
    for (Score score : scores) {
      Screening screening = score.screening();
      @Nullable Object[] cells = {
        file,
        score.label(),
        score.frames(),
        score.logLikelihood(),
        score.perFrame(),
        cell(screening.unusualness()),
        screening.words(),
        detailed ? details(screening) : null,
        detailed ? stretches(screening) : null
      };
      table.row(Arrays.copyOf(cells, columns().size()));
    }
  }

  /** A number, or an empty cell. */
  public static @Nullable Double cell(OptionalDouble value) {
    return value.isPresent() ? value.getAsDouble() : null;
  }

  /** An object for each finding, with its figure and its description. */
  public static List<Map<String, Object>> details(Screening screening) {
    List<Map<String, Object>> details = new ArrayList<>();
    for (Finding finding : screening.findings()) {
      details.add(
          Json.object("finding", finding.kind().word())
              .and("figure", finding.figure())
              .and("description", finding.description()));
    }
    return details;
  }

  /** An object for each stretch, with the finding that it shows. */
  public static List<Map<String, Object>> stretches(Screening screening) {
    List<Map<String, Object>> stretches = new ArrayList<>();
    for (Finding finding : screening.findings()) {
      for (Stretch stretch : finding.stretches()) {
        stretches.add(
            Json.object("start", stretch.start())
                .and("end", stretch.end())
                .and("finding", finding.kind().word()));
      }
    }
    return stretches;
  }
}
