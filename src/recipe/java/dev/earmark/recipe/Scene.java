package dev.earmark.recipe;

import static dev.earmark.internal.mix.Signals.amplitude;
import static dev.earmark.internal.mix.Signals.logUniform;
import static dev.earmark.recipe.Utterance.HOP;

import dev.earmark.internal.crf.Crf;
import dev.earmark.internal.mix.Mixer;
import dev.earmark.internal.mix.Signals;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** A generated recording of up to three people taking turns, and where in it they speak. */
final class Scene {
  /** A silence shorter than this many hops is part of the speech. */
  private static final int SHORTEST_PAUSE = 19;

  // Labels take in the faint start and end of a phrase, by this many hops.
  private static final int LEAD = 2;
  private static final int TRAIL = 4;

  // Speech this far below the background may be missed; this far, it cannot be heard.
  private static final double DOUBTFUL_DECIBELS = -5;
  private static final double MASKED_DECIBELS = -14;

  private static final double LEVEL = 0.05;

  final float[] samples;

  /** For each hop: 1 for speech, 0 for none, or unknown. */
  final short[] labels;

  private final boolean[] speech;
  private final SplittableRandom random;

  private Scene(int hops, SplittableRandom random) {
    samples = new float[hops * HOP];
    speech = new boolean[hops];
    labels = new short[hops];
    this.random = random;
  }

  /** Draws a scene: mostly talk, sometimes a single word or one sound that is not speech. */
  static Scene draw(Material material, SplittableRandom random) {
    double kind = random.nextDouble();
    Mixer mixer = material.mixer();
    int hops =
        kind < 0.15 ? random.nextInt(25, 150) : kind < 0.45 ? 500 : random.nextInt(600, 2400);
    Scene scene = new Scene(hops, random);
    boolean talk = kind < 0.15 || kind > 0.5;
    if (talk) {
      scene.converse(material.voices(), mixer);
    } else if (kind < 0.45) {
      scene.play(material.sounds(), mixer);
    }
    float[] clean = scene.samples.clone();
    if (random.nextDouble() < (talk ? 0.9 : kind < 0.45 ? 0.3 : 1)) {
      mixer.addBackground(scene.samples, random);
    }
    scene.label(clean);
    mixer.record(scene.samples, random);
    if (random.nextDouble() < 0.08) {
      scene.muteSomePauses();
    }
    return scene;
  }

  private void play(List<List<float[]>> groups, Mixer mixer) {
    List<float[]> group = groups.get(random.nextInt(groups.size()));
    float[] sound = group.get(random.nextInt(group.size()));
    double start = random.nextDouble() * Math.max(HOP, sound.length - 0.8 * samples.length);
    float[] played = Signals.loop(sound, start, logUniform(random, 0.65, 1.4), samples.length);
    mixer.equalize(played, random);
    played = random.nextDouble() < 0.3 ? mixer.reverberate(played, random) : played;
    Signals.addAtLevel(played, LEVEL, samples, 0);
  }

  /** Labels the phrases that can be heard, since the others would teach the tagger to guess. */
  private void label(float[] clean) {
    for (int[] run : Utterance.runs(speech, true)) {
      double voice = 0;
      double noise = 1e-20;
      for (int i = Math.max(1, run[0] * HOP); i < run[1] * HOP; i++) {
        double own = clean[i] - 0.9 * clean[i - 1];
        double added = samples[i] - 0.9 * samples[i - 1] - own;
        voice += own * own;
        noise += added * added;
      }
      double decibels = 10 * Math.log10(voice / noise);
      int label = decibels > DOUBTFUL_DECIBELS ? 1 : decibels > MASKED_DECIBELS ? Crf.UNKNOWN : 0;
      Arrays.fill(labels, run[0], run[1], (short) label);
    }
  }

  private void converse(List<List<Utterance>> voices, Mixer mixer) {
    Speaker[] speakers = new Speaker[random.nextInt(1, 4)];
    Arrays.setAll(speakers, i -> new Speaker(voices.get(random.nextInt(voices.size()))));
    double usualGap = logUniform(random, 25, 300);
    double usualTurn = logUniform(random, 60, 500);
    Speaker speaker = speakers[0];
    int latest = Math.min(speech.length / 3, 2 * (int) usualGap);
    int at = random.nextDouble() < 0.35 ? -random.nextInt(20) : random.nextInt(latest);
    while (at < speech.length) {
      at += speaker.say(at, (int) (15 + usualTurn * random.nextExponential()));
      Speaker next = random.nextBoolean() ? speaker : speakers[random.nextInt(speakers.length)];
      boolean interrupts = next != speaker && random.nextDouble() < 0.25;
      at += interrupts ? -random.nextInt(80) : 8 + (int) (usualGap * random.nextExponential());
      speaker = next;
    }
    boolean reverberant = random.nextDouble() < 0.5;
    double spread = random.nextBoolean() ? 6 : 22;
    for (int i = 0; i < speakers.length; i++) {
      float[] track = speakers[i].track;
      mixer.equalize(track, random);
      track = reverberant ? mixer.reverberate(track, random) : track;
      Signals.add(track, i == 0 ? 1 : amplitude(-random.nextDouble(spread)), samples, 0);
    }
    for (int[] run : Utterance.runs(speech, true)) {
      Arrays.fill(
          speech, Math.max(0, run[0] - LEAD), Math.min(speech.length, run[1] + TRAIL), true);
    }
    for (int[] run : Utterance.runs(speech, false)) {
      if (run[1] - run[0] < SHORTEST_PAUSE && run[0] > 0 && run[1] < speech.length) {
        Arrays.fill(speech, run[0], run[1], true);
      }
    }
  }

  /** Editors and codecs leave digital silence. */
  private void muteSomePauses() {
    for (int[] run : Utterance.runs(speech, false)) {
      if (run[1] - run[0] > 30 && (run[0] == 0 || random.nextBoolean())) {
        int end = run[1] - random.nextInt((run[1] - run[0]) / 2);
        int start = run[0] == 0 ? 0 : run[0] + random.nextInt((run[1] - run[0]) / 2);
        Arrays.fill(samples, start * HOP, end * HOP, 0);
      }
    }
  }

  /** One voice, at its own pitch, over the sound of its own room. */
  private final class Speaker {
    final float[] track = new float[samples.length];
    private final Utterance utterance;
    private final double speed = logUniform(random, 0.8, random.nextBoolean() ? 1.15 : 1.42);
    private final double gain;

    Speaker(List<Utterance> versions) {
      utterance = versions.get(random.nextInt(versions.size()));
      gain = LEVEL / Signals.activeLevel(utterance.samples());
      // Without this, the room's sound starting and stopping would give the labels away.
      List<float[]> pauses = utterance.pauses();
      for (int at = 0; !pauses.isEmpty() && at < track.length; ) {
        float[] pause = pauses.get(random.nextInt(pauses.size()));
        float[] piece = Signals.loop(pause, 0, speed, (int) (pause.length / speed));
        Signals.fade(piece, HOP);
        double level = gain * Signals.activeLevel(piece);
        boolean breath = level > LEVEL * amplitude(-32);
        if (breath && random.nextDouble() < 0.8) {
          Signals.addAtLevel(piece, LEVEL * amplitude(-38), track, at);
        } else {
          Signals.add(piece, gain, track, at);
        }
        at += piece.length - HOP;
      }
    }

    /** Speaks for about so many hops from hop {@code at}, and returns how many it took. */
    int say(int at, int hops) {
      boolean[] sounding = utterance.sounding();
      int from = quietestNear(random.nextInt(Math.max(1, sounding.length - hops)), 25);
      int to = quietestNear(Math.min(from + hops + 12, sounding.length - 1), 12);
      int length = Math.max(1, (int) ((to - from) / speed));
      float[] piece = Signals.loop(utterance.samples(), from * HOP, speed, length * HOP);
      Signals.fade(piece, 2 * HOP);
      Signals.add(piece, gain * amplitude(random.nextDouble(-7, 3)), track, at * HOP);
      for (int t = Math.max(0, -at); t < length && at + t < speech.length; t++) {
        speech[at + t] |= sounding[from + (int) (t * speed)];
      }
      return length;
    }

    /** The best place nearby to cut without breaking a syllable. */
    private int quietestNear(int hop, int reach) {
      int best = hop;
      double least = Double.POSITIVE_INFINITY;
      int end = Math.min(hop + reach, utterance.sounding().length - 1);
      for (int t = Math.max(0, hop - reach); t < end; t++) {
        double energy = 0;
        for (int i = t * HOP; i < (t + 1) * HOP; i++) {
          energy += Math.abs(utterance.samples()[i]);
        }
        if (energy < least) {
          least = energy;
          best = t;
        }
      }
      return best;
    }
  }
}
