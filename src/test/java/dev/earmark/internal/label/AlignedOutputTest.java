package dev.earmark.internal.label;

import static org.assertj.core.api.Assertions.assertThat;

import dev.earmark.internal.io.Lines;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelWriter;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the formats make of tiers, a background, a channel and a run that is stopped. */
class AlignedOutputTest {
  private static final RecordingInfo TAKE = RecordingInfo.of("anna/take.wav");
  private static final List<Segment> ALIGNED =
      List.of(
          new Segment(0.5, 0.75, "n", 0.5).withTier(Segment.PHONES),
          new Segment(1.5, 4, "").withTier(Segment.WORDS),
          new Segment(1, 1.5, "no", 0.5).withTier(Segment.WORDS).withText("no!"),
          new Segment(0.5, 1, "no", 0.5).withTier(Segment.WORDS).withText("No,"));

  @ParameterizedTest
  @MethodSource("dev.earmark.label.LabelFormat#writable")
  void tiersAreKeptOrTheWordsAreWritten(LabelFormat format) throws IOException {
    Map<String, Annotation> tiers = read(format, write(format, TAKE, ALIGNED, 4)).tiers();
    List<String> words =
        tiers.get(format.holdsTiers() ? Segment.WORDS : "").segments().stream()
            .map(word -> word.start() + " " + word.end() + " " + word.label())
            .toList();
    boolean subtitles = format == LabelFormat.SRT || format == LabelFormat.VTT;
    assertThat(words)
        .isEqualTo(subtitles ? List.of("0.5 1.5 No, no!") : List.of("0.5 1.0 no", "1.0 1.5 no"));
    assertThat(tiers).hasSize(format.holdsTiers() ? 2 : 1);
  }

  @Test
  void aGridSpansTheRecordingWithEmptyPausesAndKeepsAnEmptyTier() throws IOException {
    RecordingInfo take =
        TAKE.withTiers(List.of(Segment.tier("anna", Segment.WORDS), Segment.PHONES));
    String grid = write(LabelFormat.TEXTGRID, take, ALIGNED.subList(0, 1), 4);
    assertThat(grid.replaceAll("\\s+", " "))
        .contains("xmin = 0 xmax = 4 tiers? <exists> size = 2")
        .contains("name = \"anna - words\" xmin = 0 xmax = 4 intervals: size = 1")
        .endsWith("intervals [3]: xmin = 0.75 xmax = 4 text = \"\" ");
  }

  @Test
  void nistRowsHaveTheChannelAndNoBackground() throws IOException {
    RecordingInfo take = new RecordingInfo("c/a.wav", "anna/a", null, 2, 0, "pause", List.of());
    List<Segment> tags = List.of(new Segment(0, 1, "pause"), new Segment(1, 2, "bob"));
    assertThat(write(LabelFormat.RTTM, take, tags, 2))
        .isEqualTo("SPEAKER anna/a 2 1 1 <NA> <NA> bob <NA> <NA>\n");
    assertThat(write(LabelFormat.CTM, take.withBackground(""), tags, 2))
        .isEqualTo("anna/a 2 0 1 pause\nanna/a 2 1 1 bob\n");
  }

  @Test
  void htkGivesAFrameTenMilliseconds() throws IOException {
    RecordingInfo matrix = new RecordingInfo("a.npy", "a", null, 0, 0.01, null, List.of());
    String text = write(LabelFormat.HTK, matrix, List.of(new Segment(2, 30, "x")), 30);
    assertThat(text).isEqualTo("200000 3000000 x\n");
    assertThat(
            LabelFileTest.read("a.lab", text)
                .labelsOf("a", 0, 0.01, () -> 0)
                .annotation()
                .segments())
        .containsExactly(new Segment(2, 30, "x"));
  }

  @ParameterizedTest
  @MethodSource("dev.earmark.label.LabelFormat#writable")
  void aStoppedRunLeavesAFileThatIsKnownAsOursAndAsNoOtherFormats(
      LabelFormat format, @TempDir Path folder) throws IOException {
    StringWriter out = new StringWriter();
    LabelWriter writer = format.writer(out);
    writer.begin(TAKE);
    writer.write(new Segment(0.25, 1, "a", 0.5));
    writer.write(new Segment(1, 2, "a", 0.5));
    writer.finish();
    writer.write(new Segment(2, 3, "late", 0.5));
    writer.finish();
    assertThat(read(format, out.toString()).annotation().cover(2, Listener.SILENT))
        .map(Segment::label)
        .containsExactly("silence", "a", "a");
    Path file = Files.writeString(folder.resolve("a"), out.toString());
    assertThat(LabelFormat.writable())
        .filteredOn(other -> other.isOutput(file))
        .containsExactly(format);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.500000\t1.250000\tmine\n",
        "path,label\na.wav,x\n",
        "start,end,label\n0,1,x\n",
        "She had your dark suit.\n",
        "{\"format\": 1}",
        "RIFF\0\0\0\0WAVE",
        "SPEAKER a 1 0.500 1.000 <NA> <NA> anna <NA> <NA>\n",
        "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\nxmin = 0 \nxmax = 1 \n",
        OtherToolsTest.ELAN
      })
  void whatPeopleMadeIsNoOutput(String text, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a"), text);
    assertThat(LabelFormat.writable()).noneMatch(format -> format.isOutput(file));
  }

  @Test
  void elanLinksToTheRecordingFromItsOwnFolder(@TempDir Path folder) throws IOException {
    StringWriter out = new StringWriter();
    LabelWriter writer = LabelFormat.named("ELAN").writer(out, folder.resolve("out/a.eaf"));
    writer.begin(
        new RecordingInfo("a", "a", folder.resolve("in/a & b.wav"), 0, 0, null, List.of()));
    writer.finish();
    assertThat(out.toString())
        .contains(
            "MIME_TYPE=\"audio/x-wav\" RELATIVE_MEDIA_URL=\"../in/a &amp; b.wav\"",
            "MEDIA_URL=\"file:///");
  }

  @Test
  void cuesBreakAtSentencesAndPausesAndHaveVoices() throws IOException {
    List<Segment> words = new ArrayList<>();
    for (String text : "Dr. Lee came in 1999. _ _ Did she? | Yes.".split(" ", -1)) {
      double start = 0.5 * words.size();
      words.add(
          new Segment(start, start + 0.5, "w")
              .withText(text.replace("_", ""))
              .withTier("anna - words"));
    }
    words.set(9, words.get(9).withText("<No>").withTier("bob - words"));
    assertThat(write(LabelFormat.VTT, TAKE, words, 9))
        .isEqualTo(
            """
            WEBVTT

            00:00:00.000 --> 00:00:03.500
            <v anna>Dr. Lee came in 1999.

            00:00:03.500 --> 00:00:04.500
            <v anna>Did she?

            00:00:04.500 --> 00:00:05.000
            <v bob>&lt;No&gt;

            00:00:05.000 --> 00:00:05.500
            <v anna>Yes.

            """);
  }

  @Property(tries = 100, seed = "1")
  void cuesHoldEveryWordOnceWithinTwoLinesAndSevenSeconds(@ForAll long seed) {
    Random random = new Random(seed);
    List<Segment> words = new ArrayList<>();
    double time = 0;
    for (int count = 1 + random.nextInt(200); count > 0; count--) {
      String text =
          "w".repeat(1 + random.nextInt(14))
              + (random.nextInt(9) == 0 ? ",.".charAt(random.nextInt(2)) : "");
      time += random.nextInt(15) == 0 ? 2 * random.nextDouble() : 0;
      double start = time;
      time += 0.05 + 0.6 * random.nextDouble();
      words.add(new Segment(start, time, text).withTier(Segment.WORDS));
    }
    List<Segment> cues = Cues.of(words);
    assertThat(cues.stream().flatMap(cue -> Lines.words(cue.text()).stream()))
        .containsExactlyElementsOf(words.stream().map(Segment::text).toList());
    assertThat(cues)
        .allMatch(cue -> cue.duration() <= 7 && cue.text().matches(".{1,42}(\n.{1,42})?"));
  }

  @Test
  void roundedTimesDoNotJoinSegmentsThatTouch() {
    Annotation turns =
        LabelFileTest.read("x.ctm", "x 1 0 0.31 a\nx 1 0.3 0.3 a\nx 1 0.45 0.35 a\n").annotation();
    assertThat(turns.cover(0.8, Listener.SILENT)).map(Segment::end).containsExactly(0.3, 0.8);
  }

  @Test
  void theManualListsEveryFormat() throws IOException {
    String manual = Files.readString(Path.of("docs/formats.md"));
    for (LabelFormat format : LabelFormat.values()) {
      String extensions =
          format.extensions().stream()
              .map(name -> "`." + name + "`")
              .collect(Collectors.joining(", "));
      String written =
          LabelFormat.writable().contains(format) ? "`" + Suggestions.spelling(format) + "`" : "";
      String holds =
          (format.holdsMany() ? "many recordings" : "")
              + (format.holdsMany() && format.holdsTiers() ? ", " : "")
              + (format.holdsTiers() ? "tiers" : "");
      assertThat(manual)
          .contains(
              String.join(
                  " | ", "| " + format.title(), extensions, written, holds, format.help() + " |"));
    }
  }

  private static String write(
      LabelFormat format, RecordingInfo recording, List<Segment> segments, double duration)
      throws IOException {
    StringWriter out = new StringWriter();
    LabelWriter writer = format.writer(out);
    writer.begin(recording);
    for (Segment segment : segments) {
      writer.write(segment);
    }
    writer.end(duration);
    writer.finish();
    return out.toString();
  }

  private static RecordingLabels read(LabelFormat format, String text) {
    LabelFile file = LabelFileTest.read("a." + format.extension(), text);
    return file.labelsOf(file.recordings().stream().findFirst().orElse(""), 0, 0, () -> 0);
  }
}
