package dev.earmark.cli;

import dev.earmark.math.InputException;
import dev.earmark.matrix.MatrixFormat;
import dev.earmark.task.Earmark;
import dev.earmark.task.Sampling;
import java.nio.file.Path;
import java.util.List;

/** Draws sequences from HMMs. */
final class SampleCommand implements Command {
  private static final Option<Path> OUTPUT =
      Option.output("output", "DIR", "The folder for the matrices").withLetter('o');
  private static final Option<Integer> COUNT =
      Option.integer("count", "Sequences to draw from each HMM").withDefault(1);
  private static final Option<Integer> FRAMES =
      Option.integer("frames", "Frames in each sequence").withDefault(100);
  private static final Option<String> LABEL =
      Option.text("label", "LABEL", "Draw only from this label's HMM; may be repeated");
  private static final Option<MatrixFormat> FORMAT =
      Option.choice("format", MatrixFormat.values(), "The format of the matrices")
          .withDefault(MatrixFormat.NPY);

  @Override
  public Usage usage() {
    return new Usage(
        "-m MODEL --count N --frames T -o DIR",
        "Draw sequences of frames from an HMM",
        "Each sequence is a matrix with a row a frame. With an HMM for each label, each label gets a folder.",
        "model count frames output label",
        List.of(
            OptionGroup.of("Options", CommonOptions.MODEL, COUNT, FRAMES, OUTPUT, LABEL, FORMAT)),
        List.of("earmark sample -m takes.json --count 20 --frames 100 -o drawn"));
  }

  @Override
  public void run(Invocation run) {
    Arguments arguments = run.arguments();
    InputException.require(
        arguments.operands().isEmpty(), "sample takes no inputs; name the model with -m");
    Sampling sampling =
        Sampling.of(Earmark.loadHmms(arguments.get(CommonOptions.MODEL)))
            .withFormat(arguments.get(FORMAT))
            .withSeed(arguments.get(CommonOptions.SEED));
    sampling = arguments.apply(sampling, COUNT, Sampling::withCount);
    sampling = arguments.apply(sampling, FRAMES, Sampling::withFrames);
    sampling = arguments.has(LABEL) ? sampling.withLabels(arguments.all(LABEL)) : sampling;
    int count = sampling.writeTo(arguments.get(OUTPUT), run.console()).size();
    run.console()
        .note(
            "wrote "
                + count
                + (count == 1 ? " sequence to " : " sequences to ")
                + arguments.get(OUTPUT));
  }
}
