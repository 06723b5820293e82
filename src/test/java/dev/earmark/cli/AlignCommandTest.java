package dev.earmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlignCommandTest {
  private static final Path PRICE = Path.of("audio/sentences/f2/price.wav");

  @TempDir Path folder;

  private static List<String> labels(Run run, String tier) {
    return run.rows().stream()
        .filter(row -> row.get("tier").equals(tier))
        .map(row -> row.get("label"))
        .toList();
  }

  @Test
  void aCorpusGetsGridsASummaryAndItsUnknownWords() throws IOException {
    Path grids = folder.resolve("grids");
    Path summary = folder.resolve("summary.csv");
    Run run =
        Run.of(
                "align",
                "audio/sentences",
                "--format",
                "textgrid",
                "-o",
                grids,
                "--summary",
                summary)
            .ok();
    assertThat(run.err()).contains("wrong.wav: 1 of 8 words doubted, most of all 'piano'");
    assertThat(grids.resolve("m2/bridge.TextGrid"))
        .content()
        .containsSubsequence("\"words\"", "\"nineteen\"", "\"phones\"");
    assertThat(Files.readAllLines(summary)).hasSize(5);
    Path unknown = grids.resolve("unknown-words.dict");
    assertThat(unknown).content().containsPattern("zorblat\t[A-Z ]+\t# 1 time");

    // The corrected list is kept by a run that does not use it, and is taken by one that does.
    String corrected = Files.readString(unknown).replaceAll("\t[A-Z ]+\t", "\tZ AO1 R B L AE2 T\t");
    Files.writeString(unknown, corrected);
    Run.of("align", PRICE, "--format", "textgrid", "-o", grids).ok();
    assertThat(unknown).hasContent(corrected);
    Run again = Run.of("align", PRICE, "--dictionary", unknown, "--format", "csv").ok();
    assertThat(again.err()).doesNotContain("lacks");
    assertThat(labels(again, "phones")).containsSequence("Z", "AO1", "R", "B", "L", "AE2", "T");
    assertThat(String.join(" ", labels(again, "words")))
        .isEqualTo("doctor zorblat paid five dollars for a map");
  }

  @Test
  void subtitlesKeepTheTranscriptsSpelling() {
    assertThat(Run.of("align", PRICE, "--format", "srt").ok().out().replace('\n', ' '))
        .containsSubsequence("Dr.", "Zorblat paid $5 for a map.");
  }

  @Test
  void aPhoneThatTheModelLacksIsListedAndTheRestAligned() throws IOException {
    Path dictionary = Files.writeString(folder.resolve("odd.dict"), "zorblat Z 99 B L AE T\n");
    Run run = Run.of("align", PRICE, "--dictionary", dictionary, "--format", "csv").ok();
    assertThat(run.err()).contains("zorblat (Z 99 B L AE T, 1 time)");
    assertThat(labels(run, "words")).hasSize(8);
  }

  @Test
  void everyRecordingGetsAnAlignmentOrAMessage() throws IOException {
    Files.copy(PRICE, folder.resolve("none.wav"));
    Files.copy(PRICE, folder.resolve("empty.wav"));
    Files.writeString(folder.resolve("empty.lab"), "\n");
    Run run = Run.of("align", folder, "--format", "textgrid", "-o", folder.resolve("grids"));
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err())
        .contains("none.wav: it has no transcript", "empty.wav: the transcript has no words");
    assertThat(folder.resolve("grids/empty.TextGrid"))
        .content()
        .contains("\"words\"", "\"phones\"");
  }

  @Test
  void eachSpeakerOfAGridGetsAPairOfTiers() throws IOException {
    Files.copy(Path.of("audio/takes/take-1.wav"), folder.resolve("talk.wav"));
    Files.writeString(
        folder.resolve("talk.TextGrid"),
        """
        File type = "ooTextFile"
        Object class = "TextGrid"

        0 6 <exists> 2
        "IntervalTier" "anna" 0 6 2 0 2.3 "Yes, up." 2.3 6 ""
        "IntervalTier" "bob" 0 6 3 0 2.1 "" 2.1 4.5 "No, stop." 4.5 6 ""
        """);
    Run run = Run.of("align", folder.resolve("talk.wav"), "--format", "csv").ok();
    assertThat(labels(run, "anna - words")).containsExactly("yes", "up");
    assertThat(labels(run, "bob - phones")).containsExactly("N", "OW", "S", "T", "AA", "P");
  }

  @Test
  void aDamagedModelIsRefusedByItsField() throws IOException {
    String whole = Files.readString(Path.of("src/test/resources/models/phones-format-2.json"));
    Path model = folder.resolve("model.json");
    Files.writeString(model, whole.replaceFirst("\"roots\": \\[\\s*-?\\d+", "\"roots\": [-9999"));
    assertThat(Run.of("align", "-m", model, PRICE).refusal())
        .contains("in-context", "leads nowhere");
  }
}
