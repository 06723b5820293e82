package dev.earmark.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.cli.Run;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.crf.CrfOptions;
import dev.earmark.feature.Input;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.model.CrfModel;
import dev.earmark.model.HmmModel;
import dev.earmark.optim.Fit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrfFittingTest {
  private static final Corpus TAKES = Corpus.of(Path.of("audio/takes"));
  private static final CrfOptions QUICK = CrfOptions.defaults().withIterations(15);

  @TempDir Path folder;

  private static double total(CrfModel model) {
    return TAKES.entries().stream()
        .mapToDouble(e -> model.score(e.input(), e.annotation(), Listener.SILENT).logLikelihood())
        .sum();
  }

  @Test
  void savedModelWithPitchAndHmmScoresGivesTheLikelihoodThatWasReported() {
    HmmModel hmm = Earmark.fit(TAKES, HmmOptions.defaults().withIterations(2));
    Fit<CrfModel> result =
        CrfFitting.of(QUICK.withContext(0))
            .pitch(true)
            .hmmScores(List.of(hmm))
            .fit(TAKES, Listener.SILENT);
    Earmark.save(result.model(), folder.resolve("m.json"));
    CrfModel loaded = Earmark.loadCrf(folder.resolve("m.json"));
    assertThat(loaded.crf().shape().dimensions()).isEqualTo(40 + 5 + 6);
    assertThat(loaded.labels()).containsExactly("down", "no", "stop", "up", "yes", "silence");
    assertThat(total(loaded)).isCloseTo(result.logLikelihood(), within(1e-6));
  }

  @Test
  void commandTrainsOnMixedCopiesAndGoesOnFromAModel() {
    Path model = folder.resolve("m.json");
    Object[] plain = {
      "fit-crf",
      "audio/takes",
      "--map-label",
      "*=word",
      "--hidden",
      4,
      "--context",
      1,
      "--iterations",
      2,
      "--format",
      "csv",
      "-o",
      model
    };
    long frames = Long.parseLong(Run.of(plain).ok().column("frames").get(0));
    Path again = folder.resolve("again.json");
    Run mixed =
        Run.of(
                "fit-crf",
                "audio/takes",
                "--map-label",
                "*=word",
                "--init",
                model,
                "--mix",
                2,
                "--noise",
                "audio/words/no",
                "--iterations",
                1,
                "--format",
                "csv",
                "-o",
                again)
            .ok();
    assertThat(mixed.column("frames")).containsExactly(Long.toString(3 * frames));
    assertThat(Earmark.loadCrf(again).crf().shape())
        .isEqualTo(Earmark.loadCrf(model).crf().shape());
    assertThat(Run.of("fit-crf", "audio/takes", "--init", model, "-o", again).refusal())
        .contains("take-1.wav", "no label 'yes'", "--map-label");
  }

  @Test
  void aRecordingWithoutLabelsIsNamedOrSkipped() throws IOException {
    Path stray = Files.copy(Path.of("audio/hello-world.wav"), folder.resolve("stray.wav"));
    Corpus corpus = TAKES.plus(Corpus.of(stray));
    assertThatThrownBy(() -> Earmark.fitCrf(corpus, QUICK)).hasMessageContaining("stray.wav");
    assertThat(
            CrfFitting.of(QUICK.withIterations(1))
                .skippingBad(true)
                .fit(corpus, Listener.SILENT)
                .sequences())
        .isEqualTo(3);
  }

  @Test
  void clipsWithoutAnnotationsHaveTheirClassThroughout() {
    Corpus clips = Corpus.of(Path.of("audio/words/yes"), Path.of("audio/words/no"));
    CrfModel model = Earmark.fitCrf(clips, QUICK);
    assertThat(model.labels()).containsExactly("no", "yes");
    assertThat(model.background()).isNull();
  }

  @Test
  void marginalsOfAnHourOfFramesAreFiniteAndSumToOne() {
    Random random = new Random(1);
    double[] column = new double[360_000];
    for (int t = 0; t < column.length; t++) {
      column[t] = -50 + random.nextGaussian() + (t / 100 % 2 == 1 ? 3 : 0);
    }
    column[200_000] = -1e5;
    Frames frames = Frames.ofColumns(new double[][] {column}, column.length);
    var labels =
        Annotation.of(List.of(new Segment(100, 200, "high"), new Segment(300, 400, "high")));
    CrfModel model =
        Earmark.fitCrf(
            Corpus.of(List.of(Entry.of(frames.slice(0, 500)).withAnnotation(labels))), QUICK);
    long[] rightAndNormalised = new long[3];
    model.trace(
        Input.of(frames),
        Listener.SILENT,
        block -> {
          for (int t = 0; t < block.count(); t++) {
            boolean high = rightAndNormalised[2]++ / 100 % 2 == 1;
            rightAndNormalised[0] += (block.get(t, 0) > 0.5) == high ? 1 : 0;
            rightAndNormalised[1] += Math.abs(block.get(t, 0) + block.get(t, 1) - 1) < 1e-9 ? 1 : 0;
          }
        });
    assertThat(rightAndNormalised[0]).isGreaterThan(350_000);
    assertThat(rightAndNormalised[1]).isEqualTo(360_000);
    assertThatThrownBy(() -> model.tag(new double[][] {{1, 2}}))
        .hasMessageContaining("2 dimensions");
  }

  @Test
  void goesOnFromTheSpeechTaggerWithItsFeaturesAndLabels() {
    Path file = folder.resolve("mine.json");
    Run.of(
            "fit-crf",
            "audio/takes",
            "--init-speech",
            "--map-label",
            "*=speech",
            "--iterations",
            3,
            "--hold-out",
            0,
            "--learning-rate",
            0.0003,
            "-o",
            file)
        .ok();
    CrfModel mine = Earmark.loadCrf(file);
    CrfModel given = Earmark.speechTagger();
    assertThat(mine.frontEnd().agreesWith(given.frontEnd())).isTrue();
    assertThat(mine.labels()).isEqualTo(given.labels());
    Entry take = TAKES.entries().get(0);
    Annotation speech =
        Annotation.of(
            take.annotation().segments().stream()
                .map(word -> new Segment(word.start(), word.end(), "speech"))
                .toList());
    assertThat(mine.score(take.input(), speech, Listener.SILENT).logLikelihood())
        .isGreaterThan(given.score(take.input(), speech, Listener.SILENT).logLikelihood());
  }
}
