package dev.earmark.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.cli.Models;
import dev.earmark.cli.Run;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.Json;
import dev.earmark.io.Source;
import dev.earmark.label.Agreement;
import dev.earmark.label.Segment;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.task.Earmark;
import dev.earmark.task.Result;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
  private static final Path TAKE = Path.of("audio/takes/take-1.wav");

  @TempDir Path folder;

  @Test
  void thePageHoldsTheSoundAndTheSameScoreAndNeedsNothingElse() throws IOException {
    String page = page("tag", "-m", Models.TAKES, HELLO);
    assertThat(page).doesNotContain("http:", "https:", " src=");
    String printed =
        Run.of("score", "-m", Models.TAKES, HELLO, "--format", "csv").column("per_frame").get(0);
    assertThat(rows(page).get(0).get("cells").asList().get(3).asDouble())
        .isEqualTo(Double.parseDouble(printed));

    Json lanes = block(page, "lanes-0");
    assertThat(Arrays.stream(lanes.get("curve").get("values").asDoubles()).average().orElseThrow())
        .isCloseTo(Double.parseDouble(printed), within(0.01));
    assertThat(samples(lanes.get("sound").get("samples").asString()))
        .containsExactly(Recording.of(HELLO).samples(16_000), within(1e-4f));
  }

  @Test
  void aMatrixUnlikeTheOthersIsTheOnlyOneFlagged() throws IOException {
    Path model = Path.of("src/test/resources/reference/hmm/diagonal/model.json");
    Path data = folder.resolve("data");
    Run.of("sample", "-m", model, "--count", 20, "--frames", 300, "-o", data, "--format", "csv")
        .ok();
    int dimensions = Files.readAllLines(data.resolve("sequence-00.csv")).get(0).split(",").length;
    Files.writeString(data.resolve("z.csv"), ("50,".repeat(dimensions - 1) + "50\n").repeat(200));
    String page = page("analyze", data, "--states", 2);
    assertThat(rows(page))
        .hasSize(21)
        .filteredOn(row -> row.has("flag"))
        .extracting(row -> row.get("index").asInt())
        .containsExactly(20);
    assertThat(block(page, "report-data").get("facts").get("Need a listen").asInt()).isOne();
  }

  @Test
  void handedResultsAreShownByIdAndNotComputedAgain() throws IOException {
    float[] sound = Recording.of(HELLO).samples(16_000);
    Entry twin = Entry.of(Recording.of("same", sound, 16_000));
    Corpus corpus =
        Corpus.of(
            List.of(
                twin, Entry.of(Recording.of("same", sound, 16_000)), Entry.of(Source.of(TAKE))));
    List<Entry> entries = corpus.entries();
    List<Result<List<Segment>>> tags =
        List.of(
            new Result<>(entries.get(2), null, InputException.of("it is cursed"), List.of()),
            new Result<>(
                entries.get(1), List.of(new Segment(0, 1, "second", 0.25)), null, List.of()),
            new Result<>(
                entries.get(0), List.of(new Segment(0, 1, "first", 0.75)), null, List.of()));
    Path file = folder.resolve("page.html");
    new Report("Twins", corpus, Earmark.load(Models.WORDS))
        .withSegments(tags)
        .write(file, Listener.SILENT);
    String page = Files.readString(file);
    assertThat(labels(block(page, "lanes-0"), "Tags")).containsExactly("first");
    assertThat(labels(block(page, "lanes-1"), "Tags")).containsExactly("second");
    assertThat(block(page, "table-data").get("failures").asStrings())
        .containsExactly(TAKE + ": it is cursed");
  }

  @Test
  void anAlignmentShowsTheStatesOfItsTranscriptAndNotOfWhatWasSaid() throws IOException {
    Json lanes =
        block(
            page("align", "-m", Models.WORDS, "audio/words/yes/f1.wav", "--text", "stop"),
            "lanes-0");
    assertThat(labels(lanes, "HMM states"))
        .contains("stop/0", "stop/1")
        .noneMatch(state -> state.startsWith("yes"));
    assertThat(labels(lanes, "Doubted")).containsExactly("stop");
    assertThat(lanes.has("curve")).isFalse();
  }

  @Test
  void pitchFollowsAGlide() {
    float[] glide = new float[16_000];
    for (int i = 0; i < glide.length; i++) {
      double t = i / 16_000.0;
      glide[i] = (float) (0.3 * Math.sin(2 * Math.PI * (100 * t + 100 * t * t)));
    }
    Json pitch = parsed(PitchCurve.of(Recording.of(glide, 16_000), 1, 1000));
    double[] hertz = pitch.get("values").asDoubles();
    assertThat(hertz).hasSize(97);
    for (int i = 0; i < hertz.length; i++) {
      double time = pitch.get("start").asDouble() + (i + 0.5) * pitch.get("step").asDouble();
      assertThat(hertz[i]).isCloseTo(100 + 200 * time, within(3.0));
    }
  }

  @Test
  void aCrossValidatedReportHasTagsAndMarksWhereTheyAreWrong() throws IOException {
    for (int take = 1; take <= 3; take++) {
      Files.copy(Path.of("audio/takes/take-" + take + ".wav"), folder.resolve(take + ".wav"));
      String labels = Files.readString(Path.of("audio/takes/take-" + take + ".txt"));
      Files.writeString(
          folder.resolve(take + ".txt"), take == 1 ? "0.1\t0.4\tyes\n" + labels : labels);
    }
    Json lanes =
        block(
            page(
                "evaluate",
                folder,
                "--cross-validate",
                3,
                "--by-label",
                "--map-label",
                "*=speech",
                "--iterations",
                2),
            "lanes-0");
    assertThat(labels(lanes, "Tags")).contains("speech");
    assertThat(lane(lanes, "Differences").get("segments").asDoubles())
        .startsWith(10_000, 30_000, 0);
    assertThat(labels(lanes, "Differences")).first().isEqualTo("speech → silence");
  }

  @Test
  void changedLostAndAddedWordsAreMarked() {
    List<String> heard = List.of("a", "x", "c", "e", "f", "g");
    Row row =
        new Row(
            Entry.of(Source.of(HELLO)),
            IntStream.range(0, 6).mapToObj(i -> new Segment(i, i + 1, heard.get(i))).toList());
    Agreement agreement = new Agreement(0.02);
    agreement.addWords(List.of("a", "b", "c", "d", "e", "f"), heard);
    Differences.mark(row, agreement);
    assertThat(row.marks)
        .containsExactly(
            new Segment(1, 2, "b → x"),
            new Segment(2.5, 3.5, "d → (none)"),
            new Segment(5, 6, "(none) → g"));
    assertThat(row.transcripts)
        .extracting(side -> side.get("wrong"))
        .containsExactly(List.of(1, 3), List.of(1, 5));
  }

  @Test
  void ofALongRecordingThePageHoldsTheMarksAndTheStart() {
    float[] ramp = new float[60 * 8000];
    for (int i = 0; i < ramp.length; i++) {
      ramp[i] = (float) i / ramp.length;
    }
    Budget tenSeconds = new Budget(8000, false, 10, 100, 100, 100);
    Json sound =
        parsed(
            Soundtrack.copy(
                Recording.of(ramp, 8000), 60, List.of(new Segment(40, 42, "hum")), tenSeconds));
    assertThat(sound.get("pieces").asMatrix(2, 2)).isEqualTo(new double[][] {{0, 6}, {39, 43}});
    float[] held = samples(sound.get("samples").asString());
    assertThat(Arrays.copyOfRange(held, 6 * 8000, held.length))
        .containsExactly(Arrays.copyOfRange(ramp, 39 * 8000, 43 * 8000), within(1e-4f));
  }

  @Test
  void onlyFilesThatABrowserPlaysTrulyAreLinked() throws IOException {
    Path page = folder.resolve("out/page.html");
    Path steady = Files.writeString(folder.resolve("a #1.mp3"), "\0\0\0\0Info\0\0\0\17");
    assertThat(Soundtrack.original(Entry.of(Source.of(steady)), page))
        .containsEntry("link", "../a%20%231.mp3");
    Path varying = Files.writeString(folder.resolve("b.mp3"), "\0\0\0\0Xing\0\0\0\17");
    Path aiff = Files.writeString(folder.resolve("c.aiff"), "FORM");
    for (Entry entry :
        List.of(
            Entry.of(Source.of(varying)),
            Entry.of(Source.of(aiff)),
            Corpus.of(TAKE).withChannel(2).entries().get(0))) {
      assertThat(Soundtrack.original(entry, page)).containsOnlyKeys("refusal");
    }
  }

  /** Drawing text needs fonts, which a bare JDK may lack. */
  @Test
  @Tag("data")
  void figuresAreImagesAndUsersTextStaysText() throws Exception {
    Run.of("inspect", Models.TAKES, "--plot", folder.resolve("cost.png")).ok();
    assertThat(ImageIO.read(folder.resolve("cost.png").toFile()).getWidth()).isEqualTo(1920);
    Path svg = folder.resolve("tags.svg");
    Figure.ofSegments(null, 9, List.of(new Segment(0, 4, "<b>&é"), new Segment(4, 9, "x")))
        .write(svg);
    var document = DocumentBuilderFactory.newDefaultInstance();
    document.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
    assertThat(
            document.newDocumentBuilder().parse(svg.toFile()).getElementsByTagName("b").getLength())
        .isZero();
    assertThat(Run.of("tag", HELLO, "--plot", "tags.pdf").refusal()).contains("png, svg");
  }

  @Test
  @Tag("data")
  void aFigureReplacesAnEarlierOneAndNoOtherPicture() throws IOException {
    Path photo = folder.resolve("photo.png");
    ImageIO.write(new BufferedImage(1920, 1200, BufferedImage.TYPE_INT_RGB), "png", photo.toFile());
    Path drawing =
        Files.writeString(folder.resolve("drawing.svg"), "<?xml version=\"1.0\"?>\n<svg/>");
    for (Path own : List.of(photo, drawing)) {
      byte[] before = Files.readAllBytes(own);
      assertThat(Run.of("inspect", Models.TAKES, "--plot", own).refusal()).contains(own.toString());
      assertThat(own).hasBinaryContent(before);
      Files.delete(own);
      Run.of("inspect", Models.TAKES, "--plot", own).ok();
      Run.of("tag", HELLO, "--plot", own).ok();
    }
    // Without Earmark's name in them, as earlier versions wrote them.
    ImageIO.write(ImageIO.read(photo.toFile()), "png", photo.toFile());
    Files.writeString(drawing, Files.readString(drawing).replaceFirst("<!--.*-->", ""));
    for (Path own : List.of(photo, drawing)) {
      Run.of("inspect", Models.TAKES, "--plot", own).ok();
    }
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

  @Property(tries = 50, seed = "1")
  void aLaneIsExactOrElseHoldsTheCommonestLabelOfEachCell(
      @ForAll @Size(240) List<@IntRange(max = 2) Integer> states,
      @ForAll @IntRange(min = 1, max = 30) int cellFrames) {
    int cells = states.size() / cellFrames;
    SegmentLane lane =
        new SegmentLane("", SegmentLane.Style.TAGS, List.of(), cells * cellFrames, cells);
    List<Segment> all =
        IntStream.range(0, cells * cellFrames)
            .mapToObj(t -> new Segment(t, t + 1, "s" + states.get(t)))
            .toList();
    all.forEach(lane);
    assertThat(lane.data().containsKey("cell")).isEqualTo(cellFrames > 1);
    assertThat(lane.segments().stream().mapToDouble(Segment::duration).sum()).isEqualTo(all.size());
    for (Segment shown : lane.segments()) {
      for (int from = (int) shown.start(); from < shown.end(); from += cellFrames) {
        Map<String, Long> counts =
            all.subList(from, from + cellFrames).stream()
                .collect(Collectors.groupingBy(Segment::label, Collectors.counting()));
        assertThat(counts).containsEntry(shown.label(), Collections.max(counts.values()));
      }
    }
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

  private String page(Object... command) throws IOException {
    Path file = folder.resolve("page.html");
    Run.of(Stream.concat(Stream.of(command), Stream.of("--report", file)).toArray()).ok();
    return Files.readString(file);
  }

  private static List<Json> rows(String page) {
    return block(page, "table-data").get("rows").asList();
  }

  private static Json lane(Json lanes, String name) {
    return lanes.get("lanes").asList().stream()
        .filter(lane -> lane.get("name").asString().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> labels(Json lanes, String name) {
    return lane(lanes, name).get("labels").asStrings();
  }

  private static float[] samples(String base64) {
    ShortBuffer pcm =
        ByteBuffer.wrap(Base64.getDecoder().decode(base64))
            .order(ByteOrder.LITTLE_ENDIAN)
            .asShortBuffer();
    float[] samples = new float[pcm.remaining()];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = pcm.get(i) / 32_768f;
    }
    return samples;
  }

  private static Json parsed(Object data) {
    return Json.read(Source.of("data", Json.text(data).getBytes(UTF_8)));
  }

  private static Json block(String page, String id) {
    int start = page.indexOf('>', page.indexOf("type=\"application/json\" id=\"" + id + "\"")) + 1;
    return Json.read(
        Source.of(id, page.substring(start, page.indexOf("</script>", start)).getBytes(UTF_8)));
  }
}
