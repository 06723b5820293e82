package dev.earmark.recipe;

import static dev.earmark.recipe.Phrase.HOP;
import static dev.earmark.recipe.Phrase.RATE_HZ;

import dev.earmark.audio.Recording;
import dev.earmark.internal.mix.Biquad;
import dev.earmark.internal.mix.Mixer;
import dev.earmark.internal.mix.Signals;
import dev.earmark.math.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The voices and other sounds that scenes are made of, as gather-tagger-sounds lays them out. */
final class Material {
  /** A voice is made of neighbouring recordings, until it has so many hops. */
  private static final int VOICE_HOPS = 1200;

  /** By source, so that a large source does not crowd out the small ones. */
  private final List<List<Voice>> voices;

  private final double[] voiceShares;

  /** Groups of sounds that are not speech, each drawn from equally often. */
  private final List<List<float[]>> sounds = new ArrayList<>();

  private final List<float[]> stressed = new ArrayList<>();
  private Mixer mixer;

  private final List<float[]> music;
  private final List<List<float[]>> backgrounds;

  Material(Path folder) {
    Labeller labeller = new Labeller(folder.resolve("words.csv"));
    voices = files(folder.resolve("voices")).stream().map(s -> voices(s, labeller)).toList();
    voiceShares = voices.stream().mapToDouble(source -> Math.sqrt(source.size())).toArray();
    Arrays.parallelPrefix(voiceShares, Double::sum);
    List<float[]> recorded = new ArrayList<>();
    List<float[]> effects = new ArrayList<>();
    for (Path source : files(folder.resolve("noise"))) {
      (source.endsWith("noise") ? recorded : effects).addAll(read(source));
    }
    music =
        files(folder.resolve("music")).stream().flatMap(source -> read(source).stream()).toList();
    List<float[]> pitched =
        Stream.concat(recorded.stream(), effects.stream()).filter(Material::isPitched).toList();
    List<float[]> breaths = breaths();
    List<float[]> crowds = IntStream.range(0, 40).mapToObj(this::crowd).toList();
    List<float[]> coughs = IntStream.range(0, 1000).mapToObj(this::cough).toList();
    sounds.addAll(List.of(recorded, recorded, effects, effects, music, music, pitched, pitched));
    sounds.addAll(List.of(breaths, coughs));
    backgrounds = new ArrayList<>(sounds.subList(0, 7));
    backgrounds.addAll(List.of(recorded, music, music, crowds));
    mixer = new Mixer(RATE_HZ, backgrounds);
  }

  /**
   * From now on, about a quarter of the sounds that are not speech come from these and earlier
   * ones.
   */
  void stress(List<float[]> lookalikes) {
    if (stressed.isEmpty()) {
      sounds.addAll(List.of(stressed, stressed, stressed, stressed));
      backgrounds.addAll(List.of(stressed, stressed));
    }
    stressed.addAll(lookalikes);
    mixer = new Mixer(RATE_HZ, backgrounds);
  }

  float[] music(SplittableRandom random) {
    return any(music, random);
  }

  Mixer mixer() {
    return mixer;
  }

  Voice voice(SplittableRandom random) {
    double share = random.nextDouble(voiceShares[voiceShares.length - 1]);
    return any(voices.get(Math.abs(Arrays.binarySearch(voiceShares, share) + 1)), random);
  }

  /** A sound that is not speech. */
  float[] sound(SplittableRandom random) {
    return any(any(sounds, random), random);
  }

  private static <T> T any(List<T> list, SplittableRandom random) {
    return list.get(random.nextInt(list.size()));
  }

  private static List<Voice> voices(Path source, Labeller labeller) {
    List<Voice> voices = new ArrayList<>();
    List<Phrase> recordings = new ArrayList<>();
    int hops = 0;
    for (Path file : files(source)) {
      float[] samples = Recording.of(file).samples(RATE_HZ);
      boolean[] sounding =
          samples.length < 20 * HOP ? new boolean[0] : labeller.sounding(file, samples);
      if (!Run.of(sounding, true).isEmpty()) {
        recordings.add(new Phrase(samples, sounding));
        hops += sounding.length;
      }
      if (hops >= VOICE_HOPS) {
        voices.add(new Voice(recordings));
        recordings.clear();
        hops = 0;
      }
    }
    return voices;
  }

  /** The pauses of readers and speakers that hold more than the sound of the room. */
  private List<float[]> breaths() {
    return voices.stream()
        .flatMap(List::stream)
        .flatMap(voice -> voice.pauses().stream().filter(Material::isBreath).limit(2))
        .toList();
  }

  private static boolean isBreath(float[] pause) {
    return pause.length > 20 * HOP
        && Signals.activeLevel(pause) > Voice.LEVEL * Signals.amplitude(-35)
        && !isPitched(pause);
  }

  /** The murmur of so many people that no word stands out is background too. */
  private float[] crowd(int seed) {
    var random = new SplittableRandom(seed);
    float[] crowd = new float[15 * RATE_HZ];
    for (int people = random.nextInt(10, 30); people > 0; people--) {
      float[] voice = voice(random).phrase(VOICE_HOPS, random).samples();
      double speed = random.nextDouble(0.9, 1.1);
      Signals.addAtLevel(
          Signals.loop(voice, random.nextInt(voice.length), speed, crowd.length), 1, crowd, 0);
    }
    return crowd;
  }

  /** A fit of coughs: bursts of breath through one unmoving mouth, some of which end in voice. */
  private float[] cough(int seed) {
    var random = new SplittableRandom(seed);
    float[] vowel = loudestPart(voice(random).phrase(200, random).samples(), 4 * HOP);
    float[] fit = new float[2 * RATE_HZ];
    int at = 0;
    for (int coughs = random.nextInt(1, 5); coughs > 0; coughs--) {
      int hops = random.nextInt(18, 50);
      float[] held = Signals.loop(vowel, 0, random.nextDouble(0.9, 1.3), hops * HOP);
      float[] burst = new Phrase(held, new boolean[hops]).whispered(random).samples();
      if (random.nextBoolean()) {
        Biquad.lowPass(Signals.logUniform(random, 400, 2500) / RATE_HZ, 0.5).apply(burst);
      }
      Signals.decay(burst, random.nextDouble(1.5, 5));
      float[] voiced = Arrays.copyOf(held, random.nextInt(3, 14) * HOP);
      Signals.fade(voiced, 2 * HOP);
      double level = Signals.activeLevel(burst) * Signals.amplitude(random.nextDouble(-20, 4));
      Signals.addAtLevel(voiced, level, burst, random.nextInt(burst.length / 2));
      Signals.addAtLevel(burst, Signals.amplitude(random.nextDouble(-8, 0)), fit, at);
      at += random.nextInt(3 * hops / 4, hops + 10) * HOP;
    }
    return Arrays.copyOf(fit, Math.min(fit.length, at + 15 * HOP));
  }

  private static float[] loudestPart(float[] signal, int length) {
    return IntStream.range(0, signal.length / length)
        .mapToObj(part -> Arrays.copyOfRange(signal, part * length, (part + 1) * length))
        .max(Comparator.comparingDouble(Signals::activeLevel))
        .orElseThrow();
  }

  /** Cries, barks and motors are what is most easily taken for a voice. */
  private static boolean isPitched(float[] sound) {
    float[] periodicity = VowelRule.periodicity(sound);
    return IntStream.range(0, periodicity.length).filter(t -> periodicity[t] > 0.85).count()
        > periodicity.length / 25;
  }

  private static List<float[]> read(Path source) {
    List<Path> files = files(source);
    return Parallel.map(files.size(), i -> Recording.of(files.get(i)).samples(RATE_HZ)).stream()
        .filter(sound -> sound.length > 5 * HOP)
        .toList();
  }

  private static List<Path> files(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
