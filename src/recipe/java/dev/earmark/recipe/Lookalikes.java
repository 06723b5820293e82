package dev.earmark.recipe;

import static dev.earmark.recipe.Phrase.RATE_HZ;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Input;
import dev.earmark.internal.mix.Signals;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import dev.earmark.model.CrfModel;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Finds the noises and the music that a tagger is tempted to take for speech. */
final class Lookalikes {
  private static final int TRIALS = 14_000;
  private static final int LONGEST_SAMPLES = 3 * RATE_HZ;

  /** An excerpt tempts if its frames' probabilities of speech add up to this. */
  private static final double TEMPTING_FRAMES = 4;

  private Lookalikes() {}

  /** Tries excerpts of the material's sounds at many speeds and colours. */
  static List<float[]> find(Material material, CrfModel tagger) {
    return Parallel.map(TRIALS, seed -> trial(material, tagger, new SplittableRandom(-1 - seed)))
        .stream()
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<float[]> trial(
      Material material, CrfModel tagger, SplittableRandom random) {
    float[] sound = random.nextBoolean() ? material.music(random) : material.sound(random);
    double speed = Signals.logUniform(random, 0.55, 1.8);
    int length = (int) Math.min(LONGEST_SAMPLES, sound.length / speed);
    double start = random.nextDouble() * (sound.length - length * speed);
    float[] excerpt = Signals.loop(sound, start, speed, length);
    material.mixer().equalize(excerpt, random);
    float[] padded = new float[length + RATE_HZ / 5];
    Signals.add(excerpt, 1, padded, RATE_HZ / 10);
    double[] speech = {0};
    tagger.trace(
        Input.of(Recording.of(length == LONGEST_SAMPLES ? excerpt : padded, RATE_HZ)),
        Listener.SILENT,
        block -> IntStream.range(0, block.count()).forEach(t -> speech[0] += block.get(t, 1)));
    return speech[0] >= TEMPTING_FRAMES ? Optional.of(excerpt) : Optional.empty();
  }
}
