package dev.earmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.internal.io.Json;
import dev.earmark.internal.matrix.Matrices;
import dev.earmark.io.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands score, classify, sample and inspect. */
class ScoreCommandTest {
  private static final Path REFERENCE = Path.of("src/test/resources/reference/hmm/diagonal");
  private static final Path MODEL = REFERENCE.resolve("model.json");
  private static final String HELLO = "audio/hello-world.wav";

  @TempDir Path folder;

  @Test
  void rowsTotalAndFrameValuesAllGiveTheReferenceLikelihood() {
    Json stored = Json.read(Source.of(REFERENCE.resolve("expected.json")));
    double[] expected =
        stored.keys().stream()
            .mapToDouble(file -> stored.get(file).get("log_likelihood").asDouble())
            .toArray();
    Run rows =
        Run.of("score", "-m", MODEL, REFERENCE, "--format", "csv", "--posteriors", folder).ok();
    assertThat(rows.out())
        .startsWith("file,label,frames,log_likelihood,per_frame,unusualness,findings\n");
    assertThat(numbers(rows, "log_likelihood")).containsExactly(expected, within(1e-8));

    Run total = Run.of("score", "-m", MODEL, REFERENCE, "--format", "csv", "--total").ok();
    assertThat(numbers(total, "log_likelihood"))
        .containsExactly(new double[] {Arrays.stream(expected).sum()}, within(1e-8));
    assertThat(total.column("frames")).containsExactly("638");

    double[][] frames = Matrices.read(Source.of(folder.resolve("sequence-0.npy"))).toRows();
    int states = frames[0].length - 1;
    assertThat(Arrays.stream(frames).mapToDouble(row -> row[states]).sum())
        .isCloseTo(expected[0], within(1e-8));
    assertThat(Arrays.stream(frames[7], 0, states).sum()).isCloseTo(1, within(1e-12));
  }

  @Test
  void aRatioIsTheDifferenceOfTwoScoresOnTheSameFrames() {
    Path other = folder.resolve("other.json");
    Run.of("fit", HELLO, "--states", 2, "--iterations", 2, "-o", other).ok();
    ToDoubleFunction<Run> score = run -> numbers(run.ok(), "log_likelihood")[0];
    double own = score.applyAsDouble(Run.of("score", "-m", Models.TAKES, HELLO, "--format", "csv"));
    double theirs = score.applyAsDouble(Run.of("score", "-m", other, HELLO, "--format", "csv"));
    assertThat(
            score.applyAsDouble(
                Run.of("score", "-m", Models.TAKES, "--against", other, HELLO, "--format", "csv")))
        .isEqualTo(own - theirs)
        .isNotZero();
    assertThat(Run.of("score", "-m", Models.WORDS, "--against", other, HELLO).refusal())
        .contains("different frames");
  }

  @Test
  void aBackgroundOfMatricesOfAnotherWidthIsRefused() throws IOException {
    Path narrow = Files.writeString(folder.resolve("narrow.csv"), "a,b\n1,2\n3,5\n4,1\n2,7\n");
    Path other = folder.resolve("narrow.json");
    Run.of("fit", narrow, "--states", 1, "--components", 1, "-o", other).ok();
    assertThat(Run.of("score", "-m", Models.TAKES, "--against", other, HELLO).refusal())
        .contains("different frames");
  }

  @Test
  void eachBadInputGetsALineAndTheRestGoOn() throws IOException {
    Path empty = Files.createFile(folder.resolve("empty.wav"));
    Path text = Files.writeString(folder.resolve("text.wav"), "not sound at all, but only words");
    Run run =
        Run.of("score", "-m", Models.TAKES, empty, HELLO, "gone.wav", text, "--format", "csv");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.column("file")).containsExactly(HELLO);
    assertThat(run.err())
        .hasLineCount(3)
        .containsSubsequence("empty.wav: ", "gone.wav: ", "text.wav: ");
    assertThat(Run.of("score", "-m", Models.TAKES, "gone.wav").refusal()).contains("gone.wav");
  }

  @Test
  void standardInputScoresAsTheFileDoes() throws IOException {
    Run piped =
        Run.withInput(
            Files.readAllBytes(Path.of(HELLO)),
            "score",
            "-m",
            Models.TAKES,
            "-",
            "--format",
            "csv");
    Run named = Run.of("score", "-m", Models.TAKES, HELLO, "--format", "csv");
    assertThat(piped.ok().out()).isEqualTo(named.out().replace(HELLO, "-"));
  }

  @Test
  void classifyRanksTheLabelsAndHonoursAThreshold() {
    String clip = "audio/words/stop/f1.wav";
    Run all = Run.of("classify", "-m", Models.WORDS, clip, "--top", 99, "--format", "csv").ok();
    assertThat(all.column("label"))
        .startsWith("stop")
        .containsExactlyInAnyOrder("yes", "no", "up", "down", "stop");
    assertThat(Arrays.stream(numbers(all, "confidence")).sum()).isCloseTo(1, within(1e-12));
    Run strict =
        Run.of(
            "classify",
            "-m",
            Models.WORDS,
            "--threshold",
            0.5,
            "--top",
            3,
            clip,
            "--format",
            "csv");
    assertThat(strict.ok().column("label")).containsExactly("stop");
    assertThat(Run.of("classify", "-m", Models.TAKES, clip).refusal()).contains("--by-label");
  }

  @Test
  void aClipBelowTheThresholdKeepsARowWithoutALabel() throws IOException {
    String hmm =
        "\"start\": [1], \"transitions\": [[1]], \"weights\": [[1]], \"means\": [[[0]]],"
            + " \"covariance\": \"spherical\", \"covariances\": [[1]]}";
    Path twins =
        Files.writeString(
            folder.resolve("twins.json"),
            "{\"format\": 1, \"kind\": \"hmm\", \"hmms\": [{\"label\": \"a\", "
                + hmm
                + ", {\"label\": \"b\", "
                + hmm
                + "]}");
    Path clip = Files.writeString(folder.resolve("clip.csv"), "0.5\n1\n");
    Run run = Run.of("classify", "-m", twins, clip, "--threshold", 0.6, "--format", "csv").ok();
    assertThat(run.column("label")).containsExactly("");
    assertThat(run.column("confidence")).containsExactly("0.5");
  }

  @Test
  void samplesDependOnTheSeedAndNotOnTheThreads() throws IOException {
    for (String[] run :
        List.of(
            new String[] {"a", "1", "1"},
            new String[] {"b", "1", "3"},
            new String[] {"c", "2", "1"})) {
      Run.of(
              "sample",
              "-m",
              MODEL,
              "--count",
              12,
              "--frames",
              9,
              "-o",
              folder.resolve(run[0]),
              "--seed",
              run[1],
              "--threads",
              run[2])
          .ok();
    }
    byte[] first = Files.readAllBytes(folder.resolve("a/sequence-03.npy"));
    assertThat(folder.resolve("b/sequence-03.npy")).hasBinaryContent(first);
    assertThat(Files.readAllBytes(folder.resolve("c/sequence-03.npy"))).isNotEqualTo(first);
    assertThat(Files.readAllBytes(folder.resolve("a/sequence-04.npy"))).isNotEqualTo(first);
    assertThat(Run.of("inspect", folder.resolve("a"), "--format", "csv").ok().column("frames"))
        .hasSize(12)
        .containsOnly("9");
  }

  @Test
  void inspectGivesEveryParameterAndDescribesSound() {
    double mean =
        Json.read(Source.of(MODEL))
            .get("hmms")
            .asList()
            .get(0)
            .get("means")
            .asList()
            .get(1)
            .asList()
            .get(0)
            .asDoubles()[1];
    assertThat(Run.of("inspect", MODEL, "--format", "csv").ok().rows())
        .anyMatch(
            row ->
                row.get("field").equals("hmms[0].means[1][0][1]")
                    && Double.parseDouble(row.get("value")) == mean);
    assertThat(Run.of("inspect", MODEL).ok().out())
        .contains(AlignedTable.text(mean, 4), "variance 1");
    assertThat(Run.of("inspect", Models.TAKES).ok().out()).contains("Cost per iteration", "mfcc");
    assertThat(Run.of("inspect", HELLO).ok().out()).contains("WAV", "16-bit PCM", "16000");
  }

  private static double[] numbers(Run run, String column) {
    return run.column(column).stream().mapToDouble(Double::parseDouble).toArray();
  }
}
