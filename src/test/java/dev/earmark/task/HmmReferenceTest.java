package dev.earmark.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.internal.io.Json;
import dev.earmark.io.Source;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import dev.earmark.model.HmmModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against the stored output of an independent log-domain program. */
class HmmReferenceTest {
  private static final Path REFERENCE = Path.of("src/test/resources/reference/hmm");

  @ParameterizedTest
  @ValueSource(strings = {"diagonal", "full", "spherical", "tied", "far-apart"})
  void scoresAndPathsMatch(String name) {
    Path folder = REFERENCE.resolve(name);
    HmmModel model = Earmark.loadHmms(folder.resolve("model.json"));
    Json all = Json.read(Source.of(folder.resolve("expected.json")));
    assertThat(Corpus.of(folder).entries()).hasSize(3);
    for (Entry entry : Corpus.of(folder).entries()) {
      Json expected = all.get(Path.of(entry.name()).getFileName().toString());
      double total = expected.get("log_likelihood").asDouble();
      assertThat(model.score(entry.input(), Listener.SILENT).get(0).logLikelihood())
          .isCloseTo(total, within(1e-9));

      List<Double> path = new ArrayList<>();
      for (Segment segment : model.tag(entry.input(), Listener.SILENT)) {
        while (path.size() < segment.end()) {
          path.add(Double.valueOf(segment.label()));
        }
      }
      assertThat(path).isEqualTo(numbers(expected.get("viterbi_path")).boxed().toList());

      List<Double> perFrame = new ArrayList<>();
      model.trace(
          entry.input(),
          Listener.SILENT,
          block -> List.of(block.toRows()).forEach(row -> perFrame.add(row[row.length - 1])));
      assertThat(perFrame.stream().mapToDouble(x -> x).sum()).isCloseTo(total, within(1e-9));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"diagonal", "full", "spherical", "tied"})
  void oneStepMatches(String name, @TempDir Path temporary) {
    Path folder = REFERENCE.resolve(name);
    HmmOptions options = HmmOptions.defaults().withIterations(1).withVarianceFloor(0);
    HmmFitting fitting =
        HmmFitting.lone(options).startingFrom(Earmark.loadHmms(folder.resolve("model.json")));
    Path saved = temporary.resolve("step.json");
    Earmark.save(fitting.fit(Corpus.of(folder), Listener.SILENT).model(), saved);

    Json found = Json.read(Source.of(saved)).get("hmms").asList().get(0);
    Json expected =
        Json.read(Source.of(folder.resolve("after-one-step.json"))).get("hmms").asList().get(0);
    for (String field : List.of("start", "transitions", "weights", "means", "covariances")) {
      assertThat(numbers(found.get(field)).toArray())
          .as(field)
          .containsExactly(numbers(expected.get(field)).toArray(), within(1e-9));
    }
  }

  private static DoubleStream numbers(Json json) {
    return json.isArray()
        ? json.asList().stream().flatMapToDouble(HmmReferenceTest::numbers)
        : DoubleStream.of(json.asDouble());
  }
}
