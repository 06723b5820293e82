package dev.earmark.recipe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.store.SpeechTagger;
import dev.earmark.io.Source;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.Segment;
import dev.earmark.math.Parallel;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.DoubleToIntFunction;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Measures the built-in tagger on what it was not trained on, and prints the frame errors. */
@Tag("data")
class TaggerAccuracyTest {
  private final Path data = Path.of(System.getProperty("earmark.data", "data"));

  private record Count(long wrong, long frames) {}

  /** The truth at a time is 1 for speech, 0 for none, and negative where it is unknown. */
  private static Count count(Recording recording, DoubleToIntFunction truth) {
    long wrong = 0;
    long frames = 0;
    for (Segment segment : SpeechTagger.MODEL.tag(recording)) {
      for (double t = Math.ceil(100 * segment.start() - 0.5) + 0.5; t < 100 * segment.end(); t++) {
        int label = truth.applyAsInt(t / 100);
        frames += label < 0 ? 0 : 1;
        wrong += label < 0 || segment.label().equals(TaggerRecipe.LABELS.get(label)) ? 0 : 1;
      }
    }
    return new Count(wrong, frames);
  }

  private static double percent(String name, int recordings, IntFunction<Count> each) {
    Count all =
        Parallel.fold(
            recordings, each, (a, b) -> new Count(a.wrong + b.wrong, a.frames + b.frames));
    double percent = 100.0 * (double) all.wrong / (double) all.frames;
    System.out.printf(Locale.ROOT, "%s: %.1f%% of %d frames%n", name, percent, all.frames);
    return percent;
  }

  private static double taggedAsSpeech(String name, List<Path> files) {
    return percent(name, files.size(), i -> count(Recording.of(files.get(i)), time -> 0));
  }

  @Test
  void heldOutNoiseAndMusicAreNotSpeech() {
    assertThat(taggedAsSpeech("noise", Material.noise(data.resolve("noise"), true))).isLessThan(3);
    assertThat(taggedAsSpeech("music", Material.music(data.resolve("music"), true))).isLessThan(3);
  }

  @Test
  void mixturesOfHeldOutSpeakersAndSounds() {
    Material material =
        Material.load(
            data.resolve("read-speech"), data.resolve("noise"), data.resolve("music"), true);
    IntFunction<Count> each =
        index -> {
          Scene scene = Scene.draw(material, new SplittableRandom(-1 - index));
          Recording recording = Recording.of(scene.samples, Utterance.RATE_HZ);
          return count(recording, time -> scene.labels[(int) (100 * time)]);
        };
    assertThat(percent("mixtures", 250, each)).isLessThan(8);
  }

  @Test
  void meetings() {
    Path folder = data.resolve("meetings");
    List<Entry> entries =
        Corpus.of(folder)
            .withLabels(Source.of(folder.resolve("turns.rttm")), LabelOptions.defaults())
            .entries();
    IntFunction<Count> each =
        index -> {
          List<Segment> turns = entries.get(index).annotation().segments();
          return count(
              entries.get(index).input().recording(),
              time -> turns.stream().anyMatch(t -> t.start() <= time && time < t.end()) ? 1 : 0);
        };
    assertThat(percent("meetings", entries.size(), each)).isLessThan(17.5);
  }
}
