package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.math.InputException;
import dev.earmark.matrix.MatrixFormat;
import dev.earmark.task.FeatureFiles;
import dev.earmark.task.FeatureFiles.Written;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;

/** Writes the frames of recordings as matrices. */
final class FeaturesCommand implements Command {
  private static final Option<Path> OUTPUT =
      Option.output("output", "DIR", "The folder for the matrices").withLetter('o');
  private static final Option<MatrixFormat> FORMAT =
      Option.choice("format", MatrixFormat.values(), "The format of the matrices")
          .withDefault(MatrixFormat.NPY);

  @Override
  public Usage usage() {
    return new Usage(
        "INPUT... -o DIR",
        "Write the frames of recordings as matrices",
        "Each input gives DIR/NAME.npy, with a row a frame. Inputs with the same name give NAME,"
            + " NAME-2 and so on; the table says which is which. A matrix is only converted.",
        List.of(
            OptionGroup.of("Options", OUTPUT, FORMAT), FrontEndGroup.GROUP, CorpusOptions.GROUP),
        List.of(
            "earmark features audio/takes -o frames",
            "earmark features audio/hello-world.wav -o frames --config kaldi --format ark"));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException {
    Path folder = arguments.get(OUTPUT);
    FrontEndOptions options = FrontEndGroup.read(arguments, FrontEndOptions.defaults());
    Corpus corpus = CorpusOptions.read(arguments, console);
    FrontEnd frontEnd = FeatureFiles.frontEnd(corpus, options);
    Iterator<Written> results =
        new FeatureFiles(frontEnd, arguments.get(FORMAT), console)
            .write(corpus, folder, arguments.outputNames(corpus.sources()));
    Column[] columns = {Column.text("file"), Column.count("frames"), Column.text("output")};
    try (Table table = console.table(Table.Format.TABLE, columns)) {
      for (int done = 1; results.hasNext(); done++) {
        Written written = results.next();
        InputException fault = written.fault();
        if (fault == null) {
          console.succeeded();
          table.row(written.name(), written.frames(), written.file().toString());
        } else {
          console.failed(fault);
        }
        console.progress("features", done, corpus.entries().size());
      }
    }
  }
}
