package dev.earmark.cli;

import dev.earmark.internal.math.Limits;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.io.Source;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.model.Ability;
import dev.earmark.model.Labelling;
import dev.earmark.model.Model;
import dev.earmark.task.Earmark;
import dev.earmark.task.Engine;
import dev.earmark.task.Segmenter;
import java.io.IOException;
import java.util.List;

/** Cuts inputs into labelled segments. */
final class TagCommand implements Command {
  private static final Option<Integer> N_BEST =
      Option.integer(
          "n-best", "Print a CRF's N likeliest labellings, each with its log probability");

  @Override
  public Usage usage() {
    return new Usage(
        "[-m MODEL] INPUT...",
        "Cut each input into labelled segments",
        "Without -m, the built-in tagger gives speech and non-speech. A CRF gives its labels, a set"
            + " of HMMs its best sequence of labels, and a lone HMM its state path. Times are in"
            + " seconds, or in frames for matrices. A CRF tags standard input as it arrives.",
        List.of(
            OptionGroup.of("Options", CommonOptions.MODEL, N_BEST, CommonOptions.SPARK),
            ControlOptions.GROUP,
            SegmentOptions.GROUP,
            TraceFiles.GROUP,
            ReportOptions.GROUP,
            CorpusOptions.GROUP),
        List.of(
            "earmark tag audio/takes/take-1.wav",
            "earmark tag audio/takes --keep speech --pad 0.1 --clips clips -o speech.rttm",
            "earmark tag -m words.json audio/takes --format textgrid -o grids",
            "arecord -f S16_LE -r 16000 | earmark tag - --format csv"));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException {
    Model model =
        arguments.has(CommonOptions.MODEL)
            ? ModelFiles.read(Source.of(arguments.get(CommonOptions.MODEL)))
            : Earmark.speechTagger();
    Model shaped = ControlOptions.apply(arguments, model);
    if (arguments.has(N_BEST)) {
      shaped.require(Ability.RANK);
      printBest(shaped, arguments, console);
    } else {
      new SegmentJob(arguments, console, shaped, Segmenter.of(shaped)).run("tagging", "Tags");
    }
  }

  private static void printBest(Model model, Arguments arguments, Console console)
      throws IOException {
    int count = Limits.within("--n-best", arguments.get(N_BEST), 1, 1000);
    for (OptionGroup group :
        List.of(
            ControlOptions.GROUP, SegmentOptions.GROUP, TraceFiles.GROUP, ReportOptions.GROUP)) {
      for (Option<?> option : group.options()) {
        boolean allowed =
            option.equals(SegmentOptions.FORMAT) || option.equals(ControlOptions.SENSITIVITY);
        InputException.require(
            allowed || !arguments.has(option),
            "--n-best prints whole labellings, so --%s cannot go with it; leave one out",
            option.name());
      }
    }
    Table.Format format =
        CommonOptions.FORMAT.reader().apply(arguments.find(SegmentOptions.FORMAT).orElse("table"));
    try (Engine engine = Engines.open(arguments)) {
      var entries = CorpusOptions.read(arguments, console).entries();
      int decimals = SegmentOptions.inSeconds(entries) ? 3 : 0;
      try (Table table =
          console.table(
              format,
              Column.text("file"),
              Column.count("rank"),
              Column.number("log_probability", 4),
              Column.number("start", decimals),
              Column.number("end", decimals),
              Column.text("label"))) {
        new Pass(engine, console, "tagging")
            .run(
                entries,
                (entry, listener) -> model.best(entry.input(), count, listener),
                (entry, paths) -> write(table, entry.name(), paths));
      }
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
