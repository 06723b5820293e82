package dev.earmark.recipe;

import static dev.earmark.recipe.Phrase.HOP;
import static dev.earmark.recipe.Phrase.RATE_HZ;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.earmark.audio.Recording;
import dev.earmark.crf.CrfOptions;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.MelBands;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.crf.Crf;
import dev.earmark.internal.crf.CrfTrainer;
import dev.earmark.internal.feature.LiveFrontEnd;
import dev.earmark.internal.io.Json;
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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;

/**
 * Builds the built-in speech tagger in rounds. Each goes on from the one before on new scenes, in
 * which the sounds that were taken for speech come more often.
 */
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

  private static final CrfOptions TRAINING =
      CrfOptions.defaults().withHoldOut(0).withBatchFrames(4096).withL2(30).withDropout(0.05);

  private static final int FIRST_SCENES = 30_000;

  /** A later round, whose scenes have the seeds from {@code firstSeed}. */
  record Round(int firstSeed, int scenes, int passes, double learningRate) {}

  static final List<Round> ROUNDS =
      List.of(
          new Round(100_000, 40_000, 3, 0.002),
          new Round(200_000, 40_000, 3, 0.0015),
          new Round(300_000, 40_000, 2, 0.0008));

  private TaggerRecipe() {}

  /** Takes the folder of gathered sounds, with the aligner's words.csv, and the file to write. */
  public static void main(String[] arguments) throws IOException {
    Material material = new Material(Path.of(arguments[0]));
    CrfOptions options =
        TRAINING.withHidden(96).withContext(31).withEdgeFrames(4).withIterations(3);
    CrfModel model = model(trainer(material, 0, FIRST_SCENES, options).fit(LABELS));
    List<CrfModel> later = new ArrayList<>();
    for (Round round : ROUNDS) {
      model = goOn(material, model, round);
      later.add(model);
    }
    write(mean(later), Path.of(arguments[1]));
  }

  static CrfModel goOn(Material material, CrfModel start, Round round) {
    List<float[]> lookalikes = Lookalikes.find(material, start);
    System.err.println(lookalikes.size() + " sounds were taken for speech");
    material.stress(lookalikes);
    CrfOptions options = TRAINING.withIterations(round.passes).withLearningRate(round.learningRate);
    return model(trainer(material, round.firstSeed, round.scenes, options).refit(start.crf()));
  }

  private static CrfTrainer trainer(
      Material material, int firstSeed, int scenes, CrfOptions options) {
    long[] shown = {-1};
    Listener progress =
        Listener.onProgress(
            (stage, done, total) -> {
              if (20 * done / total > shown[0]) {
                shown[0] = 20 * done / total;
                System.err.println(stage + ": " + 5 * shown[0] + "%");
              }
            });
    var data = Shards.of(Parallel.map(scenes, index -> example(material, firstSeed + index)));
    return new CrfTrainer(data, options, progress);
  }

  private static Batch<short[]> example(Material material, long seed) {
    var random = new SplittableRandom(seed);
    Scene scene = Scene.draw(material, random);
    Recording recording = Recording.of(scene.samples, RATE_HZ);
    if (random.nextDouble() < 0.18) {
      recording = Recording.of(recording.samples(NARROW_RATE_HZ), NARROW_RATE_HZ);
    }
    Frames frames = FRONT_END.read(recording);
    Timeline timeline = Timeline.endless(FRONT_END.framing());
    short[] labels = new short[frames.count()];
    for (int t = 0; t < labels.length; t++) {
      labels[t] = scene.labels[(int) (timeline.centre(t) * RATE_HZ / HOP)];
    }
    return Batch.of(List.of(new Sequence<>("scene " + seed, frames, labels)));
  }

  /** The mean of several rounds' weights varies less than any one round's. */
  static CrfModel mean(List<CrfModel> rounds) {
    List<double[]> all = rounds.stream().map(round -> round.crf().weights()).toList();
    double[] weights = new double[all.get(0).length];
    Arrays.setAll(weights, i -> all.stream().mapToDouble(own -> own[i]).sum() / all.size());
    CrfModel last = rounds.get(rounds.size() - 1);
    return model(last.crf().withWeights(weights), last.provenance());
  }

  private static CrfModel model(Fit<Crf> fit) {
    return model(fit.model(), Provenance.of(fit));
  }

  /** Weights of three decimals keep the file small, and tag as well. */
  private static CrfModel model(Crf crf, Provenance provenance) {
    double[] rounded =
        Arrays.stream(crf.weights()).map(w -> Math.rint(1000 * w) / 1000 + 0).toArray();
    var features = new CrfFeatures(FRONT_END, List.of());
    return new CrfModel(features, crf.withWeights(rounded), LABELS.get(0), provenance);
  }

  static void write(CrfModel model, Path file) throws IOException {
    try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(Json.text(ModelFiles.toJson(model)).getBytes(UTF_8));
    }
  }
}
