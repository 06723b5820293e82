package dev.earmark.internal.task;

import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.OutputKind;
import dev.earmark.internal.io.Table;
import dev.earmark.model.Score;
import java.io.IOException;
import java.util.List;

/** The table of scores that {@code score} and {@code analyze} write. */
public final class ScoreTable {
  public static final List<Column> COLUMNS =
      List.of(
          Column.text("file"),
          Column.text("label"),
          Column.count("frames"),
          Column.number("log_likelihood", 2),
          Column.number("per_frame", 4));

  public static final OutputKind KIND =
      OutputKind.starting("a table of scores", "file,label,frames,log_likelihood,");

  private ScoreTable() {}

  public static void write(Table table, String file, List<Score> scores) throws IOException {
    for (Score score : scores) {
      table.row(file, score.label(), score.frames(), score.logLikelihood(), score.perFrame());
    }
  }
}
