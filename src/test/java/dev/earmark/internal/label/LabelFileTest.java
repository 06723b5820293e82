package dev.earmark.internal.label;

import static dev.earmark.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.earmark.internal.io.Mutations;
import dev.earmark.io.Source;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.LabelUnit;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LabelFileTest {
  private static final List<Segment> SPANS =
      List.of(new Segment(0, 0.5, "a"), new Segment(0.5, 300.25, "b"));

  private static final String LONG_GRID =
      """
      File type = "ooTextFile"
      Object class = "TextGrid"

      xmin = -0
      xmax = 301
      tiers? <exists>
      size = 1
      item []:
          item[1]:
              class = "IntervalTier"
              name = "words"
              xmin = 0.0
              xmax = 301
              intervals: size = 3
              intervals [1]
                  xmin = -0
                  xmax = 5e-01 ! half a second, or "500" ms
                  text = "a"
              intervals [2]:
                  xmin=0.5
                  xmax = 300.25
                  text = "b "
              intervals [3]:
                  xmin = 300.25
                  xmax = 301
                  text = ""
      """;

  private static final String SHORT_GRID =
      """
      File type = "ooTextFile"
      Object class = "TextGrid"
      0 1 <exists> 3
      "TextTier" "marks" 0 1 1 0.25 "p"
      "IntervalTier" "words" 0 1 2 0 5e-05 "" 5e-05 1 "café ""x"" ! y
      z"
      "IntervalTier" "phones" 0 1 1 0 1 "k"
      """;

  static Stream<Arguments> sameSpans() {
    return Stream.of(
        arguments("plain.txt", "0.000000\t0.500000\ta\n0.500000\t300.250000\tb\n"),
        arguments("windows.txt", "\uFEFF0,5\t300,25\tb\r\n\\\t100,0\t200,0\r\n0\t0,5\ta\r\n\r\n"),
        arguments("typed.txt", "My labels\n\n0 0.5 a\n  .5\u00a0300.25   b \n"),
        arguments("bare.csv", "0,0.5,a\n0.5,300.25,\"b\"\n,,\n"),
        arguments("german.csv", "Take 1;;\nLabel;End;Start\na;0,5;0\n;;\nb;300,25;0,5\n"),
        arguments("durations.tsv", "onset\tduration\tclass\n0\t0.5\ta\n0.5\t299.75\tb\n"),
        arguments("millis.csv", "start_ms,end_ms,label\n0,500,a\n500,300250,b\n"),
        arguments(
            "raven.txt",
            "Selection\tBegin Time (s)\tEnd Time (s)\tAnnotation\n1\t0\t0.5\ta\n2\t0.5\t300.25\tb\n"),
        arguments("htk.lab", "0 5000000 a -12.5 word\n5000000 3002500000 \"\\142\"\n"),
        arguments("seconds.lab", "0 0.5 a\n0.5 300.25 b\n"),
        arguments("xwaves.lab", "signal x\nnfields 1\n#\n\t0.5 121 a\n\t300.25 26 b\n"),
        arguments("headless.lab", "0.5 125 a\n300.25 125 b\n"),
        arguments("all.mlf", "#!MLF!#\n\"*/x.lab\"\n0 5000000 a\n5000000 3002500000 b\n.\n"),
        arguments("SA1.PHN", "0 8000 a\n8000 4804000 b\n"),
        arguments(
            "x.rttm",
            ";; turns\nSPKR-INFO x 1 <NA> <NA> <NA> unknown a <NA>\n"
                + "SPEAKER x 1 0 0.5 <NA> <NA> a <NA>\nSPEAKER x 1 0.5 299.75 <NA> <NA> b <NA> <NA>\n"),
        arguments("x.ctm", "x A 0 0.5 a\nx A 0.5 299.75 b\n"),
        arguments(
            "x.json",
            "[{\"start\": 0, \"end\": 0.5, \"label\": \"a\"}, {\"start\": 0.5, \"end\": 300.25, \"label\": \"b\"}]"),
        arguments("long.TextGrid", LONG_GRID));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("sameSpans")
  void everyFormatGivesTheSameSegments(String name, String text) {
    assertThat(read(name, text).annotation().segments()).isEqualTo(SPANS);
    assertThat(read(name, text.replace("\r", "").replace('\n', '\r')).annotation().segments())
        .isEqualTo(SPANS);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("sameSpans")
  void aDamagedFileGivesAResultOrAMessage(String name, String text) {
    Mutations.check(
        name,
        text.getBytes(UTF_8),
        source ->
            LabelFile.read(source, LabelOptions.defaults())
                .annotation()
                .cover(301, Listener.SILENT));
  }

  @Test
  void audacityKeepsPointsEmptyLabelsAndText() {
    String text = "1\t1\tclick\n2\t3\n3\t4\t\n4\t5\t\"two\", words; =1\n";
    assertThat(read("a.txt", text).annotation().segments())
        .containsExactly(
            new Segment(1, 1, "click"),
            new Segment(2, 3, ""),
            new Segment(3, 4, ""),
            new Segment(4, 5, "\"two\", words; =1"));
  }

  @Test
  void textGridTiersAreChosenByNameOrNumberInAnyEncoding() {
    for (var charset : List.of(UTF_8, UTF_16, ISO_8859_1)) {
      Source source = Source.of("a.TextGrid", SHORT_GRID.getBytes(charset));
      Annotation first = LabelFile.read(source, LabelOptions.defaults()).annotation();
      assertThat(first.segments()).containsExactly(new Segment(5e-5, 1, "café \"x\" ! y\nz"));
      assertThat(first.warnings()).singleElement().asString().contains("`tier`");
      assertThat(tier(source, "phones")).containsExactly(new Segment(0, 1, "k"));
      assertThat(tier(source, "1")).containsExactly(new Segment(0.25, 0.25, "p"));
      assertThatThrownBy(() -> tier(source, "word")).hasMessageEndingWith("did you mean words?");
    }
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments("a.TextGrid", "ooBinaryFile\bTextGrid\0\0", "binary TextGrid"),
        arguments(
            "a.TextGrid", "\"Praat chronological TextGrid text file\"\n0 1\n", "chronological"),
        arguments("a.TextGrid", LONG_GRID.substring(0, 400), "cut short"),
        arguments("a.TextGrid", LONG_GRID.replace("size = 3", "size = 2"), "line 24"),
        arguments("a.lab", "0 8000 a\n8000 20000 b\n", "`label-unit`"),
        arguments("a.wav", "RIFF" + "\0".repeat(40), "not text"),
        arguments("a.lab", "hello world\n", "without times"),
        arguments("a.txt", "n/a\t1\ta\n1\t2\tb\n", "line 1"),
        arguments("a.txt", "#DIV/0!\t1\ta\n1\t2\tb\n", "line 1"),
        arguments("a.txt", "0,5\t1 204,5\ta\n", "line 1"),
        arguments("a.txt", "n/a 1 a\n1 2 b\n", "line 1"),
        arguments("a.txt", "0\t1\ta\n3\t2\tb\n", "line 2"),
        arguments("a.txt", "0\t1\ta\n0:01.5\t0:02\tb\n", "line 2"),
        arguments("a.csv", "start,end,label\n0,1,a,b\n", "line 2 has 4 cells"),
        arguments("a.csv", "start,end,label\n0,1,a\n1,\"1,234.5\",b\n", "line 3"),
        arguments("a.mlf", "#!MLF!#\n\"*/x.lab\"\n0 5000000 a\n", "cut short"),
        arguments("a.rttm", "SPEAKER my file 1 0 1 <NA> <NA> a <NA> <NA>\n", "no spaces"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("faults")
  void aFaultNamesTheFileAndTheCause(String name, String text, String cause) {
    assertRefused(() -> read(name, text).annotation(), name, cause);
  }

  @Test
  void aStatedUnitSettlesAnAmbiguousFile() {
    Source source = Source.of("a.lab", "0 8000 a\n".getBytes(UTF_8));
    LabelFile file = LabelFile.read(source, LabelOptions.defaults().withUnit(LabelUnit.SAMPLES));
    assertThat(file.labelsOf("a", 0, 0, () -> 8000).annotation().segments())
        .containsExactly(new Segment(0, 1, "a"));
    assertThat(read("a.lab", "0 2 a\n2 5 b\n").annotation().end()).isEqualTo(5);
  }

  @Test
  void exactRulesBeatStarsAndStarsSpareTheUnknownAndTheBackground() {
    LabelOptions options =
        LabelOptions.defaults()
            .withRename("noise*", "noise")
            .withRename("*", "speech")
            .withRename("sil", "silence");
    assertThat(List.of("anna", "noise 2", "sil", "silence", "?", ""))
        .map(options::rename)
        .containsExactly("speech", "noise", "silence", "silence", "?", "speech");
  }

  @Test
  void twoSpellingsOfALabelAreJoinedOrNamed() {
    Annotation annotation =
        read("a.txt", "0\t1\tcafé\n1\t2\tcafe\u0301\n2\t3\tCafé\n").annotation();
    assertThat(annotation.labels()).containsExactly("Café", "café");
    assertThat(annotation.warnings()).singleElement().asString().contains("`map-label`");
  }

  private static List<Segment> tier(Source source, String tier) {
    return LabelFile.read(source, LabelOptions.defaults().withTier(tier)).annotation().segments();
  }

  static LabelFile read(String name, String text) {
    return LabelFile.read(Source.of(name, text.getBytes(UTF_8)), LabelOptions.defaults());
  }
}
