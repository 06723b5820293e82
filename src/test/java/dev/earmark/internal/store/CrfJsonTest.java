package dev.earmark.internal.store;

import static dev.earmark.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.Input;
import dev.earmark.internal.io.Json;
import dev.earmark.io.Source;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.model.CrfModel;
import dev.earmark.model.Labelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrfJsonTest {
  private static final Path FIXTURE = Path.of("src/test/resources/models/crf-format-1.json");

  private static CrfModel read(String text) {
    return ModelFiles.readCrf(Source.of("m.json", text.getBytes(UTF_8)));
  }

  @Test
  void formatOneKeepsItsMeaningThroughSaving() {
    CrfModel model = read(Json.text(ModelFiles.toJson(ModelFiles.read(Source.of(FIXTURE)))));
    // The frames scale to -2 and 4, so "loud" scores -3 and then 3.
    Input input = Input.of(Frames.ofRows(new double[][] {{0}, {3}}));
    double logZ = Math.log(Math.exp(2) + Math.exp(0.5) + Math.exp(0.25));
    List<Labelling> paths = model.best(input, 4, Listener.SILENT);
    assertThat(paths.stream().mapToDouble(Labelling::logProbability).toArray())
        .containsExactly(new double[] {2 - logZ, 0.5 - logZ, 0.25 - logZ}, within(1e-12));
    assertThat(model.background()).isEqualTo("quiet");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[0.25, 1, 0] | [0.25, 1] | crf.layers[0].weights[1]",
        "[0.25, 1, 0] | [0.25, 1e300, 0] | crf.layers[0].weights[1]",
        "\"context\": 1 | \"context\": -1 | context",
        "\"context\": 1 | \"context\": 2 | crf.layers[0].weights[0]",
        "[[\"loud\", | [[\"lout\", | crf.forbidden[0][0]",
        "[\"quiet\", \"loud\"] | [\"quiet\", \"quiet\"] | crf.labels",
        "[2] | [2, 3] | crf.gains",
        "\"background\": \"quiet\" | \"background\": \"none\" | background",
      })
  void anInconsistentFileIsRefusedByNameAndField(String good, String bad, String field)
      throws IOException {
    String text = Files.readString(FIXTURE).replace(good, bad);
    assertRefused(() -> read(text), "m.json", field);
  }

  /** The first figure is what the release that wrote the file gave. */
  @ParameterizedTest
  @CsvSource({
    "crf-format-1-sound.json,-17.452808464518625",
    "crf-format-2.json,-8.578848748647147"
  })
  void aFileKeepsItsFeaturesAndItsScoresThroughSaving(String name, double expected) {
    CrfModel model =
        read(
            Json.text(ModelFiles.toJson(ModelFiles.read(Source.of(FIXTURE.resolveSibling(name))))));
    Entry take = Corpus.of(Path.of("audio/takes/take-1.wav")).entries().get(0);
    Annotation words =
        Annotation.of(
            take.annotation().segments().stream()
                .map(word -> new Segment(word.start(), word.end(), "word"))
                .toList());
    assertThat(model.score(take.input(), words, Listener.SILENT).logLikelihood())
        .isCloseTo(expected, within(1e-6));
  }
}
