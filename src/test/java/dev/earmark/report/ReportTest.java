package dev.earmark.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.cli.Models;
import dev.earmark.cli.Run;
import dev.earmark.internal.io.Json;
import dev.earmark.io.Source;
import dev.earmark.label.Segment;
import dev.earmark.math.Frames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final Path HELLO = Path.of("audio/hello-world.wav");

  @Test
  void thePageHoldsTheSoundAndTheSameScoreAndNeedsNothingElse(@TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("page.html");
    Run.of("tag", "-m", Models.TAKES, HELLO, "--report", file).ok();
    String page = Files.readString(file);
    assertThat(page).doesNotContain("http:", "https:", " src=");
    String printed =
        Run.of("score", "-m", Models.TAKES, HELLO, "--format", "csv").column("per_frame").get(0);
    Json row = block(page, "report").get("table").get("rows").asList(1).get(0);
    assertThat(row.get("cells").asList().get(4).asDouble()).isEqualTo(Double.parseDouble(printed));

    Json view = block(page, "view-0");
    assertThat(Arrays.stream(view.get("curve").get("values").asDoubles()).average().orElseThrow())
        .isCloseTo(Double.parseDouble(printed), within(0.01));
    byte[] wav = Base64.getDecoder().decode(view.get("sound").asString());
    assertThat(Recording.of(Source.of("sound", wav)).samples(16_000))
        .containsExactly(Recording.of(HELLO).samples(16_000), within(1e-4f));
  }

  @Test
  void aMatrixUnlikeTheOthersIsTheOnlyOutlier(@TempDir Path folder) throws IOException {
    Path model = Path.of("src/test/resources/reference/hmm/diagonal/model.json");
    Run.of("sample", "-m", model, "--count", 8, "--frames", 300, "-o", folder, "--format", "csv")
        .ok();
    int dimensions = Files.readAllLines(folder.resolve("sequence-0.csv")).get(0).split(",").length;
    Files.writeString(folder.resolve("z.csv"), ("50,".repeat(dimensions - 1) + "50\n").repeat(20));
    Run.of("tag", "-m", model, folder, "--report", folder.resolve("page.html")).ok();
    List<Json> rows =
        block(Files.readString(folder.resolve("page.html")), "report")
            .get("table")
            .get("rows")
            .asList(9);
    assertThat(rows).filteredOn(row -> row.has("flag")).containsExactly(rows.get(8));
  }

  /** Drawing text needs fonts, which a bare JDK may lack. */
  @Test
  @Tag("data")
  void figuresAreImagesAndUsersTextStaysText(@TempDir Path folder) throws Exception {
    Run.of("inspect", Models.TAKES, "--plot", folder.resolve("cost.png")).ok();
    assertThat(ImageIO.read(folder.resolve("cost.png").toFile()).getWidth()).isEqualTo(1920);
    Path svg = folder.resolve("tags.svg");
    Figure.ofSegments(null, List.of(new Segment(0, 4, "<b>&é"), new Segment(4, 9, "x"))).write(svg);
    var document = DocumentBuilderFactory.newDefaultInstance();
    document.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
    assertThat(
            document.newDocumentBuilder().parse(svg.toFile()).getElementsByTagName("b").getLength())
        .isZero();
    assertThat(Run.of("tag", HELLO, "--plot", "tags.pdf").refusal()).contains("png, svg");
  }

  @Property(tries = 50, seed = "1")
  void poolingKeepsTheMeanOfEachStretch(
      @ForAll @IntRange(min = 1, max = 500) int frames,
      @ForAll @IntRange(min = 1, max = 40) int capacity) {
    Frames ramp =
        Frames.ofColumns(
            new double[][] {IntStream.range(0, frames).asDoubleStream().toArray()}, frames);
    Pooled pooled = new Pooled(1, capacity);
    for (int from = 0; from < frames; from += 37) {
      pooled.add(ramp.slice(from, Math.min(frames, from + 37)), 0);
    }
    double[] means = pooled.means(0);
    assertThat(means.length).isLessThanOrEqualTo(capacity + 1);
    int stride = means.length == 1 ? frames : (int) (2 * means[0] + 1);
    for (int c = 0; c < means.length; c++) {
      assertThat(means[c]).isEqualTo((c * stride + Math.min(frames, (c + 1) * stride) - 1) / 2.0);
    }
  }

  @Test
  void aCrowdedTrackKeepsItsLongSegments() {
    Track track = new Track("", List.of(), 2000, 50);
    IntStream.range(0, 1000)
        .forEach(time -> track.accept(new Segment(time, time + 1, "s" + time % 3)));
    track.accept(new Segment(1000, 2000, "long"));
    assertThat(track.segments())
        .hasSizeLessThanOrEqualTo(51)
        .last()
        .extracting(Segment::label)
        .isEqualTo("long");
    assertThat(track.segments().stream().mapToDouble(Segment::duration).sum()).isEqualTo(2000);
  }

  @Property(tries = 50, seed = "1")
  void theBudgetHoldsForAnyDurations(
      @ForAll @Size(min = 1, max = 300)
          List<@DoubleRange(min = 0.03, max = 40_000) Double> durations) {
    double[] seconds = durations.stream().mapToDouble(Double::doubleValue).toArray();
    Budget budget = Budget.of(seconds, new double[0]);
    double kept =
        Arrays.stream(seconds).map(length -> Math.min(length, budget.soundSeconds())).sum();
    assertThat(kept * budget.soundRateHz() * (budget.compactSound() ? 1 : 2)).isLessThan(7_500_001);
    assertThat(Arrays.stream(seconds).mapToInt(length -> budget.columnsFor(length, true)).sum())
        .isLessThan(49_000);
  }

  private static Json block(String page, String id) {
    int start = page.indexOf('>', page.indexOf("type=\"application/json\" id=\"" + id + "\"")) + 1;
    return Json.read(
        Source.of(id, page.substring(start, page.indexOf("</script>", start)).getBytes(UTF_8)));
  }
}
