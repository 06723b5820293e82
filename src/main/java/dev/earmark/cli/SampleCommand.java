package dev.earmark.cli;

import dev.earmark.hmm.Hmm;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.math.Limits;
import dev.earmark.internal.matrix.MatrixFiles;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import dev.earmark.matrix.MatrixFormat;
import dev.earmark.model.Ability;
import dev.earmark.model.HmmModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;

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

  private record Draw(int hmm, long seed, Path file) {}

  @Override
  public Usage usage() {
    return new Usage(
        "-m MODEL --count N --frames T -o DIR",
        "Draw sequences of frames from an HMM",
        "Each sequence is a matrix with a row a frame. With an HMM for each label, each label gets a folder.",
        List.of(
            OptionGroup.of("Options", CommonOptions.MODEL, COUNT, FRAMES, OUTPUT, LABEL, FORMAT)),
        List.of("earmark sample -m takes.json --count 20 --frames 100 -o drawn"));
  }

  @Override
  public void run(Arguments arguments, Console console) {
    InputException.require(
        arguments.operands().isEmpty(), "sample takes no inputs; name the model with -m");
    HmmModel model = ModelFiles.readHmms(Source.of(arguments.get(CommonOptions.MODEL)));
    int frames = Limits.within("--frames", arguments.get(FRAMES), 1, Integer.MAX_VALUE);
    MatrixFormat format = arguments.get(FORMAT);
    var frontEnd = model.frontEnd();
    double hopSeconds = frontEnd == null ? 0.01 : frontEnd.framing().hopSeconds();
    List<Draw> draws = plan(model, arguments);
    AtomicInteger done = new AtomicInteger();
    Parallel.forEach(
        draws.size(),
        index -> {
          Draw draw = draws.get(index);
          MatrixFiles.write(
              model.sample(draw.hmm(), frames, new Random(draw.seed())),
              draw.file(),
              format,
              hopSeconds);
          console.progress("sampling", done.incrementAndGet(), draws.size());
        });
    console.note(
        "wrote "
            + draws.size()
            + (draws.size() == 1 ? " sequence to " : " sequences to ")
            + arguments.get(OUTPUT));
  }

  private static List<Draw> plan(HmmModel model, Arguments arguments) {
    int count = Limits.within("--count", arguments.get(COUNT), 1, 1_000_000);
    List<String> labels = model.hmms().hmms().stream().map(Hmm::label).toList();
    List<String> wanted = arguments.has(LABEL) ? arguments.all(LABEL) : labels;
    OutputNames names = arguments.outputNames(List.of());
    SplittableRandom seeds = new SplittableRandom(arguments.get(CommonOptions.SEED));
    String extension = arguments.get(FORMAT).extension();
    int digits = String.valueOf(count - 1).length();
    List<Draw> draws = new ArrayList<>();
    for (String label : wanted) {
      if (!labels.contains(label)) {
        String remedy =
            !model.can(Ability.CLASSIFY) ? "leave --label out" : Suggestions.remedy(label, labels);
        throw InputException.of("--label: the model has no label %s; %s", label, remedy);
      }
      Path folder = arguments.get(OUTPUT).resolve(label.isEmpty() ? "" : OutputNames.safe(label));
      for (int index = 0; index < count; index++) {
        String name = "sequence-" + "0".repeat(digits - String.valueOf(index).length()) + index;
        draws.add(
            new Draw(labels.indexOf(label), seeds.nextLong(), names.next(folder, name, extension)));
      }
    }
    return draws;
  }
}
