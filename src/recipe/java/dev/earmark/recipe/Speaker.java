package dev.earmark.recipe;

import static dev.earmark.internal.mix.Signals.amplitude;
import static dev.earmark.internal.mix.Signals.logUniform;
import static dev.earmark.recipe.Phrase.HOP;

import dev.earmark.internal.mix.Signals;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/** One person in a scene: a voice in some manner of speaking, over the sound of its own room. */
final class Speaker {
  final float[] track;
  private final Voice voice;
  private final UnaryOperator<Phrase> manner;
  private final SplittableRandom random;

  Speaker(Voice voice, int hops, SplittableRandom random) {
    this.voice = voice;
    this.random = random;
    track = new float[hops * HOP];
    double speed = random.nextDouble() < 0.3 ? 1 : logUniform(random, 0.8, 1.25);
    manner = manner(speed, random);
    addRoomTone(speed);
  }

  private static UnaryOperator<Phrase> manner(double speed, SplittableRandom random) {
    double kind = random.nextDouble();
    double factor = logUniform(random, 1.5, 3.3);
    long whisperer = random.nextLong();
    if (kind < 0.09) {
      return phrase -> phrase.atSpeed(1.08 * speed).whispered(new SplittableRandom(whisperer));
    } else if (kind < 0.15) {
      return phrase -> phrase.atSpeed(1.05 * speed).falsetto(factor, random);
    } else if (kind < 0.19) {
      return phrase -> phrase.raised(factor);
    } else if (kind < 0.45) {
      return phrase -> phrase.repaced(random).atSpeed(speed);
    }
    return phrase -> phrase.atSpeed(speed);
  }

  /** Without this, the room's sound starting and stopping would give the labels away. */
  private void addRoomTone(double speed) {
    List<float[]> pauses = voice.pauses();
    for (int at = 0; !pauses.isEmpty() && at < track.length; ) {
      float[] pause = pauses.get(random.nextInt(pauses.size()));
      float[] piece = Signals.loop(pause, 0, speed, (int) (pause.length / speed));
      Signals.fade(piece, HOP);
      boolean breath = Signals.activeLevel(piece) > Voice.LEVEL * amplitude(-32);
      if (breath && random.nextDouble() < 0.7) {
        Signals.addAtLevel(piece, Voice.LEVEL * amplitude(-38), track, at);
      } else {
        Signals.add(piece, 1, track, at);
      }
      at += piece.length - HOP;
    }
  }

  /**
   * Speaks for about so many hops from hop {@code at}, marks them, and returns how many it took.
   */
  int say(int at, int hops, boolean[] speech) {
    Phrase plain = voice.phrase(hops, random);
    Phrase phrase = manner.apply(plain);
    float[] samples = phrase.samples();
    Signals.fade(samples, 2 * HOP);
    double level = Signals.activeLevel(plain.samples()) * amplitude(random.nextDouble(-8, 3));
    Signals.addAtLevel(samples, level, track, at * HOP);
    boolean[] sounding = phrase.sounding();
    for (int t = Math.max(0, -at); t < sounding.length && at + t < speech.length; t++) {
      speech[at + t] |= sounding[t];
    }
    return sounding.length + 1;
  }
}
