package dev.earmark.internal.align;

import dev.earmark.internal.align.AlignerSpeech.Reading;
import dev.earmark.internal.lexicon.Lexicon;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.io.Source;
import dev.earmark.math.Listener;
import dev.earmark.model.PhoneModel;
import dev.earmark.model.Provenance;
import dev.earmark.task.Earmark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Builds the built-in English model, and prints the weights for {@link Confidence}. docs/align.md
 * names the data and gives the command. It lies in the package of the code that it calibrates.
 */
public final class AlignerRecipe {
  /** A first model from one in so many of the clean readings aligns all the speech. */
  private static final int FIRST_SHARE = 4;

  private static final int SYNTHETIC_SHARE = 5;

  private AlignerRecipe() {}

  /**
   * Takes CMUdict, the folders of LibriSpeech, speechocean762, noise and music, the output, and a
   * folder to work in.
   */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<Path> paths = Arrays.stream(arguments).map(Path::of).toList();
    Lexicon lexicon = Lexicon.read(Source.of(paths.get(0)));
    AlignerSpeech speech = new AlignerSpeech(lexicon, paths.subList(3, 5));
    List<Reading> readers = AlignerSpeech.readers(paths.get(1), false);
    List<Sequence<Script>> clean = speech.sequences(readers, false);
    List<Sequence<Script>> all = new ArrayList<>(clean);
    all.addAll(speech.sequences(readers, true));
    all.addAll(speech.sequences(AlignerSpeech.children(paths.get(2)), false));
    List<Reading> synthetic =
        AlignerSpeech.synthetic(readers, SYNTHETIC_SHARE, Files.createDirectories(paths.get(6)));
    all.addAll(speech.sequences(synthetic.subList(0, synthetic.size() * 3 / 4), false));
    all.addAll(
        speech.sequences(synthetic.subList(synthetic.size() * 3 / 4, synthetic.size()), true));

    PhoneSet phones = PhoneSet.of(lexicon);
    Acoustics first =
        new PhoneTrainer(shards(clean, FIRST_SHARE), Listener.SILENT).fromScratch(phones);
    PhoneTrainer trainer = new PhoneTrainer(shards(all, 1), Listener.SILENT);
    Acoustics acoustics = trainer.regrow(first);
    long frames = all.stream().mapToLong(one -> one.frames().count()).sum();
    Provenance made =
        new Provenance(Map.of("start", "from-scratch"), all.size(), frames, trainer.costs(), true);
    Earmark.save(
        new PhoneModel(acoustics, lexicon, Bigram.of(shards(clean, 1)), made), paths.get(5));

    List<Reading> others = AlignerSpeech.readers(paths.get(1), true);
    List<Sequence<Script>> heldOut = speech.sequences(others, false);
    ConfidenceRecipe confidence = new ConfidenceRecipe();
    confidence.add(acoustics, heldOut);
    confidence.add(acoustics, speech.sequences(others, true));
    // The same weights serve the smaller models that users fit.
    confidence.add(first, heldOut);
    System.out.println(confidence.fit());
  }

  private static Shards<Batch<Script>> shards(List<Sequence<Script>> sequences, int every) {
    List<Sequence<Script>> some =
        IntStream.range(0, sequences.size())
            .filter(i -> i % every == 0)
            .mapToObj(sequences::get)
            .toList();
    return Shards.of(Batch.pack(some, (earlier, later) -> true));
  }
}
