package dev.earmark.cli;

import dev.earmark.matrix.MatrixFormat;
import java.nio.file.Path;
import java.util.Optional;

/** The options that ask for what a model makes of each frame. */
final class TraceOptions {
  private static final Option<Path> FOLDER =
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

  private TraceOptions() {}

  /** The folder for the matrices, if they were asked for. */
  static Optional<Path> folder(Arguments arguments) {
    if (!arguments.has(FOLDER)) {
      arguments.refuse("without --posteriors", FORMAT);
    }
    return arguments.find(FOLDER);
  }
}
