package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.internal.matrix.MatrixFiles;
import dev.earmark.matrix.MatrixFormat;
import dev.earmark.task.Earmark;
import dev.earmark.task.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the frames of recordings as matrices. */
final class FeaturesCommand implements Command {
  /** The time between the rows of a matrix is not known, and HTK's format needs one. */
  private static final double USUAL_HOP_SECONDS = 0.01;

  private static final Option<Path> OUTPUT =
      Option.output("output", "DIR", "The folder for the matrices").withLetter('o');
  private static final Option<MatrixFormat> FORMAT =
      Option.choice("format", MatrixFormat.values(), "The format of the matrices")
          .withDefault(MatrixFormat.NPY);
  private static final Option<Path> MODEL =
      Option.path("model", "MODEL", "Use the front end of this HMM model").withLetter('m');

  @Override
  public Usage usage() {
    return new Usage(
        "INPUT... -o DIR",
        "Write the frames of recordings as matrices",
        "Each input gives DIR/NAME.npy, with a row a frame. Inputs with the same name give NAME,"
            + " NAME-2 and so on; the table says which is which. A matrix is only converted.",
        List.of(
            OptionGroup.of("Options", OUTPUT, FORMAT, MODEL),
            FrontEndGroup.GROUP,
            CorpusOptions.GROUP),
        List.of(
            "earmark features audio/takes -o frames",
            "earmark features audio/hello-world.wav -o frames --config kaldi --format ark"));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException {
    Path folder = arguments.get(OUTPUT);
    MatrixFormat format = arguments.get(FORMAT);
    Engine engine = Engine.local();
    Corpus corpus = CorpusOptions.read(arguments, console);
    FrontEnd frontEnd = frontEnd(arguments, engine, corpus, console);
    OutputNames names = arguments.outputNames(corpus.sources());
    Map<Entry, Path> files = new HashMap<>();
    for (Entry entry : corpus.entries()) {
      files.put(entry, names.next(folder, SegmentFiles.baseName(entry), format.extension()));
    }
    Engine.Work<Long> work =
        (entry, listener) -> {
          try (TimedFrames frames = entry.input().frames(frontEnd, listener)) {
            Timeline timeline = frames.timeline();
            double hop = timeline.inSeconds() ? timeline.framing().hopSeconds() : USUAL_HOP_SECONDS;
            return MatrixFiles.write(frames, files.getOrDefault(entry, folder), format, hop);
          }
        };
    Column[] columns = {Column.text("file"), Column.count("frames"), Column.text("output")};
    try (Table table = console.table(Table.Format.TABLE, columns)) {
      new Pass(engine, console, "features")
          .run(
              corpus.entries(),
              work,
              (entry, count) -> table.row(entry.name(), count, String.valueOf(files.get(entry))));
    }
  }

  private static @Nullable FrontEnd frontEnd(
      Arguments arguments, Engine engine, Corpus corpus, Console console) {
    FrontEndOptions options = FrontEndGroup.read(arguments);
    if (!arguments.has(MODEL)) {
      return engine.resolve(options, corpus.entries(), console);
    }
    FrontEnd own = Earmark.loadHmms(arguments.get(MODEL)).frontEnd();
    if (own != null) {
      options.requireSameAs(own.options());
    }
    return own;
  }
}
