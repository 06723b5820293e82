package dev.earmark.cli;

import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.task.Evaluation;
import dev.earmark.task.LabelComparison;
import java.io.IOException;
import java.util.List;

/** Compares answers with references. */
final class EvaluateCommand implements Command {
  private static final Option<Double> WITHIN =
      Option.number("within", "SECONDS", "How near a boundary must be to count as found")
          .withDefault(0.05);
  private static final Option<Boolean> PER_FILE =
      Option.flag("per-file", "Print a row for each recording, in place of the totals");

  @Override
  public Usage usage() {
    return new Usage(
        "REFERENCE ANSWER",
        "Compare answers with references",
        "Compares two label files, or two folders of them.",
        List.of(
            OptionGroup.of("Options", WITHIN, PER_FILE, CommonOptions.FORMAT), CorpusOptions.GROUP),
        List.of("earmark evaluate audio/takes/take-1.txt audio/takes/take-2.txt"));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException {
    List<String> operands = arguments.operands();
    InputException.require(
        operands.size() == 2, "give two label files: the reference, then the answer");
    Evaluation evaluation =
        LabelComparison.compare(
            Source.parse(operands.get(0)),
            Source.parse(operands.get(1)),
            CorpusOptions.labelOptions(arguments),
            arguments.get(WITHIN),
            console);
    evaluation.failures().forEach(console::failed);
    if (evaluation.verdicts().isEmpty()) {
      return;
    }
    console.succeeded();
    Table.Format format = arguments.get(CommonOptions.FORMAT);
    if (arguments.get(PER_FILE)) {
      EvaluationRows.printFiles(evaluation, format, console);
    } else if (format == Table.Format.TABLE) {
      EvaluationText.print(evaluation, console);
    } else {
      EvaluationRows.print(evaluation, format, console);
    }
  }
}
