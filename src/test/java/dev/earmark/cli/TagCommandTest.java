package dev.earmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.matrix.Matrices;
import dev.earmark.io.Source;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands analyze, tag and align. */
class TagCommandTest {
  private static final String TAKE = "audio/takes/take-1.wav";

  @TempDir Path folder;

  @Test
  void analyzeWritesWhatScoreAndTagWouldPrint() {
    Run run =
        Run.of(
            "analyze",
            TAKE,
            "gone.wav",
            "audio/hello-world.wav",
            "-o",
            folder,
            "--format",
            "csv",
            "-q");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("gone.wav");
    Run scores =
        Run.of(
            "score",
            "-m",
            folder.resolve("model.json"),
            TAKE,
            "audio/hello-world.wav",
            "--format",
            "csv");
    assertThat(run.out()).isEqualTo(scores.ok().out());
    assertThat(folder.resolve("scores.csv")).hasContent(scores.out());
    assertThat(folder.resolve("segments.csv"))
        .hasContent(Run.of("tag", TAKE, "audio/hello-world.wav", "--format", "csv").ok().out());
    assertThat(folder.resolve("report.html")).isNotEmptyFile();
  }

  @Test
  void analyzePrintsSpeechForPeopleAndEverythingAsJson() {
    assertThat(Run.of("analyze", TAKE, "--iterations", 1).ok().out())
        .containsSubsequence("per_frame", "The higher the log-likelihood", "confidence", " speech ")
        .doesNotContain("non-speech");
    String printed = Run.of("analyze", TAKE, "--iterations", 1, "--format", "json").ok().out();
    Json json = Json.read(Source.of("printed", printed.getBytes(StandardCharsets.UTF_8)));
    assertThat(json.get("scores").asList()).hasSize(1);
    assertThat(json.get("segments").asList()).hasSizeGreaterThan(2);
    assertThat(Run.of("analyze", "gone.wav").refusal()).contains("gone.wav");
  }

  @Test
  void segmentsCoverTheRecordingForEveryKindOfModel() {
    double seconds = Recording.of(Path.of(TAKE)).describe(Listener.SILENT).seconds();
    for (Run run :
        List.of(
            Run.of("tag", TAKE, "--format", "csv"),
            Run.of("tag", TAKE, "--format", "csv", "-m", Models.TAKES),
            Run.of("tag", TAKE, "--format", "csv", "-m", Models.WORDS))) {
      double time = 0;
      for (Map<String, String> row : run.ok().rows()) {
        assertThat(Double.parseDouble(row.get("start"))).isEqualTo(time);
        time = Double.parseDouble(row.get("end"));
      }
      assertThat(time).isCloseTo(seconds, within(1e-9));
    }
  }

  @Test
  void clipsAreTheKeptSegments() {
    Run run = Run.of("tag", TAKE, "--clips", folder, "--keep", "speech", "--format", "csv").ok();
    assertThat(run.column("label")).containsOnly("speech");
    assertThat(folder.toFile().list()).hasSameSizeAs(run.rows());
    Map<String, String> first = run.rows().get(0);
    assertThat(
            Recording.of(folder.resolve("take-1-0001-speech.wav"))
                .describe(Listener.SILENT)
                .seconds())
        .isCloseTo(
            Double.parseDouble(first.get("end")) - Double.parseDouble(first.get("start")),
            within(2e-4));
    assertThat(Run.of("tag", TAKE, "--keep", "speach").refusal()).contains("did you mean speech?");
  }

  @Test
  void theOutputIsAFileByItsExtensionOrElseAFolder() {
    Run.of("tag", TAKE, "-o", folder.resolve("one.TextGrid")).ok();
    assertThat(folder.resolve("one.TextGrid")).content().startsWith("File type");
    Run.of(
            "tag",
            "audio/words/yes/f1.wav",
            "audio/words/no/f1.wav",
            "--format",
            "audacity",
            "-o",
            folder.resolve("many"))
        .ok();
    assertThat(folder.resolve("many").toFile().list()).containsExactlyInAnyOrder("yes", "no");
    assertThat(folder.resolve("many/no/f1.txt")).isNotEmptyFile();
    assertThat(Run.of("tag", "audio/takes", "--format", "textgrid").refusal()).contains("-o");
    Run.of("tag", "audio/takes", "--format", "htk", "-o", folder.resolve("out.v2")).ok();
    assertThat(folder.resolve("out.v2/take-3.lab")).isNotEmptyFile();
  }

  @Test
  void aLabelFileBesideTheInputIsNeverReplaced() throws IOException {
    Path sound = Files.copy(Path.of(TAKE), folder.resolve("take.wav"));
    Path labels = Files.writeString(folder.resolve("take.txt"), "0\t1\tmine\n");
    Run.of("tag", sound, "--format", "audacity", "-o", folder).refusal();
    assertThat(labels).content().contains("mine");
    Run.of("tag", sound, "-o", labels).refusal();
    assertThat(labels).content().contains("mine");
  }

  @Test
  void aFailedRunKeepsTheEarlierOutputAndNoOutputReplacesAnInput() throws IOException {
    Path earlier = Files.writeString(folder.resolve("tags.csv"), "earlier");
    Run.of("tag", "gone.wav", "-o", earlier).refusal();
    assertThat(earlier).hasContent("earlier");
    Path sound = Files.copy(Path.of(TAKE), folder.resolve("take.wav"));
    Path model = Files.copy(Models.TAKES, folder.resolve("model.json"));
    assertThat(Run.of("tag", sound, "-o", sound).refusal()).contains("also an input");
    assertThat(Run.of("tag", sound, "--report", sound).refusal()).contains("also an input");
    assertThat(Run.of("tag", sound, "-m", model, "-o", model).refusal()).contains("also an input");
    assertThat(Run.of("analyze", sound, "--init", model, "-o", folder).refusal())
        .contains("also an input");
    assertThat(folder.toFile().list()).hasSize(3);
  }

  @Test
  void aPipeIsTaggedAsTheFileIs() throws IOException {
    Run piped =
        Run.withInput(Files.readAllBytes(Path.of(TAKE)), "tag", "-", "--format", "csv").ok();
    Run named = Run.of("tag", TAKE, "--format", "csv");
    assertThat(piped.column("end")).isEqualTo(named.column("end"));
  }

  @Test
  void theBestLabellingComesFirstAndMarginalsSumToOne() {
    Run best = Run.of("tag", TAKE, "--n-best", 3, "--format", "csv").ok();
    Run plain = Run.of("tag", TAKE, "--posteriors", folder, "--format", "csv").ok();
    assertThat(best.column("end")).startsWith(plain.column("end").toArray(String[]::new));
    assertThat(best.column("rank")).contains("1", "2", "3");
    assertThat(Matrices.read(Source.of(folder.resolve("take-1.npy"))).toRows())
        .satisfies(rows -> assertThat(rows[99][0] + rows[99][1]).isCloseTo(1, within(1e-9)));
  }

  @Test
  void alignSpellsEachTranscript() throws IOException {
    Run run =
        Run.of("align", "-m", Models.WORDS, "--list", "audio/takes/list.csv", "--format", "csv")
            .ok();
    Run list = new Run(0, Files.readString(Path.of("audio/takes/list.csv")), "");
    assertThat(run.column("label").stream().filter(label -> !label.equals("silence")))
        .containsExactly(String.join(" ", list.column("text")).split(" "));
    assertThat(Run.of("align", "-m", Models.WORDS, TAKE).refusal()).contains("no transcript");
  }

  @Test
  void theLaunchersRehearsalRuns() throws IOException {
    assertThat(Rehearsal.run(folder)).isZero();
  }

  @Test
  void doubtsTakeThePlaceOfTheSegmentsInAnyFormat(@TempDir Path own) throws IOException {
    // This model has not heard these words apart, so it hesitates.
    Path model = own.resolve("m.json");
    Run.of("fit-crf", "audio/takes/take-2.wav", "--iterations", 4, "--edge-frames", 0, "-o", model)
        .ok();
    Run listed =
        Run.of("tag", "-m", model, "audio/takes/take-1.wav", "--doubts", 2, "--format", "csv").ok();
    assertThat(listed.column("label")).hasSize(2).allMatch(label -> label.contains(" or "));
    assertThat(listed.column("start").stream().map(Double::valueOf)).isSorted();
    Path file = own.resolve("look.txt");
    Run.of("tag", "-m", model, "audio/takes/take-1.wav", "--doubts", 2, "-o", file).ok();
    assertThat(Files.readAllLines(file))
        .map(line -> line.split("\t")[2])
        .isEqualTo(listed.column("label"));
    assertThat(Run.of("tag", "audio/takes", "--doubts", 2, "--pad", 1).refusal()).contains("--pad");
  }
}
