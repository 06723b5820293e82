package dev.earmark.cli;

import dev.earmark.audio.Description;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.Input;
import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Table;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.internal.task.ReportFiles;
import dev.earmark.internal.task.ScoreTable;
import dev.earmark.io.Source;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.model.Model;
import dev.earmark.report.Report;
import dev.earmark.screen.Finding;
import dev.earmark.screen.Screening;
import dev.earmark.task.Earmark;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Describes a model, or recordings and matrices. */
final class InspectCommand implements Command {
  private static final Option<Boolean> TAGGER =
      Option.flag("speech-tagger", "Describe the built-in speech tagger");

  @Override
  public Usage usage() {
    return new Usage(
        "MODEL | INPUT...",
        "Describe a model, a recording or a matrix",
        "For a model, it prints how it was made, its parameters and its cost per iteration, which"
            + " --plot draws. For a recording, it prints the format, the length, the levels in dB"
            + " below full scale, and any faults with their figures."
            + " A model whose name does not end in .json is given with -m.",
        "model format plot",
        List.of(
            OptionGroup.of(
                "Options", CommonOptions.MODEL, TAGGER, FindingsText.GATE, CommonOptions.FORMAT),
            ReportOptions.GROUP,
            CorpusOptions.GROUP),
        List.of(
            "earmark inspect audio/hello-world.wav", "earmark inspect takes.json --plot cost.png"));
  }

  @Override
  public void run(Invocation run) throws IOException {
    Arguments arguments = run.arguments();
    Console console = run.console();
    List<String> operands = arguments.operands();
    boolean named =
        operands.stream().anyMatch(name -> Source.parse(name).extension().equals("json"));
    if (!named && !arguments.has(CommonOptions.MODEL) && !arguments.get(TAGGER)) {
      arguments.refuse("without a model", ReportOptions.GROUP.options());
      describeInputs(run);
      return;
    }
    InputException.require(
        operands.size()
                + (arguments.has(CommonOptions.MODEL) ? 1 : 0)
                + (arguments.get(TAGGER) ? 1 : 0)
            == 1,
        "inspect takes one model at a time, and then nothing else");
    arguments.refuse("on a model", CorpusOptions.GROUP.options());
    arguments.refuse("on a model", List.of(FindingsText.GATE));
    Model model =
        arguments.get(TAGGER)
            ? Earmark.speechTagger()
            : ModelFiles.read(
                named
                    ? run.source(operands.get(0))
                    : Source.of(arguments.get(CommonOptions.MODEL)));
    ReportFiles reports = ReportOptions.read(arguments);
    reports.claim(run.outputs());
    reports.write(
        run.outputs(),
        new Report("Model", Corpus.of(List.of()), model),
        Report::costFigure,
        console);
    run.commit();
    switch (arguments.get(CommonOptions.FORMAT)) {
      case TABLE -> new ModelListing(console).print(model);
      case CSV -> new ModelListing(console).printFields(model);
      case JSON -> Json.write(ModelFiles.toJson(model), console.out());
    }
  }

  private static void describeInputs(Invocation run) throws IOException {
    Console console = run.console();
    Corpus corpus = run.corpus(false);
    TableFormat format = run.arguments().get(CommonOptions.FORMAT);
    List<Column> columns =
        new ArrayList<>(
            List.of(
                Column.text("file"),
                Column.text("container"),
                Column.text("encoding"),
                Column.count("rate"),
                Column.count("channels"),
                Column.count("samples"),
                Column.number("seconds", 3),
                Column.number("peak_db", 1),
                Column.number("rms_db", 1),
                Column.count("frames"),
                Column.count("dimensions"),
                ScoreTable.FINDINGS,
                Column.text("details")));
    if (format == TableFormat.JSON) {
      columns.add(Column.text("stretches"));
    }
    FindingsText findings = new FindingsText(run);
    try (Table table = format.open(console.out(), columns)) {
      console.each(
          run.engine().run("reading", corpus, InspectCommand::inspect, console),
          (entry, found) -> {
            findings.add(entry, found.screening);
            table.row(found.row(format));
          });
    }
  }

  private record Inspection(@Nullable Object[] cells, Screening screening) {
    @Nullable Object[] row(TableFormat format) {
      List<@Nullable Object> row = new ArrayList<>(Arrays.asList(cells));
      row.add(screening.words());
      if (format == TableFormat.JSON) {
        row.add(ScoreTable.details(screening));
        row.add(ScoreTable.stretches(screening));
      } else {
        row.add(
            screening.findings().stream()
                .map(Finding::description)
                .collect(Collectors.joining("; ")));
      }
      return row.toArray();
    }
  }

  private static Inspection inspect(Entry entry, Listener listener) {
    Input input = entry.input();
    return new Inspection(
        cells(entry, listener),
        input.isRecording() ? Screening.of(input.recording()) : Screening.NONE);
  }

  private static @Nullable Object[] cells(Entry entry, Listener listener) {
    Input input = entry.input();
    if (input.isRecording()) {
      Description sound = input.recording().describe(listener);
      return new @Nullable Object[] {
        entry.name(),
        sound.container(),
        sound.encoding(),
        sound.rateHz(),
        sound.channels(),
        sound.samples(),
        sound.seconds(),
        20 * Math.log10(sound.peak()),
        20 * Math.log10(sound.rms()),
        null,
        null
      };
    }
    try (FrameStream frames = input.frames(null, listener)) {
      Frames first = Objects.requireNonNull(frames.next());
      long count = first.count() + frames.skipAll();
      String encoding = first.isFloat() ? "32-bit float" : "64-bit float";
      return new @Nullable Object[] {
        entry.name(),
        "matrix",
        encoding,
        null,
        null,
        null,
        null,
        null,
        null,
        count,
        first.dimensions()
      };
    }
  }
}
