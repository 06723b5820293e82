package dev.earmark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.audio.Sounds;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.Input;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.internal.io.Json;
import dev.earmark.io.Source;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.model.HmmModel;
import dev.earmark.screen.Screening;
import dev.earmark.task.Analysis;
import dev.earmark.task.Earmark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The main job, and the screening that score and inspect share with it. */
class AnalyzeCommandTest {
  private static final Path SESSION = Path.of("audio/session");
  private static final Path CLEAN = SESSION.resolve("take-01.flac");
  private static final Path HUMMING = SESSION.resolve("take-04.flac");

  @TempDir static Path results;
  private static Run first;
  private static Path model;

  @TempDir Path folder;

  @BeforeAll
  static void analyzeTheSession() {
    first = Run.of("analyze", SESSION, "-o", results).ok();
    model = results.resolve("model.json");
  }

  private static double[] unusualness(Run run) {
    return run.column("unusualness").stream().mapToDouble(Double::parseDouble).toArray();
  }

  @Test
  void theTableEndsWithTheThreeSpoiltTakes() {
    assertThat(first.out().lines().findFirst().orElseThrow().split(" +"))
        .containsExactly(
            "file", "seconds", "speech", "log_likelihood", "per_frame", "unusualness", "findings");
    String ending = first.out().substring(first.out().indexOf("3 of 12 need a listen"));
    assertThat(ending)
        .containsSubsequence("take-04", "hum at 50 Hz", "take-11", "unusual", "take-07", "clipped");
  }

  @Test
  void scoringWithTheSavedModelGivesTheSameTableOnAnyThreads() throws IOException {
    for (int threads : new int[] {1, 3}) {
      Run scored =
          Run.of("score", "-m", model, SESSION, "--format", "csv", "--threads", threads).ok();
      assertThat(scored.out())
          .startsWith("file,label,frames,log_likelihood,per_frame,unusualness,findings\n")
          .isEqualTo(Files.readString(results.resolve("scores.csv")));
    }
  }

  @Test
  void findingsGiveExitCode3OnlyIfAsked() {
    Run.of("score", "-m", model, HUMMING).ok();
    Run.of("score", "-m", model, CLEAN, "--fail-on-findings").ok();
    assertThat(
            Run.of("score", "-m", model, CLEAN, HUMMING, "--total", "--fail-on-findings")
                .exitCode())
        .isEqualTo(3);
    assertThat(Run.of("inspect", HUMMING, "--fail-on-findings").exitCode()).isEqualTo(3);
    assertThat(Run.of("analyze", HUMMING, "--iterations", 1, "--fail-on-findings").exitCode())
        .isEqualTo(3);
    assertThat(Run.of("score", "-m", Models.WORDS, CLEAN, "--fail-on-findings").refusal())
        .contains("lone HMM");
  }

  @Test
  void jsonAndInspectGiveTheFiguresAndTheTimes() {
    String printed = Run.of("score", "-m", model, HUMMING, "--format", "json").ok().out();
    Json row = Json.read(Source.of("out.json", printed.getBytes(UTF_8))).asList().get(0);
    assertThat(row.get("findings").asString()).isEqualTo("unusual;hum");
    assertThat(row.get("details").asList().get(1).get("figure").asDouble()).isBetween(-10.0, -4.0);
    assertThat(row.get("stretches").asList().get(0).get("end").asDouble())
        .isCloseTo(2.7, within(0.1));
    assertThat(Run.of("inspect", HUMMING, CLEAN, "--format", "csv").ok().column("details"))
        .containsExactly("mains hum at 50 Hz, 7 dB below the whole sound", "");
  }

  @Test
  void aQuieterCopyIsAsUnusualAndFramesAloneAreJudgedToo() throws IOException {
    Path quiet =
        Files.write(
            folder.resolve("quiet.wav"),
            Sounds.wav(16_000, Sounds.scaled(Recording.of(CLEAN).samples(16_000), 0.4, 0)));
    double[] pair = unusualness(Run.of("score", "-m", model, CLEAN, quiet, "--format", "csv").ok());
    assertThat(pair[1]).isCloseTo(pair[0], within(0.1));

    Run.of("features", CLEAN, HUMMING, "-o", folder.resolve("frames")).ok();
    double[] matrices =
        unusualness(Run.of("score", "-m", model, folder.resolve("frames"), "--format", "csv").ok());
    assertThat(matrices[0]).isLessThan(Screening.THRESHOLD).isLessThan(matrices[1]);
  }

  @Test
  void aBandIsNarrowOnlyBesideWiderOnes() throws IOException {
    List<Object> words = new ArrayList<>(List.of("analyze", "--iterations", 1, "--format", "csv"));
    for (int take = 1; take <= 3; take++) {
      float[] narrow = Recording.of(SESSION.resolve("take-0" + take + ".flac")).samples(8000);
      words.add(
          Files.write(
              folder.resolve(take + ".wav"),
              Sounds.wav(16_000, Recording.of(narrow, 8000).samples(16_000))));
    }
    Run alike = Run.of(words.toArray()).ok();
    assertThat(alike.column("findings")).containsOnly("");
    assertThat(alike.column("unusualness")).containsOnly("");
    assertThat(alike.err()).contains("too few recordings");

    // This one lowers the model's rate, so the others' bands are known only from their files.
    Path slow =
        Files.write(
            folder.resolve("slow.wav"), Sounds.wav(8000, Recording.of(CLEAN).samples(8000)));
    assertThat(
            Run.of("analyze", slow, "audio/takes", "--iterations", 1, "--format", "csv")
                .ok()
                .column("findings"))
        .containsExactly("narrow-band", "", "", "");
  }

  @Test
  void samplesAsFramesAreScreened() {
    Run run =
        Run.of(
                "analyze",
                SESSION,
                "--features",
                "raw",
                "--states",
                1,
                "--components",
                2,
                "--iterations",
                1,
                "--format",
                "csv")
            .ok();
    assertThat(unusualness(run)).hasSize(12);
    assertThat(run.column("findings").get(3)).contains("hum");
    assertThat(run.column("findings").get(6)).contains("clipped");
  }

  @Test
  void manySegmentsAreCountedAndNotListed() {
    assertThat(Run.of("analyze", "audio/words", "--iterations", 1).ok().out())
        .containsPattern("\\d+ segments of speech were found; write them out with -o")
        .doesNotContain("confidence");
  }

  @Test
  void anotherTaggerGivesTheSegments() {
    assertThat(
            Run.of("analyze", "audio/takes/take-2.wav", "--iterations", 1, "--tagger", Models.WORDS)
                .ok()
                .out())
        .containsSubsequence(" down ", " stop ", " yes ")
        .doesNotContain(" silence ");
  }

  @Test
  void aModelOfFormat1HasFindingsAndNoUnusualness() {
    Run run =
        Run.of(
                "score",
                "-m",
                "src/test/resources/models/lone-format-1.json",
                HUMMING,
                "--format",
                "csv")
            .ok();
    assertThat(run.column("unusualness")).containsExactly("");
    assertThat(run.column("findings")).containsExactly("hum");
    assertThat(Double.parseDouble(run.column("log_likelihood").get(0)))
        .isCloseTo(-16573.954021, within(1e-3));
  }

  @Test
  void aMatrixIsReadByTheNamesOfItsColumns() throws IOException {
    Path usual =
        Files.writeString(folder.resolve("a.csv"), "f0,energy\n100,1\n120,3\n90,2\n140,5\n");
    Path swapped =
        Files.writeString(folder.resolve("b.csv"), "energy,f0\n1,100\n3,120\n2,90\n5,140\n");
    Path fitted = folder.resolve("m.json");
    Run.of("fit", usual, "--states", 1, "--components", 1, "-o", fitted).ok();
    List<String> scores =
        Run.of("score", "-m", fitted, usual, swapped, "--format", "csv")
            .ok()
            .column("log_likelihood");
    assertThat(scores.get(1)).isEqualTo(scores.get(0));
  }

  @Test
  void aSinkThatCallsTheModelDoesNotChangeItsTrace() {
    HmmModel lone = Earmark.loadHmms(model);
    Input input = Input.of(Recording.of(Sounds.noise(16_000 * 100, 1), 16_000));
    Frames.Builder calm = new Frames.Builder();
    Frames.Builder busy = new Frames.Builder();
    lone.trace(input, Listener.SILENT, calm::add);
    lone.trace(
        input,
        Listener.SILENT,
        block -> {
          busy.add(block);
          lone.tag(Recording.of(CLEAN));
        });
    assertThat(busy.build().toRows()).isDeepEqualTo(calm.build().toRows());
  }

  @Test
  void oneRecordingIsANormForOthersButNotForItself() throws IOException {
    List<Path> narrow = new ArrayList<>();
    for (Path take : List.of(CLEAN, SESSION.resolve("take-02.flac"))) {
      float[] samples = Recording.of(Recording.of(take).samples(8000), 8000).samples(16_000);
      narrow.add(Files.write(folder.resolve(narrow.size() + ".wav"), Sounds.wav(16_000, samples)));
    }
    Path fitted = folder.resolve("m.json");
    Run.of("fit", narrow.get(0), "--iterations", 1, "-o", fitted).ok();
    assertThat(
            Run.of("score", "-m", fitted, narrow.get(0), narrow.get(1), "--format", "csv")
                .ok()
                .column("findings"))
        .containsExactly("narrow-band", "");
  }

  @Test
  void theLibraryFindsTheSameAmongRecordingsOfOneName() {
    List<Entry> entries =
        new ArrayList<>(List.of(Entry.of(Input.of(Recording.of(new float[9], 16_000)))));
    for (Entry take : Corpus.of(SESSION).entries()) {
      entries.add(
          Entry.of(Input.of(Recording.of(take.input().recording().samples(16_000), 16_000))));
    }
    Analysis analysis =
        Earmark.analyze(
            Corpus.of(entries), HmmOptions.defaults().withIterations(3), Listener.SILENT);
    assertThat(analysis.needingListen())
        .map(row -> analysis.rows().indexOf(row) + 1)
        .containsExactly(4, 11, 7);
  }
}
