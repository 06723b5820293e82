package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.internal.task.MatrixFolder;
import dev.earmark.matrix.MatrixFormat;
import dev.earmark.task.Earmark;
import dev.earmark.task.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the frames of recordings as matrices. */
final class FeaturesCommand implements Command {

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
        "Each input gives a matrix with a row a frame, in folders that mirror the inputs'. A matrix is"
            + " only converted.",
        "output format features rate config",
        List.of(
            OptionGroup.of("Options", OUTPUT, FORMAT, MODEL),
            FrontEndGroup.GROUP,
            CorpusOptions.GROUP),
        List.of(
            "earmark features audio/takes -o frames",
            "earmark features audio/hello-world.wav -o frames --config kaldi --format ark"));
  }

  @Override
  public void run(Invocation run) throws IOException {
    Arguments arguments = run.arguments();
    Console console = run.console();
    Corpus corpus = run.corpus(false);
    MatrixFolder folder =
        new MatrixFolder(run.outputs(), corpus, arguments.get(OUTPUT), arguments.get(FORMAT));
    FrontEnd frontEnd = frontEnd(arguments, run.engine(), corpus, console);
    TableBuilder table = new TableBuilder();
    console.each(
        folder.writeFeatures(corpus, frontEnd, console),
        (entry, count) ->
            table
                .row()
                .text("file", entry.name())
                .count("frames", count)
                .text("output", folder.path(entry)));
    run.outputs().commit();
    table.print(console, TableFormat.TABLE);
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
