package dev.earmark.internal.align;

import dev.earmark.audio.Recording;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.lexicon.Lexicon;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.mix.Mixer;
import dev.earmark.internal.mix.Signals;
import dev.earmark.io.Source;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The transcribed speech that the aligner learns from, and the conditions that it is put in. */
final class AlignerSpeech {
  private static final int RATE_HZ = PhoneFrontEnd.FRAMING.rateHz();
  private static final int OLDEST_CHILD = 15;

  /** Every so-manieth reader is kept from the models, for fitting the confidences. */
  private static final int HELD_OUT_EVERY = 7;

  private static final List<String> VOICES =
      List.of("en en-us en+m1 en-us+m2 en+m3 en-us+m5 en+f1 en-us+f2 en+f3 en-us+f4".split(" "));

  /** One recording with its words. */
  record Reading(Path file, String speaker, String text) {}

  /** What is done to a recording. */
  enum Condition {
    CLEAN,
    TELEPHONE,
    NOISE,
    ROOM,
    /** Played faster, which shortens the vocal tract and raises the voice. */
    YOUNGER
  }

  private final Lexicon lexicon;
  private final List<float[]> backgrounds;
  private final Mixer mixer = new Mixer(RATE_HZ, List.of());

  AlignerSpeech(Lexicon lexicon, List<Path> backgroundFolders) {
    this.lexicon = lexicon;
    List<Path> files = new ArrayList<>();
    backgroundFolders.forEach(folder -> files.addAll(files(folder, ".*\\.(wav|flac|ogg)")));
    backgrounds = Parallel.map(files.size(), i -> Recording.of(files.get(i)).samples(RATE_HZ));
  }

  /** LibriSpeech's readers: those to train on, or those held out. */
  static List<Reading> readers(Path folder, boolean heldOut) {
    List<Reading> readings = new ArrayList<>();
    for (Path list : files(folder, ".*\\.trans\\.txt")) {
      table(list)
          .forEach(
              (id, text) ->
                  readings.add(
                      new Reading(list.resolveSibling(id + ".flac"), id.split("-", 2)[0], text)));
    }
    List<String> speakers = readings.stream().map(Reading::speaker).distinct().toList();
    readings.removeIf(one -> (speakers.indexOf(one.speaker) % HELD_OUT_EVERY == 3) != heldOut);
    return readings;
  }

  /** The children of speechocean762's training part. */
  static List<Reading> children(Path folder) {
    Map<String, String> ages = table(folder.resolve("train/spk2age"));
    Map<String, String> speakers = table(folder.resolve("train/utt2spk"));
    Map<String, String> files = table(folder.resolve("train/wav.scp"));
    List<Reading> readings = new ArrayList<>();
    table(folder.resolve("train/text"))
        .forEach(
            (id, text) -> {
              if (Integer.parseInt(ages.get(speakers.get(id))) <= OLDEST_CHILD) {
                readings.add(
                    new Reading(folder.resolve(files.get(id)), "child " + speakers.get(id), text));
              }
            });
    return readings;
  }

  /**
   * Every so-manieth text in one of espeak-ng's voices, since people align synthetic speech too.
   */
  static List<Reading> synthetic(List<Reading> readings, int every, Path folder)
      throws IOException, InterruptedException {
    List<Reading> spoken = new ArrayList<>();
    var random = new SplittableRandom(1);
    for (int index = 0; index < readings.size(); index += every) {
      String voice = VOICES.get(spoken.size() % VOICES.size());
      Path file = folder.resolve(index + ".wav");
      String text = readings.get(index).text.toLowerCase(Locale.ROOT);
      String pace = Integer.toString(random.nextInt(130, 190));
      new ProcessBuilder("espeak-ng", "-v", voice, "-s", pace, "-w", file.toString(), text)
          .start()
          .waitFor();
      spoken.add(new Reading(file, voice, text));
    }
    return spoken;
  }

  /** Each reading once: as it is, or in the other conditions by turns. */
  List<Sequence<Script>> sequences(List<Reading> readings, boolean changed) {
    Condition[] conditions = Condition.values();
    return Parallel.map(
        readings.size(),
        index -> {
          Reading reading = readings.get(index);
          Condition condition = conditions[changed ? 1 + index % (conditions.length - 1) : 0];
          Recording recording = put(reading.file, condition, new SplittableRandom(index));
          Script script =
              new Script(reading.speaker + " " + condition, lexicon.tokens(reading.text), false);
          return new Sequence<>(
              reading.file.toString(),
              PhoneFrontEnd.hear(recording, Listener.SILENT).cepstra(),
              script);
        });
  }

  private Recording put(Path file, Condition condition, SplittableRandom random) {
    float[] samples = Recording.of(file).samples(RATE_HZ);
    double level = Signals.activeLevel(samples);
    if (condition != Condition.CLEAN && random.nextInt(8) == 0) {
      // Digital silence, or long stretches of the background alone.
      float[] padded = new float[samples.length + 6 * RATE_HZ];
      Signals.add(samples, 1, padded, random.nextInt(6 * RATE_HZ));
      samples = padded;
    }
    return switch (condition) {
      case CLEAN -> Recording.of(samples, RATE_HZ);
      case YOUNGER -> Recording.of(samples, RATE_HZ * 6 / 5);
      case NOISE -> Recording.of(withBackground(samples, level, 5, random), RATE_HZ);
      case ROOM -> {
        float[] far = random.nextBoolean() ? mixer.reverberate(samples, random) : samples;
        mixer.record(withBackground(far, level, 15, random), random);
        yield Recording.of(far, RATE_HZ);
      }
      case TELEPHONE -> {
        mixer.record(withBackground(samples, level, 20, random), random);
        yield Recording.of(Recording.of(samples, RATE_HZ).samples(RATE_HZ / 2), RATE_HZ / 2);
      }
    };
  }

  /** Adds a recorded background or a hiss, in place, from so many decibels down to 20 more. */
  private float[] withBackground(
      float[] samples, double level, double leastDb, SplittableRandom random) {
    float[] source = backgrounds.get(random.nextInt(backgrounds.size()));
    float[] sound = Signals.loop(source, random.nextInt(source.length), 1, samples.length);
    if (random.nextInt(3) == 0) {
      double memory = random.nextDouble();
      for (int i = 1; i < sound.length; i++) {
        sound[i] = (float) (memory * sound[i - 1] + random.nextDouble(-1, 1));
      }
    }
    Signals.addAtLevel(
        sound, level * Signals.amplitude(-leastDb - random.nextDouble(20)), samples, 0);
    return samples;
  }

  /** Lines of a key, white space and a value. */
  private static Map<String, String> table(Path file) {
    Map<String, String> table = new TreeMap<>();
    TextFiles.read(Source.of(file))
        .lines()
        .map(line -> line.strip().split("\\s+", 2))
        .forEach(fields -> table.put(fields[0], fields[1]));
    return table;
  }

  private static List<Path> files(Path folder, String pattern) {
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return files.filter(file -> file.toString().matches(pattern)).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
