package dev.earmark.cli;

import dev.earmark.model.Score;
import java.io.IOException;
import java.util.List;

/** The table of log-likelihoods that {@code score} and {@code analyze} print. */
final class ScoreTable {
  static final List<Column> COLUMNS =
      List.of(
          Column.text("file"),
          Column.text("label"),
          Column.count("frames"),
          Column.number("log_likelihood", 2),
          Column.number("per_frame", 4));

  static final String MEANING =
      "The higher the log-likelihood per frame, the better the model fits a recording.";

  private ScoreTable() {}

  static void write(Table table, String file, List<Score> scores) throws IOException {
    for (Score score : scores) {
      table.row(file, score.label(), score.frames(), score.logLikelihood(), score.perFrame());
    }
  }
}
