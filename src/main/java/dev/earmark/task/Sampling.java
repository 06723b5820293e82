package dev.earmark.task;

import dev.earmark.feature.FrontEnd;
import dev.earmark.hmm.Hmm;
import dev.earmark.internal.io.OutputKind;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.internal.io.Outputs;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.math.Limits;
import dev.earmark.internal.task.CorpusFiles;
import dev.earmark.internal.task.MatrixFolder;
import dev.earmark.math.FrameStream;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Options;
import dev.earmark.math.Parallel;
import dev.earmark.matrix.MatrixFormat;
import dev.earmark.model.Ability;
import dev.earmark.model.HmmModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Draws sequences of frames from HMMs, into a matrix each. */
public final class Sampling extends Options<Sampling> {
  private static final long serialVersionUID = 1;

  private final HmmModel model;
  private int count = 1;
  private int frames = 100;
  private List<String> labels;
  private MatrixFormat format = MatrixFormat.NPY;
  private long seed = 1;

  private record Draw(int hmm, long seed, Path file) {}

  private Sampling(HmmModel model) {
    this.model = model;
    labels = known();
  }

  /** One sequence of 100 frames from each of a model's HMMs. */
  public static Sampling of(HmmModel model) {
    return new Sampling(model);
  }

  /** With so many sequences from each HMM. */
  public Sampling withCount(int sequences) {
    return with("count", copy -> copy.count = Limits.within("the count", sequences, 1, 1_000_000));
  }

  /** With so many frames in each sequence. */
  public Sampling withFrames(int length) {
    return with(
        "frames", copy -> copy.frames = Limits.within("the length", length, 1, Integer.MAX_VALUE));
  }

  /** From the HMMs of these labels alone. */
  public Sampling withLabels(List<String> wanted) {
    if (!model.can(Ability.CLASSIFY)) {
      throw InputException.noEffect("label", "on a lone HMM");
    }
    Suggestions.requireAmong("`label`: the model has no label", wanted, known());
    return with("label", copy -> copy.labels = wanted.stream().distinct().toList());
  }

  public Sampling withFormat(MatrixFormat other) {
    return with("format", copy -> copy.format = other);
  }

  public Sampling withSeed(long other) {
    return with("seed", copy -> copy.seed = other);
  }

  private List<String> known() {
    return model.hmms().hmms().stream().map(Hmm::label).toList();
  }

  /**
   * Writes {@code sequence-N} files, in a folder for each label if there are labels, in place of
   * those of an earlier run. Returns their paths.
   */
  public List<Path> writeTo(Path folder, Listener listener) {
    try (Outputs outputs = new Outputs(List::of)) {
      List<Draw> draws = plan(folder, outputs);
      FrontEnd frontEnd = model.frontEnd();
      double hopSeconds = frontEnd == null ? 0 : frontEnd.framing().hopSeconds();
      AtomicInteger done = new AtomicInteger();
      Parallel.forEach(
          draws.size(),
          index -> {
            Draw draw = draws.get(index);
            FrameStream drawn = model.sample(draw.hmm, frames, new Random(draw.seed));
            MatrixFolder.write(drawn, outputs.open(draw.file), format, hopSeconds);
            listener.progress("sampling", done.incrementAndGet(), draws.size());
          });
      outputs.commit();
      return draws.stream().map(Draw::file).toList();
    }
  }

  private List<Draw> plan(Path root, Outputs outputs) {
    OutputKind kind = CorpusFiles.matrices(format);
    SplittableRandom seeds = new SplittableRandom(seed);
    String name = "sequence-%0" + String.valueOf(count - 1).length() + "d." + format.extension();
    List<Draw> draws = new ArrayList<>();
    for (String label : labels) {
      Path folder = label.isEmpty() ? root : root.resolve(OutputNames.safe(label));
      CorpusFiles.matching(folder, Pattern.compile("sequence-\\d+\\." + format.extension()))
          .forEach(old -> outputs.supersede(old, kind));
      for (int index = 0; index < count; index++) {
        Path file = outputs.claim(folder.resolve(String.format(Locale.ROOT, name, index)), kind);
        draws.add(new Draw(known().indexOf(label), seeds.nextLong(), file));
      }
    }
    return draws;
  }
}
