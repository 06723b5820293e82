package dev.earmark.recipe;

import static dev.earmark.recipe.Utterance.RATE_HZ;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Framing;
import dev.earmark.internal.feature.PitchTracker;
import dev.earmark.internal.mix.Mixer;
import dev.earmark.internal.mix.Signals;
import dev.earmark.math.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The voices and backgrounds that scenes are made of: those to train on, or those held out. */
record Material(List<List<Utterance>> voices, List<List<float[]>> sounds, Mixer mixer) {
  private static final int REPACED_VERSIONS = 2;

  static Material load(Path speech, Path noise, Path music, boolean heldOut) {
    List<Path> files = speech(speech, heldOut);
    List<List<Utterance>> voices = Parallel.map(files.size(), i -> versions(files.get(i), i));
    List<float[]> noises = read(noise(noise, heldOut));
    List<float[]> pieces = read(music(music, heldOut));
    List<float[]> cries = noises.stream().filter(Material::isPitched).toList();
    List<float[]> crowds = IntStream.range(0, 20).mapToObj(seed -> crowd(voices, seed)).toList();
    Mixer mixer =
        new Mixer(
            RATE_HZ,
            List.of(noises, noises, noises, noises, pieces, pieces, pieces, pieces, crowds));
    return new Material(voices, List.of(noises, pieces, cries, cries), mixer);
  }

  /** The murmur of so many people that no word stands out is background too. */
  private static float[] crowd(List<List<Utterance>> voices, int seed) {
    var random = new SplittableRandom(seed);
    float[] crowd = new float[15 * RATE_HZ];
    for (int people = random.nextInt(12, 30); people > 0; people--) {
      float[] voice = voices.get(random.nextInt(voices.size())).get(0).samples();
      double speed = random.nextDouble(0.9, 1.1);
      Signals.addAtLevel(
          Signals.loop(voice, random.nextInt(voice.length), speed, crowd.length), 1, crowd, 0);
    }
    return crowd;
  }

  /** Cries, barks and motors are what is most easily taken for a voice. */
  private static boolean isPitched(float[] sound) {
    Framing framing = Framing.ofMillis(RATE_HZ, 25, 10);
    var tracker = new PitchTracker(framing);
    tracker.accept(sound);
    float[] periodicity = tracker.next((int) framing.frameCount(sound.length))[0];
    return IntStream.range(0, periodicity.length).filter(t -> periodicity[t] > 0.85).count()
        > periodicity.length / 25;
  }

  /** A file's name starts with its speaker and a hyphen. Every twelfth speaker is held out. */
  static List<Path> speech(Path folder, boolean heldOut) {
    List<Path> files = audio(folder);
    List<String> speakers = files.stream().map(Material::prefix).distinct().toList();
    return files.stream().filter(f -> (speakers.indexOf(prefix(f)) % 12 == 5) == heldOut).toList();
  }

  /** The fifth fold of ESC-10 is held out. */
  static List<Path> noise(Path folder, boolean heldOut) {
    return audio(folder).stream().filter(file -> prefix(file).equals("5") == heldOut).toList();
  }

  /** Every fifth piece is held out. */
  static List<Path> music(Path folder, boolean heldOut) {
    List<Path> files = audio(folder);
    return IntStream.range(0, files.size())
        .filter(i -> (i % 5 == 2) == heldOut)
        .mapToObj(files::get)
        .toList();
  }

  private static String prefix(Path file) {
    return file.getFileName().toString().split("-", 2)[0];
  }

  private static List<Path> audio(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().matches(".*\\.(wav|flac|ogg)")).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<float[]> read(List<Path> files) {
    return Parallel.map(files.size(), i -> Recording.of(files.get(i)).samples(RATE_HZ));
  }

  private static List<Utterance> versions(Path file, int seed) {
    float[] wideband = Recording.of(file).samples(2 * RATE_HZ);
    Utterance original =
        Utterance.label(wideband, Recording.of(wideband, 2 * RATE_HZ).samples(RATE_HZ));
    List<Utterance> versions = new ArrayList<>(List.of(original, original));
    var random = new SplittableRandom(seed);
    for (int i = 0; i < REPACED_VERSIONS; i++) {
      versions.add(original.repaced(random));
    }
    return versions;
  }
}
