package dev.earmark.recipe;

import static dev.earmark.internal.mix.Signals.amplitude;
import static dev.earmark.internal.mix.Signals.logUniform;
import static dev.earmark.recipe.Phrase.HOP;

import dev.earmark.internal.crf.Targets;
import dev.earmark.internal.mix.Mixer;
import dev.earmark.internal.mix.Signals;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A generated recording of up to three people taking turns, and where in it they speak. */
final class Scene {
  /** A silence shorter than this many hops is part of the speech. */
  private static final int SHORTEST_PAUSE = 19;

  // Labels take in the faint start and end of a phrase, by this many hops.
  private static final int LEAD = 2;
  private static final int TRAIL = 3;

  // In a room they also take in the echo, for at most so many hops, until it has fallen so far.
  private static final int ECHO_HOPS = 12;
  private static final double ECHO_DECIBELS = 27;

  // Speech this far below the background may be missed; this far, it cannot be heard.
  private static final double DOUBTFUL_DECIBELS = -6;
  private static final double MASKED_DECIBELS = -16;

  final float[] samples;

  /** For each hop: 1 for speech, 0 for none, or unknown. */
  final short[] labels;

  private final boolean[] speech;
  private final Material material;
  private final Mixer mixer;
  private final SplittableRandom random;

  private Scene(int hops, Material material, SplittableRandom random) {
    samples = new float[hops * HOP];
    speech = new boolean[hops];
    labels = new short[hops];
    this.material = material;
    this.random = random;
    mixer = material.mixer();
  }

  /** Draws a scene: mostly talk, sometimes a single word or sounds that are not speech. */
  static Scene draw(Material material, SplittableRandom random) {
    double kind = random.nextDouble();
    int hops =
        kind < 0.12 ? random.nextInt(30, 160) : kind < 0.45 ? 450 : random.nextInt(500, 1500);
    Scene scene = new Scene(hops, material, random);
    boolean talk = kind < 0.12 || kind > 0.5;
    if (talk) {
      scene.converse();
    } else if (kind < 0.45) {
      scene.play();
    }
    float[] clean = scene.samples.clone();
    if (talk && random.nextDouble() < 0.25) {
      scene.mixer.addSound(scene.samples, random.nextDouble(-3, 15), random);
    }
    if (random.nextDouble() < (talk ? 0.85 : kind < 0.45 ? 0.4 : 1)) {
      scene.mixer.addBackground(scene.samples, random);
    }
    if (random.nextDouble() < 0.14) {
      scene.addTalkNextDoor();
    }
    scene.label(clean);
    scene.mixer.record(scene.samples, random);
    if (random.nextDouble() < 0.08) {
      scene.muteSomePauses();
    }
    return scene;
  }

  /** One long sound, or several short ones with pauses between them. */
  private void play() {
    for (int at = random.nextBoolean() ? 0 : random.nextInt(100 * HOP); at < samples.length; ) {
      float[] sound = material.sound(random);
      double speed = logUniform(random, 0.7, 1.4);
      int length = (int) Math.min(samples.length - at, sound.length / speed);
      double start = random.nextDouble() * (sound.length - length * speed);
      float[] played = Signals.loop(sound, start, speed, length);
      Signals.addAtLevel(played, Voice.LEVEL * amplitude(random.nextDouble(-12, 0)), samples, at);
      at += length + random.nextInt(5 * HOP, 120 * HOP);
    }
    mixer.equalize(samples, random);
    if (random.nextDouble() < 0.35) {
      System.arraycopy(mixer.reverberate(samples, random), 0, samples, 0, samples.length);
    }
  }

  /** Voices through a wall: all echo, muffled, and hardly above the sound of the room. */
  private void addTalkNextDoor() {
    Speaker neighbour = new Speaker(material.voice(random), speech.length, random);
    for (int at = random.nextInt(100); at < speech.length; at += random.nextInt(20, 300)) {
      at += neighbour.say(at, random.nextInt(40, 400), new boolean[0]);
    }
    double own = Signals.activeLevel(samples);
    double level = (own > 0 ? own : Voice.LEVEL) * amplitude(-random.nextDouble(22, 45));
    mixer.addThroughWall(neighbour.track, level, samples, random);
  }

  /** Labels the phrases that can be heard, since the others would teach the tagger to guess. */
  private void label(float[] clean) {
    for (Run run : Run.of(speech, true)) {
      double decibels = Math.max(clearance(clean, run, 0.5), clearance(clean, run, 0.98));
      int label =
          decibels > DOUBTFUL_DECIBELS ? 1 : decibels > MASKED_DECIBELS ? Targets.UNKNOWN : 0;
      Arrays.fill(labels, run.start(), run.end(), (short) label);
    }
  }

  /** How far the voices lie above all else, in decibels, after some pre-emphasis. */
  private double clearance(float[] clean, Run run, double emphasis) {
    double voice = 0;
    double noise = 1e-20;
    for (int i = Math.max(1, run.start() * HOP); i < run.end() * HOP; i++) {
      double own = clean[i] - emphasis * clean[i - 1];
      double added = samples[i] - emphasis * samples[i - 1] - own;
      voice += own * own;
      noise += added * added;
    }
    return 10 * Math.log10(voice / noise);
  }

  private void converse() {
    Speaker[] speakers = new Speaker[Math.max(1, random.nextInt(4))];
    Arrays.setAll(speakers, i -> new Speaker(material.voice(random), speech.length, random));
    double usualGap = logUniform(random, 15, 200);
    double usualTurn = logUniform(random, 60, 500);
    Speaker speaker = speakers[0];
    int latest = Math.min(speech.length / 3, 3 * (int) usualGap);
    int at = random.nextDouble() < 0.35 ? -random.nextInt(20) : random.nextInt(latest);
    while (at < speech.length) {
      double hops = Math.min(speech.length - at, usualTurn * random.nextExponential());
      at += speaker.say(at, 15 + (int) hops, speech);
      Speaker next = random.nextBoolean() ? speaker : speakers[random.nextInt(speakers.length)];
      boolean interrupts = next != speaker && random.nextDouble() < 0.25;
      at += interrupts ? -random.nextInt(80) : 8 + (int) (usualGap * random.nextExponential());
      speaker = next;
    }
    boolean reverberant = random.nextDouble() < 0.45;
    double spread = random.nextBoolean() ? 6 : 20;
    float[] echo = new float[samples.length];
    for (int i = 0; i < speakers.length; i++) {
      float[] direct = speakers[i].track;
      mixer.equalize(direct, random);
      float[] heard = reverberant ? mixer.reverberate(direct, random) : direct;
      double gain = i == 0 ? 1 : amplitude(-random.nextDouble(spread));
      Signals.add(heard, gain, samples, 0);
      Signals.add(heard, gain, echo, 0);
      Signals.add(direct, -gain, echo, 0);
    }
    takeInEcho(echo);
    joinWords();
  }

  private void takeInEcho(float[] echo) {
    for (Run run : Run.of(speech, true)) {
      double audible = level(samples, run.start(), run.end()) * amplitude(-ECHO_DECIBELS);
      int end = Math.min(speech.length, run.end() + ECHO_HOPS);
      for (int t = run.end(); t < end && level(echo, t, t + 1) > audible; t++) {
        speech[t] = true;
      }
    }
  }

  private static double level(float[] signal, int fromHop, int toHop) {
    return Signals.activeLevel(Arrays.copyOfRange(signal, fromHop * HOP, toHop * HOP));
  }

  private void joinWords() {
    for (Run run : Run.of(speech, true)) {
      int end = Math.min(speech.length, run.end() + TRAIL);
      Arrays.fill(speech, Math.max(0, run.start() - LEAD), end, true);
    }
    for (Run run : Run.of(speech, false)) {
      if (run.length() < SHORTEST_PAUSE && run.start() > 0 && run.end() < speech.length) {
        Arrays.fill(speech, run.start(), run.end(), true);
      }
    }
  }

  /** Editors and codecs leave digital silence. */
  private void muteSomePauses() {
    for (Run run : Run.of(speech, false)) {
      if (run.length() > 30 && (run.start() == 0 || random.nextBoolean())) {
        int end = run.end() - random.nextInt(run.length() / 2);
        int start = run.start() == 0 ? 0 : run.start() + random.nextInt(run.length() / 2);
        Arrays.fill(samples, start * HOP, end * HOP, 0);
      }
    }
  }
}
