package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.internal.audio.Microphone;
import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Table;
import dev.earmark.internal.math.Limits;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.model.Ability;
import dev.earmark.model.CrfModel;
import dev.earmark.model.Labelling;
import dev.earmark.model.Model;
import dev.earmark.task.Earmark;
import dev.earmark.task.Tagging;
import java.io.IOException;
import java.util.List;

/** Cuts inputs into labelled segments. */
final class TagCommand implements Command {
  private static final Option<Integer> N_BEST =
      Option.integer(
          "n-best", "Print a CRF's N likeliest labellings, each with its log probability");

  private static final Option<Integer> DOUBTS =
      Option.integer(
          "doubts", "Give only the N stretches of each input that most need a look, by a CRF");

  private static final Option<Boolean> MICROPHONE =
      Option.flag("microphone", "Listen to the default recording device, until Ctrl-C");

  @Override
  public Usage usage() {
    return new Usage(
        "[-m MODEL] INPUT...",
        "Cut each input into labelled segments",
        "Without -m, the built-in tagger gives speech and non-speech. A CRF gives its labels, a set"
            + " of HMMs its best sequence of labels, and a lone HMM its state path. Times are in"
            + " seconds, or in frames for matrices. A CRF tags standard input as it arrives.",
        "model output keep clips min-gap pad report",
        List.of(
            OptionGroup.of(
                "Options", CommonOptions.MODEL, MICROPHONE, N_BEST, DOUBTS, CommonOptions.SPARK),
            ControlOptions.GROUP,
            SegmentOptions.GROUP,
            TraceOptions.GROUP,
            CommonOptions.REPORTS,
            CorpusOptions.GROUP),
        List.of(
            "earmark tag audio/takes/take-1.wav",
            "earmark tag audio/takes --keep speech --pad 0.1 --clips clips -o speech.rttm",
            "earmark tag -m words.json audio/takes --format textgrid -o grids",
            "earmark tag --microphone --keep speech"));
  }

  @Override
  public void run(Invocation run) throws IOException {
    Arguments arguments = run.arguments();
    Model model = ControlOptions.apply(arguments, run.model(Earmark::speechTagger));
    if (arguments.has(N_BEST)) {
      printBest(model, run);
      return;
    }
    Tagging plain = arguments.has(DOUBTS) ? doubts(arguments) : Tagging.of(model);
    Tagging tagging =
        TraceOptions.folder(arguments)
            .map(folder -> plain.withPosteriors(folder, arguments.get(TraceOptions.FORMAT)))
            .orElse(plain);
    SegmentOptions.write(tagging, corpus(model, run), run);
  }

  private static Tagging doubts(Arguments arguments) {
    CrfModel given =
        arguments.find(CommonOptions.MODEL).map(Earmark::loadCrf).orElseGet(Earmark::speechTagger);
    arguments.refuse(
        "with --doubts",
        MICROPHONE,
        SegmentOptions.KEEP,
        ControlOptions.GROUP,
        CommonOptions.REPORTS);
    int most = Limits.within("--doubts", arguments.get(DOUBTS), 1, 1_000_000);
    return Tagging.of(
        given, (entry, listener, sink) -> given.tagDoubts(entry.input(), most, listener, sink));
  }

  private static Corpus corpus(Model model, Invocation run) {
    Arguments arguments = run.arguments();
    if (!arguments.get(MICROPHONE)) {
      return run.corpus(arguments.has(CommonOptions.REPORT));
    }
    model.require(Ability.LIVE);
    InputException.require(
        arguments.operands().isEmpty(), "--microphone is the input; leave out the files, or it");
    arguments.refuse("with --microphone", CorpusOptions.GROUP);
    return Corpus.fromInputs(List.of(new Microphone()));
  }

  private static void printBest(Model model, Invocation run) throws IOException {
    Arguments arguments = run.arguments();
    model.require(Ability.RANK);
    int count = Limits.within("--n-best", arguments.get(N_BEST), 1, 1000);
    arguments.refuse(
        "with --n-best, which prints whole labellings",
        MICROPHONE,
        DOUBTS,
        ControlOptions.GROUP.without(ControlOptions.SENSITIVITY),
        SegmentOptions.GROUP.without(SegmentOptions.FORMAT),
        TraceOptions.GROUP,
        CommonOptions.REPORTS);
    TableFormat format =
        CommonOptions.FORMAT.reader().apply(arguments.find(SegmentOptions.FORMAT).orElse("table"));
    Corpus corpus = run.corpus(false);
    int decimals = SegmentTable.timeDecimals(corpus);
    try (Table table =
        run.console()
            .table(
                format,
                Column.text("file"),
                Column.count("rank"),
                Column.number("log_probability", 4),
                Column.number("start", decimals),
                Column.number("end", decimals),
                Column.text("label"))) {
      run.each(
          "tagging",
          corpus,
          (entry, listener) -> model.best(entry.input(), count, listener),
          (entry, paths) -> write(table, entry.name(), paths));
    }
  }

  private static void write(Table table, String file, List<Labelling> paths) throws IOException {
    for (int rank = 1; rank <= paths.size(); rank++) {
      Labelling path = paths.get(rank - 1);
      for (Segment segment : path.segments()) {
        table.row(
            file, rank, path.logProbability(), segment.start(), segment.end(), segment.label());
      }
    }
  }
}
