package dev.earmark.internal.store;

import static dev.earmark.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.internal.io.Json;
import dev.earmark.io.Source;
import dev.earmark.model.HmmModel;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HmmJsonTest {
  private static final Path FORMAT_1 = Path.of("src/test/resources/models/hmm-format-1.json");
  private static final Recording CLIP =
      Recording.of(Path.of("src/test/resources/reference/mfcc/speech.wav"));

  private static HmmModel parse(String text) {
    return ModelFiles.readHmms(Source.of("m.json", text.getBytes(StandardCharsets.UTF_8)));
  }

  @Test
  void format1OpensWholeAndScoresAsItDid(@TempDir Path folder) throws IOException {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.GERMANY);
    try {
      HmmModel model = ModelFiles.readHmms(Source.of(FORMAT_1));
      assertThat(model.logLikelihood(CLIP)).isCloseTo(-4530.865, within(1e-2));
      Path saved = folder.resolve("again.json");
      ModelFiles.write(model, saved);
      assertThat(Json.text(Json.read(Source.of(saved))))
          .isEqualTo(
              Json.text(Json.read(Source.of(FORMAT_1))).replace("\"format\": 1", "\"format\": 2"));
      assertThat(ModelFiles.readHmms(Source.of(saved)).logLikelihood(CLIP))
          .isEqualTo(model.logLikelihood(CLIP));
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void theSmallestFileIsAStandardNormal() {
    HmmModel model = ModelFiles.readHmms(Source.of(Path.of("config/standard-normal.json")));
    assertThat(model.logLikelihood(new double[][] {{0}, {2}}))
        .isCloseTo(-2 - Math.log(2 * Math.PI), within(1e-14));
    assertThatThrownBy(() -> model.logLikelihood(new double[][] {{0, 1}}))
        .hasMessageStartingWith("frames: frames have 2 dimensions, but the model has 1;");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format": 1 | "format": 3 | format is 3, but this Earmark reads formats 1 to 2; upgrade
          "start": [1] | "start": [0.5] | start sums to 0.5
          "transitions": [[1]] | "transitions": [[1, 0]] | hmms[0].transitions[0] has 2 entries
          "weights": [[1]] | "weights": [[-1]] | hmms[0].weights[0] is not valid
          "means": [[[0]]] | "means": [[[0, 1]]] | hmms[0].covariances[0][0] has 1 entries
          "means": [[[0]]] | "means": [[[]]], "end": [0] | hmms[0].
          "means" | "mean" | did you mean means?
          "covariances": [[[1]]] | "covariances": [[[0]]] | hmms[0].covariances[0] is not valid
          "diagonal" | "diagonal", "end": [0] | end allows no state
          ]}]} | ] | m.json
          """)
  void aBadFileIsRefusedByNameAndField(String good, String bad, String message) throws IOException {
    String text = Files.readString(Path.of("config/standard-normal.json")).replace(good, bad);
    assertRefused(() -> parse(text), "m.json", message);
  }
}
