package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.internal.corpus.Folders;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.model.Model;
import dev.earmark.report.Report;
import dev.earmark.task.Earmark;
import dev.earmark.task.Engine;
import dev.earmark.task.Evaluation;
import dev.earmark.task.EvaluationOptions;
import dev.earmark.task.Evaluator;
import dev.earmark.task.Folds;
import dev.earmark.task.LabelComparison;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Compares a model's answers, or saved ones, with references. */
final class EvaluateCommand implements Command {
  private static final Option<Path> MODEL =
      Option.path("model", "MODEL", "The model to judge (default: the built-in tagger, or aligner)")
          .withLetter('m');
  private static final Option<Double> WITHIN =
      Option.number("within", "SECONDS", "How near a boundary must be to count as found")
          .withDefault(EvaluationOptions.defaults().tolerance());
  private static final Bindings<EvaluationOptions> JUDGING =
      new Bindings<EvaluationOptions>()
          .add(
              Option.flag("align", "Judge the times that align finds for each transcript"),
              EvaluationOptions::withAlign)
          .add(WITHIN, EvaluationOptions::withTolerance)
          .add(
              Option.number(
                  "threshold", "P", "Give no label to a clip whose confidence is below this"),
              EvaluationOptions::withThreshold)
          .add(
              Option.path(
                  "against", "MODEL", "Take the equal error rate from ratios to this background"),
              (options, file) -> options.withAgainst(Earmark.loadHmms(file)))
          .add(
              Option.text(
                  "target", "LABEL", "With --against, the clips that a lone HMM should accept"),
              EvaluationOptions::withTarget);
  private static final Option<Boolean> PER_FILE =
      Option.flag("per-file", "Print a row for each recording, in place of the totals");

  @Override
  public Usage usage() {

    return new Usage(
        "[-m MODEL | --cross-validate group|K] INPUT... | REFERENCE ANSWER",
        "Measure a model, or saved labels, against references",
        "Clips with a class give the accuracy, a confusion matrix and the equal error rate. Labelled"
            + " spans give the frame error, precision, recall and F1, and the boundary error."
            + " Transcripts give the word error rate. Two label files, or two folders of them, are"
            + " compared with no model: the reference first.",
        "model cross-validate list labels map-label per-file report",
        List.of(
            OptionGroup.of("Options", MODEL, JUDGING, PER_FILE, CommonOptions.FORMAT),
            CorpusOptions.GROUP,
            ControlOptions.GROUP,
            CommonOptions.REPORTS,
            CrossValidation.GROUP,
            CrossValidation.OF_HMMS,
            CrossValidation.ONLY_CRFS,
            FrontEndGroup.GROUP),
        List.of(
            "earmark evaluate -m words.json audio/words",
            "earmark evaluate --list audio/words/list.csv --cross-validate group",
            "earmark evaluate audio/takes --map-label '*=speech'",
            "earmark evaluate audio/takes/take-1.txt audio/takes/take-2.txt"));
  }

  @Override
  public void run(Invocation run) throws IOException {
    Arguments arguments = run.arguments();
    Console console = run.console();
    EvaluationOptions options = JUDGING.read(arguments, EvaluationOptions.defaults());
    CrossValidation.checkUse(arguments);
    InputException.require(
        !arguments.has(MODEL) || !arguments.has(CrossValidation.FOLDS),
        "--cross-validate fits its own models; leave out -m, or start them from it with --init");
    if (comparesFiles(arguments)) {
      compareFiles(arguments, options, console);
      return;
    }
    Corpus corpus = run.corpus(true);
    run.reports().claim(run.outputs());
    Evaluator evaluator = new Evaluator(options, Engine.local(), console);
    Model model = null;
    Evaluation evaluation;
    if (arguments.has(CrossValidation.FOLDS)) {
      Folds folds = CrossValidation.folds(arguments, corpus);
      var fit = CrossValidation.fitting(arguments, corpus, options.needsHmms(), console);
      evaluation =
          evaluator.crossValidate(
              folds, fit.andThen(fitted -> ControlOptions.apply(arguments, fitted)));
    } else {
      model =
          ControlOptions.apply(
              arguments, run.model(options.align() ? Earmark::aligner : Earmark::speechTagger));
      evaluation = evaluator.evaluate(model, corpus);
    }
    if (evaluation.clips().total() > 0
        && evaluation.clips().total() == evaluation.verdicts().size()) {
      String where = "where clips are only classified";
      arguments.refuse(where, ControlOptions.GROUP);
      if (model != null) {
        arguments.refuse(where, CorpusOptions.BACKGROUND);
      }
    }
    if (print(evaluation, arguments, console) && run.reports().isAsked()) {
      Report report = new Report("Evaluation", corpus, model).withEvaluation(evaluation);
      run.commit(report, Report::confusionFigure);
    }
  }

  private static void compareFiles(Arguments arguments, EvaluationOptions options, Console console)
      throws IOException {
    String where = "on label files, which are compared as they are";
    arguments.refuse(where, JUDGING.without(WITHIN), CorpusOptions.CHANNEL, CorpusOptions.LABELS);
    arguments.refuse(where, CommonOptions.REPORTS, ControlOptions.GROUP);
    Source reference = Source.parse(arguments.operands().get(0));
    Source answer = Source.parse(arguments.operands().get(1));
    var labelOptions = CorpusOptions.labelOptions(arguments);
    Evaluation evaluation =
        LabelComparison.compare(reference, answer, labelOptions, options.tolerance(), console);
    evaluation.failures().forEach(console::failed);
    print(evaluation, arguments, console);
  }

  /** Whether the inputs are label files to compare. A CSV file is a matrix only beside a model. */
  private static boolean comparesFiles(Arguments arguments) {
    if (arguments.has(MODEL)
        || arguments.has(CrossValidation.FOLDS)
        || arguments.has(CorpusOptions.LIST)) {
      return false;
    }
    List<String> operands = arguments.operands();
    long holding = operands.stream().map(Source::parse).filter(Folders::holdsOnlyLabels).count();
    InputException.require(
        holding == 0 || operands.size() == 2,
        "label files are compared in pairs; give the reference and then the answer, or name a model with -m");
    return holding > 0;
  }

  /** Returns whether anything was judged. */
  private static boolean print(Evaluation evaluation, Arguments arguments, Console console)
      throws IOException {

    if (evaluation.verdicts().isEmpty()) {
      InputException.require(
          !evaluation.failures().isEmpty(), "the reference holds no recordings; check its path");
      return false;
    }
    console.succeeded();
    TableFormat format = arguments.get(CommonOptions.FORMAT);
    if (arguments.get(PER_FILE)) {
      EvaluationRows.printFiles(evaluation, format, console);
    } else if (format == TableFormat.TABLE) {
      EvaluationText.print(evaluation, console);
    } else {
      EvaluationRows.print(evaluation, format, console);
    }
    return true;
  }
}
