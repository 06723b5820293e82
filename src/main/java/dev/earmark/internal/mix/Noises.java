package dev.earmark.internal.mix;

import static dev.earmark.internal.mix.Signals.amplitude;
import static dev.earmark.internal.mix.Signals.logUniform;

import java.util.SplittableRandom;

/** Generated sounds of the kinds that most recordings have in the background. */
final class Noises {
  private static final int WAVE_SAMPLES = 1024;

  private final int rateHz;
  private final SplittableRandom random;

  Noises(int rateHz, SplittableRandom random) {
    this.rateHz = rateHz;
    this.random = random;
  }

  private float[] white(int length) {
    float[] noise = new float[length];
    for (int i = 0; i < length; i++) {
      long bits = random.nextLong();
      noise[i] = ((short) bits + (short) (bits >> 16) + (short) (bits >> 32)) / 32768f;
    }
    return noise;
  }

  /** Steady noise, from white to a rumble. */
  float[] hiss(int length) {
    float[] noise = white(length);
    if (random.nextDouble() < 0.8) {
      float[] low = noise.clone();
      Biquad.lowPass(logUniform(random, 30, 1500) / rateHz, 0.5).apply(low);
      Signals.add(low, amplitude(random.nextDouble(5, 40)), noise, 0);
    }
    return noise;
  }

  /** Mains hum or the whine of a motor. */
  float[] hum(int length) {
    double hertz = random.nextBoolean() ? 10 * random.nextInt(5, 7) : logUniform(random, 70, 1200);
    return tone(wave(hertz), hertz, 0, length);
  }

  /** Clicks, knocks, rustles and breaths at random times. */
  float[] bursts(int length) {
    float[] result = new float[length];
    double gapSeconds = logUniform(random, 0.12, 3);
    double at = random.nextDouble() * gapSeconds * rateHz;
    for (; at < length; at += (0.02 + random.nextExponential() * gapSeconds) * rateHz) {
      float[] burst = white(2 + (int) (logUniform(random, 0.01, 1.2) * rateHz));
      if (random.nextBoolean()) {
        Biquad.lowPass(logUniform(random, 60, 3000) / rateHz, logUniform(random, 0.5, 6))
            .apply(burst);
      }
      for (int peaks = random.nextInt(4); peaks > 0; peaks--) {
        double frequency = logUniform(random, 100, Math.max(200, 0.47 * rateHz)) / rateHz;
        Biquad.peak(frequency, logUniform(random, 0.7, 12), random.nextDouble(25)).apply(burst);
      }
      if (random.nextDouble() < 0.6) {
        Signals.decay(burst, random.nextDouble(3, 9));
      } else {
        Signals.fade(burst, burst.length / random.nextInt(2, 5));
      }
      if (random.nextDouble() < 0.3) {
        flutter(burst, 1 + (int) (logUniform(random, 0.005, 0.08) * rateHz), 20);
      }
      Signals.addAtLevel(burst, amplitude(random.nextDouble(-20, 0)), result, (int) at);
    }
    return result;
  }

  /** Wind, breath or handling on the microphone: swells of low rumble. */
  float[] puffs(int length) {
    float[] result = new float[length];
    Biquad lowPass =
        Biquad.lowPass(logUniform(random, 40, 400) / rateHz, logUniform(random, 0.5, 2));
    for (int at = random.nextInt(rateHz);
        at < length;
        at += random.nextInt(rateHz / 2, 5 * rateHz)) {
      float[] puff = white((int) (logUniform(random, 0.15, 2) * rateHz));
      lowPass.apply(puff);
      Signals.fade(puff, puff.length / random.nextInt(2, 8));
      flutter(puff, 1 + (int) (logUniform(random, 0.03, 0.3) * rateHz), 12);
      Signals.addAtLevel(puff, amplitude(random.nextDouble(-15, 0)), result, at);
    }
    return result;
  }

  /** Traffic, ventilation or a lorry: steady noise with next to nothing above its corner. */
  float[] rumble(int length) {
    float[] noise = white(length);
    Biquad.lowPass(logUniform(random, 15, 100) / rateHz, 0.5).apply(noise);
    Biquad.lowPass(logUniform(random, 60, 250) / rateHz, 0.7).apply(noise);
    return noise;
  }

  /** Chairs and doors: clicks at a wandering rate, which ring in a few fixed resonances. */
  float[] creaks(int length) {
    float[] result = new float[length];
    for (int at = random.nextInt(rateHz);
        at < length;
        at += random.nextInt(rateHz / 3, 4 * rateHz)) {
      float[] creak = new float[(int) (logUniform(random, 0.08, 1) * rateHz)];
      double period = rateHz / logUniform(random, 25, 900);
      double roughness = random.nextDouble(0.15);
      for (double click = 0; click < creak.length; click += Math.max(2, period)) {
        creak[(int) click] = 1 - random.nextFloat() / 2;
        period *= Math.exp(roughness * random.nextGaussian() / 2);
      }
      for (int peaks = random.nextInt(2, 6); peaks > 0; peaks--) {
        double frequency = logUniform(random, 150, 6000) / rateHz;
        Biquad.peak(frequency, logUniform(random, 2, 20), random.nextDouble(10, 35)).apply(creak);
      }
      Signals.fade(creak, creak.length / random.nextInt(2, 12));
      Signals.addAtLevel(creak, amplitude(random.nextDouble(-15, 0)), result, at);
    }
    return result;
  }

  /** Beeps and tunes: notes of a few timbres, plucked or held. */
  float[] notes(int length) {
    float[] result = new float[length];
    double beat = logUniform(random, 0.1, 0.7) * rateHz;
    for (int voices = random.nextInt(1, 4); voices > 0; voices--) {
      double lowest = logUniform(random, 55, 700);
      float[] wave = wave(2 * lowest);
      double vibrato = random.nextBoolean() ? 0 : random.nextDouble(0.02);
      double fall = random.nextBoolean() ? 0 : random.nextDouble(1, 6);
      double rests = random.nextDouble(0.6);
      for (int at = 0; at < length; ) {
        int samples = 1 + (int) (beat * random.nextInt(1, 4));
        if (random.nextDouble() > rests) {
          double hertz = lowest * Math.pow(2, random.nextInt(13) / 12.0);
          float[] note = tone(wave, hertz, vibrato, (int) (samples * random.nextDouble(0.6, 1.4)));
          Signals.decay(note, fall);
          Signals.fade(note, fall == 0 ? rateHz / 30 : rateHz / 300);
          Signals.add(note, amplitude(random.nextDouble(-8, 0)), result, at);
        }
        at += samples;
      }
    }
    return result;
  }

  /** One period with random harmonics, none of which alias up to this pitch. */
  private float[] wave(double highestHertz) {
    float[] wave = new float[WAVE_SAMPLES];
    int harmonics = (int) Math.min(logUniform(random, 1, 40), rateHz / 2.0 / highestHertz);
    double tilt = random.nextDouble(0.3, 2);
    for (int k = 1; k <= harmonics; k++) {
      double size = Math.pow(k, -tilt) * amplitude(random.nextDouble(-15, 0));
      for (int i = 0; i < WAVE_SAMPLES; i++) {
        wave[i] += (float) (size * Math.sin(2 * Math.PI * k * i / WAVE_SAMPLES + k * k));
      }
    }
    return wave;
  }

  private float[] tone(float[] wave, double hertz, double vibrato, int length) {
    float[] tone = new float[length];
    double phase = 0;
    double step = 0;
    for (int i = 0; i < length; i++) {
      if (i % 32 == 0) {
        step = hertz * WAVE_SAMPLES / rateHz * (1 + vibrato * Math.sin(35.0 * i / rateHz));
      }
      phase += step;
      tone[i] = wave[(int) ((long) phase & (WAVE_SAMPLES - 1))];
    }
    return tone;
  }

  /** Moves the level to a new random value, up to {@code decibels} down, every so many samples. */
  void flutter(float[] signal, int samples, double decibels) {
    double gain = amplitude(-random.nextDouble(decibels));
    for (int at = 0; at < signal.length; at += samples) {
      double step = (amplitude(-random.nextDouble(decibels)) - gain) / samples;
      for (int i = at; i < Math.min(at + samples, signal.length); i++) {
        gain += step;
        signal[i] *= (float) gain;
      }
    }
  }
}
