package dev.earmark.cli;

import dev.earmark.audio.Description;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.Input;
import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Table;
import dev.earmark.internal.store.ModelFiles;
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
import java.util.List;
import java.util.Objects;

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
            CommonOptions.REPORTS,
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
      arguments.refuse("without a model", CommonOptions.REPORTS);
      describeInputs(run);
      return;
    }
    int models =
        operands.size()
            + (arguments.has(CommonOptions.MODEL) ? 1 : 0)
            + (arguments.get(TAGGER) ? 1 : 0);
    InputException.require(models == 1, "inspect takes one model at a time, and then nothing else");
    arguments.refuse("on a model", CorpusOptions.GROUP, FindingsText.GATE);
    Model model =
        arguments.get(TAGGER)
            ? Earmark.speechTagger()
            : ModelFiles.read(
                named
                    ? run.source(operands.get(0))
                    : Source.of(arguments.get(CommonOptions.MODEL)));
    run.reports().claim(run.outputs());
    run.commit(new Report("Model", Corpus.of(List.of()), model), Report::costFigure);
    switch (arguments.get(CommonOptions.FORMAT)) {
      case TABLE -> new ModelListing(console).print(model);
      case CSV -> new ModelListing(console).printFields(model);
      case JSON -> Json.write(ModelFiles.toJson(model), console.out());
    }
  }

  private static void describeInputs(Invocation run) throws IOException {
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
    try (Table table = format.open(run.console().out(), columns)) {
      run.each(
          "reading",
          corpus,
          InspectCommand::inspect,
          (entry, found) -> {
            findings.add(entry, found.screening);
            table.row(found.cells(format == TableFormat.JSON));
          });
    }
  }

  private record Inspection(Json.Fields facts, Screening screening) {
    Json.Fields cells(boolean json) {
      List<String> sentences = screening.findings().stream().map(Finding::description).toList();
      return facts
          .and("findings", screening.words())
          .and("details", json ? ScoreTable.details(screening) : String.join("; ", sentences))
          .and("stretches", ScoreTable.stretches(screening));
    }
  }

  private static Inspection inspect(Entry entry, Listener listener) {
    Input input = entry.input();
    Json.Fields facts = Json.object("file", entry.name());
    if (input.isRecording()) {
      Description sound = input.recording().describe(listener);
      facts
          .and("container", sound.container())
          .and("encoding", sound.encoding())
          .and("rate", sound.rateHz())
          .and("channels", sound.channels())
          .and("samples", sound.samples())
          .and("seconds", sound.seconds())
          .and("peak_db", 20 * Math.log10(sound.peak()))
          .and("rms_db", 20 * Math.log10(sound.rms()));
      return new Inspection(facts, Screening.of(input.recording()));
    }
    try (FrameStream frames = input.frames(null, listener)) {
      Frames first = Objects.requireNonNull(frames.next());
      facts
          .and("container", "matrix")
          .and("encoding", first.isFloat() ? "32-bit float" : "64-bit float")
          .and("frames", first.count() + frames.skipAll())
          .and("dimensions", first.dimensions());
      return new Inspection(facts, Screening.NONE);
    }
  }
}
