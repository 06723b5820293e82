package dev.earmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FitCommandTest {
  private static final String SEQUENCES = "src/test/resources/reference/hmm/diagonal";

  @TempDir Path folder;

  @Test
  void aRangeKeepsTheLowestBicAndReportsTheSavedModelsLikelihood() {
    Path model = folder.resolve("m.json");
    List<Map<String, String>> rows =
        Run.of(
                "fit",
                SEQUENCES,
                "--states",
                "1..3",
                "--components",
                "1..2",
                "-o",
                model,
                "--format",
                "csv")
            .ok()
            .rows();
    assertThat(rows).hasSize(6);
    Map<String, String> kept =
        rows.stream().filter(row -> row.get("kept").equals("yes")).findFirst().orElseThrow();
    assertThat(rows)
        .allMatch(row -> Double.parseDouble(row.get("bic")) >= Double.parseDouble(kept.get("bic")));
    String total =
        Run.of("score", "-m", model, SEQUENCES, "--total", "--format", "csv")
            .ok()
            .column("log_likelihood")
            .get(0);
    assertThat(Double.parseDouble(total))
        .isCloseTo(Double.parseDouble(kept.get("log_likelihood")), within(1e-9));
  }

  @Test
  void aBadInputStopsTheFitUnlessItIsSkipped() throws IOException {
    Path model = Files.copy(Path.of("config/standard-normal.json"), folder.resolve("m.json"));
    Path bad = Files.writeString(folder.resolve("bad.csv"), "1,2,3\n4,NaN,6\n");
    assertThat(Run.of("fit", SEQUENCES, bad, "-o", model).refusal()).contains("bad.csv", "row 2");
    assertThat(model).hasSameTextualContentAs(Path.of("config/standard-normal.json"));
    Run.of("fit", SEQUENCES, bad, "-o", model, "--skip-bad", "--iterations", 1).ok();
    assertThat(model).content().contains("\"provenance\"");
  }

  @Test
  void matricesOfOtherWidthsAreNamed() throws IOException {
    Path narrow = Files.writeString(folder.resolve("narrow.csv"), "1.5,2\n3,4\n");
    assertThat(Run.of("fit", SEQUENCES, narrow, "-o", folder.resolve("m.json")).refusal())
        .contains("narrow.csv: frames have 2 dimensions");
  }
}
