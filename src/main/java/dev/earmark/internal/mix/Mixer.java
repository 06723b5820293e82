package dev.earmark.internal.mix;

import static dev.earmark.internal.mix.Signals.amplitude;
import static dev.earmark.internal.mix.Signals.logUniform;

import java.io.Serializable;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Makes a signal sound as if recorded somewhere else, without moving anything in time. Each call
 * draws new conditions, so give it scenes of ten or twenty seconds.
 */
public final class Mixer implements Serializable {
  private static final long serialVersionUID = 1;

  /** The level that backgrounds are set against when the scene itself is silent. */
  private static final double NOMINAL_LEVEL = 0.05;

  private final int rateHz;
  private final List<List<float[]>> backgrounds;

  /**
   * Takes groups of background sounds at the given rate, such as noises and music. Each group is
   * drawn from equally often. With no groups, only generated noise is added.
   */
  public Mixer(int rateHz, List<List<float[]>> backgrounds) {
    this.rateHz = rateHz;
    this.backgrounds = backgrounds.stream().map(List::copyOf).toList();
  }

  /** A room, then background sound, then a microphone and its channel. */
  public float[] mix(float[] scene, SplittableRandom random) {
    float[] result = random.nextBoolean() ? reverberate(scene, random) : scene.clone();
    addBackground(result, random);
    record(result, random);
    return result;
  }

  /** The signal in a random room, from near or far. */
  public float[] reverberate(float[] signal, SplittableRandom random) {
    Room room = new Room(logUniform(random, 0.15, 0.9), random.nextDouble(-6, 18));
    return room.apply(signal, rateHz, random);
  }

  /** Raises or lowers a few random bands, in place. */
  public void equalize(float[] signal, SplittableRandom random) {
    for (int bands = random.nextInt(3); bands > 0; bands--) {
      double frequency = logUniform(random, 80, Math.max(100, rateHz / 2.0)) / rateHz;
      Biquad.peak(frequency, logUniform(random, 0.3, 2), random.nextDouble(-14, 14)).apply(signal);
    }
  }

  /** Adds hiss and a few other sounds, from a little louder than the scene to inaudible. */
  public void addBackground(float[] scene, SplittableRandom random) {
    double level = level(scene);
    var noises = new Noises(rateHz, random);
    int length = scene.length;
    if (random.nextDouble() < 0.85) {
      add(noises.hiss(length), level * amplitude(-random.nextDouble(8, 65)), scene, random);
    }
    if (random.nextDouble() < 0.12) {
      add(noises.hum(length), level * amplitude(-random.nextDouble(10, 50)), scene, random);
    }
    if (random.nextDouble() < 0.45) {
      float[] bursts = noises.bursts(length);
      bursts = random.nextBoolean() ? reverberate(bursts, random) : bursts;
      add(bursts, level * amplitude(-random.nextDouble(-5, 35)), scene, random);
    }
    if (random.nextDouble() < 0.15) {
      add(noises.puffs(length), level * amplitude(-random.nextDouble(-5, 30)), scene, random);
    }
    if (random.nextDouble() < 0.08) {
      add(noises.notes(length), level * amplitude(-random.nextDouble(0, 30)), scene, random);
    }
    if (random.nextDouble() < 0.1) {
      add(noises.creaks(length), level * amplitude(-random.nextDouble(-3, 30)), scene, random);
    }
    if (random.nextDouble() < 0.08) {
      Signals.addAtLevel(
          noises.rumble(length), level * amplitude(random.nextDouble(-10, 25)), scene, 0);
    }
    for (double chance = 0.5; !backgrounds.isEmpty() && random.nextDouble() < chance; chance /= 2) {
      float[] sound = excerpt(length, random);
      if (random.nextDouble() < 0.25) {
        noises.flutter(sound, 1 + (int) (logUniform(random, 0.2, 4) * rateHz), 18);
      }
      add(sound, level * amplitude(-random.nextDouble(-3, 30)), scene, random);
    }
  }

  /** Adds one of the background sounds, so many decibels below the scene. */
  public void addSound(float[] scene, double decibelsBelow, SplittableRandom random) {
    add(excerpt(scene.length, random), level(scene) * amplitude(-decibelsBelow), scene, random);
  }

  /** Adds a sound from another room, and steady noise that is about as loud. */
  public void addThroughWall(float[] sound, double level, float[] scene, SplittableRandom random) {
    Room room = new Room(random.nextDouble(0.4, 1.1), random.nextDouble(-20, -4));
    float[] heard = room.apply(sound, rateHz, random);
    Biquad.lowPass(logUniform(random, 500, 2200) / rateHz, 0.7).apply(heard);
    equalize(heard, random);
    Signals.addAtLevel(heard, level, scene, 0);
    float[] hiss = new Noises(rateHz, random).hiss(scene.length);
    add(hiss, level * amplitude(random.nextDouble(-8, 10)), scene, random);
  }

  private static double level(float[] scene) {
    double own = Signals.activeLevel(scene);
    return own > 0 ? own : NOMINAL_LEVEL;
  }

  /** Passes the signal through a random microphone and channel, in place. */
  public void record(float[] signal, SplittableRandom random) {
    equalize(signal, random);
    if (random.nextDouble() < 0.3) {
      Biquad highPass = Biquad.highPass(logUniform(random, 60, 400) / rateHz, 0.7);
      highPass.apply(signal);
      highPass.apply(signal);
    }
    if (random.nextDouble() < 0.2) {
      Biquad lowPass = Biquad.lowPass(logUniform(random, 2000, 7000) / rateHz, 0.7);
      lowPass.apply(signal);
      lowPass.apply(signal);
    }
    if (random.nextDouble() < 0.15) {
      compress(signal, random);
    }
    if (random.nextDouble() < 0.08) {
      float limit = (float) (Signals.activeLevel(signal) * random.nextDouble(1, 3));
      for (int i = 0; i < signal.length; i++) {
        signal[i] = Math.max(-limit, Math.min(limit, signal[i]));
      }
    }
  }

  /** Automatic gain control, which lifts the pauses, or a noise gate, which sinks them. */
  private void compress(float[] signal, SplittableRandom random) {
    double knee = Signals.activeLevel(signal) * amplitude(-random.nextDouble(10, 25));
    boolean gate = random.nextDouble() < 0.35;
    double release = Math.exp(-1 / (logUniform(random, 0.03, 0.4) * rateHz));
    double envelope = 0;
    for (int i = 0; knee > 0 && i < signal.length; i++) {
      envelope = Math.max(Math.abs(signal[i]) / knee, envelope * release + 1e-9);
      signal[i] *= (float) (gate ? envelope / (1 + envelope) : 1 / Math.sqrt(1 + envelope));
    }
  }

  /** A stretch of a background at a random speed, for all of the scene or a part of it. */
  private float[] excerpt(int length, SplittableRandom random) {
    List<float[]> group = backgrounds.get(random.nextInt(backgrounds.size()));
    float[] source = group.get(random.nextInt(group.size()));
    double speed = logUniform(random, 0.7, 1.4);
    double start = random.nextDouble() * source.length;
    int samples = random.nextDouble() < 0.7 ? length : random.nextInt(length + 1);
    float[] sound =
        source.length < 2 * rateHz
            ? repeated(source, speed, samples, random)
            : Signals.loop(source, start, speed, samples);
    if (samples == length) {
      return sound;
    }
    Signals.fade(sound, (int) (logUniform(random, 0.005, 0.5) * rateHz));
    float[] placed = new float[length];
    Signals.add(sound, 1, placed, random.nextInt(length - samples + 1));
    return placed;
  }

  /** A short sound again and again, with pauses of about one length between. */
  private float[] repeated(float[] source, double speed, int length, SplittableRandom random) {
    float[] once = Signals.loop(source, 0, speed, (int) (source.length / speed));
    float[] sound = new float[length];
    double pause = logUniform(random, 0.05, 3) * rateHz;
    for (double at = -random.nextDouble() * once.length; at < length; ) {
      Signals.add(once, amplitude(-random.nextDouble(10)), sound, (int) at);
      at += 1 + once.length + pause * random.nextExponential();
    }
    return sound;
  }

  private void add(float[] sound, double level, float[] scene, SplittableRandom random) {
    equalize(sound, random);
    Signals.addAtLevel(sound, level, scene, 0);
  }
}
