package dev.earmark.cli;

import static dev.earmark.cli.Headlines.format;
import static dev.earmark.cli.Headlines.percent;

import dev.earmark.internal.io.Column;
import dev.earmark.label.Calibration;
import dev.earmark.label.Confusion;
import dev.earmark.task.Evaluation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** An evaluation for people: the main figures, and then a table for each kind of detail. */
final class EvaluationText {
  /** With more labels a matrix does not fit a terminal, so the worst confusions stand for it. */
  private static final int MATRIX_LABELS = 16;

  private static final int LISTED_CONFUSIONS = 15;
  private static final int LISTED_LABELS = 64;

  private final Evaluation evaluation;
  private final Console console;
  private final Confusion confusion;

  /** The column of how much there is of something: clips, seconds or frames. */
  private final Column amount;

  private EvaluationText(Evaluation evaluation, Console console) {
    this.evaluation = evaluation;
    this.console = console;
    confusion = evaluation.confusion();
    amount = Column.number(evaluation.unit(), evaluation.unit().equals("seconds") ? 1 : 0);
  }

  static void print(Evaluation evaluation, Console console) throws IOException {
    for (Map.Entry<String, String> figure : Headlines.of(evaluation).entrySet()) {
      console.println(format("%-18s %s", figure.getKey(), figure.getValue()));
    }
    EvaluationText text = new EvaluationText(evaluation, console);
    text.folds();
    // An alignment has a label for every word of its language, and its edges say what matters.
    if (text.confusion.total() > 0
        && (evaluation.segments().edges().isEmpty()
            || text.confusion.labels().size() <= LISTED_LABELS)) {
      text.labels();
      if (text.confusion.labels().size() <= MATRIX_LABELS) {
        text.matrix();
      } else {
        text.worstConfusions();
      }
    }
    text.calibration();
  }

  private void folds() throws IOException {
    TableBuilder table = new TableBuilder();
    evaluation
        .folds()
        .forEach(
            (name, fold) ->
                table
                    .row()
                    .text("fold", name)
                    .count("recordings", fold.verdicts().size())
                    .count("accuracy", percent(fold.clips().accuracy()))
                    .count("frame error", percent(fold.segments().frameError()))
                    .count(
                        "word error",
                        Headlines.hasWords(evaluation)
                            ? percent(fold.segments().words().rate())
                            : ""));
    section(table);
  }

  private void labels() throws IOException {
    TableBuilder table = new TableBuilder();
    for (String label : confusion.labels()) {
      table
          .row()
          .text("label", label)
          .cell(amount, confusion.support(label))
          .count("precision", percent(confusion.precision(label)))
          .count("recall", percent(confusion.recall(label)))
          .count("F1", percent(confusion.f1(label)));
    }
    section(table);
  }

  private void matrix() throws IOException {
    List<String> answers = new ArrayList<>(confusion.labels());
    if (confusion.given(Confusion.NO_LABEL) > 0) {
      answers.add(Confusion.NO_LABEL);
    }
    TableBuilder table = new TableBuilder();
    for (String label : confusion.labels()) {
      if (confusion.support(label) > 0) {
        table.row().text("reference \\ answer", label);
        for (String answer : answers) {
          double cell = confusion.get(label, answer);
          table.number(shown(answer), amount.decimals(), cell > 0 ? cell : ".");
        }
      }
    }
    section(table);
  }

  private void worstConfusions() throws IOException {
    record Cell(String label, String answer, double amount) {}
    List<Cell> cells = new ArrayList<>();
    for (String label : confusion.labels()) {
      confusion.row(label).forEach((answer, weight) -> cells.add(new Cell(label, answer, weight)));
    }
    cells.removeIf(cell -> cell.label.equals(cell.answer));
    cells.sort(Comparator.comparingDouble(Cell::amount).reversed());
    TableBuilder table = new TableBuilder();
    for (Cell cell : cells.subList(0, Math.min(LISTED_CONFUSIONS, cells.size()))) {
      table
          .row()
          .text("reference", cell.label)
          .text("most often taken for", shown(cell.answer))
          .cell(amount, cell.amount);
    }
    section(table);
  }

  private void calibration() throws IOException {
    TableBuilder table = new TableBuilder();
    for (Calibration.Bin bin : evaluation.calibration().bins()) {
      table
          .row()
          .text("confidence", format("%.1f to %.1f", bin.from(), bin.to()))
          .cell(amount, bin.weight())
          .count("claimed", percent(bin.confidence()))
          .count("right", percent(bin.accuracy()));
    }
    section(table);
  }

  private void section(TableBuilder table) throws IOException {
    if (!table.isEmpty()) {
      console.println("");
      table.print(console, TableFormat.TABLE);
    }
  }

  private static String shown(String answer) {
    return answer.equals(Confusion.NO_LABEL) ? "(none)" : answer;
  }
}
