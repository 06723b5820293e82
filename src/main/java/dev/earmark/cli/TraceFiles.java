package dev.earmark.cli;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.matrix.MatrixWriter;
import dev.earmark.matrix.MatrixFormat;
import dev.earmark.model.Model;
import dev.earmark.task.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;

/** Writes what a model makes of each frame, as a matrix for each input. */
final class TraceFiles {
  static final Option<Path> FOLDER =
      Option.output(
          "posteriors",
          "DIR",
          "Write a matrix with a row a frame: a CRF's marginal for each label, or the posterior of"
              + " each HMM state and then the frame's log-likelihood");
  static final Option<MatrixFormat> FORMAT =
      Option.choice(
              "matrix-format",
              new MatrixFormat[] {MatrixFormat.NPY, MatrixFormat.CSV},
              "The format of those matrices")
          .withDefault(MatrixFormat.NPY);
  static final OptionGroup GROUP = OptionGroup.of("Values for each frame", FOLDER, FORMAT);

  private TraceFiles() {}

  /** Does nothing unless the matrices were asked for. */
  static void write(
      Arguments arguments, Console console, Model model, List<Entry> entries, OutputNames names)
      throws IOException {
    if (!arguments.has(FOLDER) || entries.isEmpty()) {
      return;
    }
    Path folder = arguments.get(FOLDER);
    MatrixFormat format = arguments.get(FORMAT);
    IdentityHashMap<Entry, Path> paths = new IdentityHashMap<>();
    for (Entry entry : entries) {
      paths.put(entry, names.next(folder, SegmentFiles.baseName(entry), format.extension()));
    }
    Engine.Work<Long> work =
        (entry, listener) -> {
          try (MatrixWriter writer =
              new MatrixWriter(paths.getOrDefault(entry, folder), format, 0)) {
            model.trace(entry.input(), listener, writer::add);
            return writer.commit();
          }
        };
    new Pass(Engine.local(), console, "posteriors").run(entries, work, (entry, frames) -> {});
    String columns = Suggestions.some(model.traceColumns());
    console.note("wrote matrices to " + folder + "; their columns are " + columns);
  }
}
