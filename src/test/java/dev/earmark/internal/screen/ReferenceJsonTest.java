package dev.earmark.internal.screen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.model.HmmModel;
import dev.earmark.task.Earmark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReferenceJsonTest {
  /** Fitted on audio/session with {@code --states 2 --components 1 --deltas 0 --iterations 3}. */
  private static final Path FORMAT_2 = Path.of("src/test/resources/models/lone-format-2.json");

  private static double unusualness(HmmModel model, String take) {
    return model.screen(Recording.of(Path.of("audio/session", take))).unusualness().orElseThrow();
  }

  @Test
  void format2OpensWholeAndJudgesAsItDid(@TempDir Path folder) {
    HmmModel model = Earmark.loadHmms(FORMAT_2);
    assertThat(unusualness(model, "take-01.flac")).isCloseTo(0.845, within(0.02));
    assertThat(unusualness(model, "take-11.flac")).isCloseTo(6.081, within(0.02));
    Earmark.save(model, folder.resolve("again.json"));
    assertThat(folder.resolve("again.json")).hasSameTextualContentAs(FORMAT_2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"values\": \" | \"values\": \"AAAA | spectrum.values",
        "\"values\": \" | \"values\": \"? | spectrum.values",
        "\"recordings\": [ | \"recordings\": [1, | spectrum.values",
        "\"medians\": [ | \"medians\": [1, | reference.medians",
        "\"roughness\" | \"smoothness\" | smoothness",
        "\"deviations\": [ | \"deviations\": [- | deviations"
      })
  void aDamagedReferenceIsRefusedByField(String from, String to, String field) throws IOException {
    byte[] damaged = Files.readString(FORMAT_2).replace(from, to).getBytes(UTF_8);
    assertThatThrownBy(() -> ModelFiles.read(Source.of("m.json", damaged)))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("m.json", field);
  }
}
