package dev.earmark.recipe;

import static dev.earmark.recipe.Phrase.HOP;
import static dev.earmark.recipe.Phrase.RATE_HZ;

import dev.earmark.audio.Recording;
import dev.earmark.crf.CrfOptions;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.MelBands;
import dev.earmark.feature.TimedFrames;
import dev.earmark.internal.crf.Crf;
import dev.earmark.internal.crf.CrfTrainer;
import dev.earmark.internal.feature.LiveFrontEnd;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.model.CrfFeatures;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import dev.earmark.model.CrfModel;
import dev.earmark.model.Provenance;
import dev.earmark.optim.Fit;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Builds the built-in speech tagger from folders of clean speech, noise and music. */
public final class TaggerRecipe {
  static final List<String> LABELS = List.of("non-speech", "speech");

  /** Some scenes pass through this rate, as telephone speech does. */
  private static final int NARROW_RATE_HZ = 8000;

  static final LiveFrontEnd FRONT_END =
      new LiveFrontEnd(
          FrontEndOptions.defaults()
              .withKind(FrontEndOptions.Kind.FBANK)
              .withRateHz(RATE_HZ)
              .withFraming(32, 20)
              .withBands(new MelBands(40, 60, 7400, 1)),
          true,
          2.5,
          NARROW_RATE_HZ);

  static final CrfOptions OPTIONS =
      CrfOptions.defaults()
          .withHidden(48)
          .withContext(63)
          .withHoldOut(0)
          .withBatchFrames(4096)
          .withIterations(6)
          .withL2(50)
          .withDropout(0.08);

  private static final int SCENES = 16_000;

  private TaggerRecipe() {}

  /** Takes the folders of speech, noise and music, the file to write, and optionally a size. */
  public static void main(String[] arguments) {
    Path[] folders = Arrays.stream(arguments).limit(4).map(Path::of).toArray(Path[]::new);
    int count = arguments.length > 4 ? Integer.parseInt(arguments[4]) : SCENES;
    Material material = new Material(folders[0], (file, samples) -> Loudness.sounding(samples));
    Listener progress =
        new Listener() {
          private long shown = -1;

          @Override
          public void progress(String stage, long done, long total) {
            if (20 * done / total > shown) {
              shown = 20 * done / total;
              System.err.println(stage + ": " + 5 * shown + "%");
            }
          }
        };
    Fit<Crf> fit = new CrfTrainer(scenes(material, count), OPTIONS, progress).fit(LABELS);
    var provenance =
        new Provenance(fit.options(), fit.sequences(), fit.frames(), fit.costs(), fit.converged());
    ModelFiles.write(model(fit.model(), provenance), folders[3]);
  }

  /** Weights of two decimals keep the file small, and tag as well. */
  static CrfModel model(Crf crf, Provenance provenance) {
    double[] rounded = Arrays.stream(crf.weights()).map(w -> Math.round(100 * w) / 100.0).toArray();
    var features = new CrfFeatures(FRONT_END, List.of());
    return new CrfModel(features, crf.withWeights(rounded), LABELS.get(0), provenance);
  }

  static Shards<Batch<short[]>> scenes(Material material, int count) {
    return Shards.of(Parallel.map(count, index -> example(material, index)));
  }

  static Batch<short[]> example(Material material, long seed) {
    var random = new SplittableRandom(seed);
    Scene scene = Scene.draw(material, random);
    Recording recording = Recording.of(scene.samples, RATE_HZ);
    if (random.nextDouble() < 0.18) {
      recording = Recording.of(recording.samples(NARROW_RATE_HZ), NARROW_RATE_HZ);
    }
    try (TimedFrames stream = FRONT_END.frames(recording, Listener.SILENT)) {
      Frames frames = stream.readAll();
      short[] labels = new short[frames.count()];
      for (int t = 0; t < labels.length; t++) {
        labels[t] = scene.labels[(int) (stream.timeline().centre(t) * RATE_HZ / HOP)];
      }
      return Batch.of(List.of(new Sequence<>("scene " + seed, frames, labels)));
    }
  }
}
