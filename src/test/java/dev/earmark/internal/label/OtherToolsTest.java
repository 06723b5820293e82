package dev.earmark.internal.label;

import static dev.earmark.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.earmark.internal.io.Mutations;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.Segment;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Label files as other programs write them. */
class OtherToolsTest {
  private static final List<Segment> SPANS =
      List.of(new Segment(1.5, 3, "a b"), new Segment(60, 90, "é"));

  static final String ELAN =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <ANNOTATION_DOCUMENT AUTHOR="" FORMAT="3.0" VERSION="3.0">
        <HEADER TIME_UNITS="milliseconds">
          <MEDIA_DESCRIPTOR MEDIA_URL="file:///a.wav" MIME_TYPE="audio/x-wav" TIME_ORIGIN="500"/>
        </HEADER>
        <TIME_ORDER>
          <TIME_SLOT TIME_SLOT_ID="t1" TIME_VALUE="1000"/><TIME_SLOT TIME_SLOT_ID="t2"/>
          <TIME_SLOT TIME_SLOT_ID="t3" TIME_VALUE="2500"/><TIME_SLOT TIME_SLOT_ID="t4" TIME_VALUE="59500"/>
          <TIME_SLOT TIME_SLOT_ID="t5" TIME_VALUE="89500"/>
        </TIME_ORDER>
        <TIER TIER_ID="default"/>
        <TIER TIER_ID="tx@A" PARTICIPANT="Anna">
          <ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a1" TIME_SLOT_REF1="t1" TIME_SLOT_REF2="t3">
            <ANNOTATION_VALUE>a b</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>
          <ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a2" TIME_SLOT_REF1="t4" TIME_SLOT_REF2="t5">
            <ANNOTATION_VALUE>&#233;</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>
        </TIER>
        <TIER TIER_ID="gloss" PARENT_REF="parts">
          <ANNOTATION><REF_ANNOTATION ANNOTATION_ID="a5" ANNOTATION_REF="a4">
            <ANNOTATION_VALUE>bee</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>
        </TIER>
        <TIER TIER_ID="parts" PARENT_REF="tx@A">
          <ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a3" TIME_SLOT_REF1="t1" TIME_SLOT_REF2="t2">
            <ANNOTATION_VALUE>a</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>
          <ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a4" TIME_SLOT_REF1="t2" TIME_SLOT_REF2="t3">
            <ANNOTATION_VALUE>b</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>
        </TIER>
      </ANNOTATION_DOCUMENT>
      """;

  static Stream<Arguments> looseJson() {
    return Stream.of(
        arguments(
            "text.json",
            "[{\"start\": \"1.5\", \"end\": \"3\", \"label\": \"a b\"},"
                + " {\"start\": 60, \"end\": 90, \"label\": \"é\"}]"),
        arguments(
            "noted.json",
            "// exported\n[{\"audio\": \"a.wav\", \"annotation_id\": 1, \"label\": [{\"start\": 1.5, \"end\": 3,"
                + " \"labels\": [\"a b\"]}, {\"start\": \"60\", \"end\": 90, \"labels\": [\"é\"]}]}]"));
  }

  static Stream<Arguments> sameSpans() {
    return Stream.of(
        arguments("a.eaf", ELAN),
        arguments(
            "a.srt",
            "1\n00:00:01,500 --> 00:00:03,000 X1:5\n{\\an8}<i>a</i>\nb\n\n2\n00:01:00,000 --> 00:01:30,000\né\n"),
        arguments(
            "crowded.srt", "1\n0:00:01.5-->0:00:03\na\n\nb\n2\n00:01:00,000 --> 00:01:30,000\né"),
        arguments(
            "a.vtt",
            "WEBVTT - talk\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.500 --> 00:03.000 line:0\n"
                + "<v.loud Anna>a<00:02.000><c> b</c>\n\nNOTE a remark\non two lines\n\n"
                + "00:01:00.000 --> 00:01:30.000\n&#xe9;\n"),
        arguments(
            "a.Table.1.selections.txt",
            "Selection\tView\tChannel\tBegin Time (s)\tEnd Time (s)\tLow Freq (Hz)\tSyllable\n"
                + "1\tWaveform 1\t1\t1.5\t3\t0\ta b\n1\tSpectrogram 1\t1\t1.5\t3\t0\ta b\n"
                + "2\tWaveform 1\t1\t60\t90\t0\té\n2\tSpectrogram 1\t1\t60\t90\t0\té\n"),
        arguments(
            "regions.csv", "1.500000000,7,1.500000000,a b\n60.000000000,440.5,30.000000000,é\n"),
        arguments(
            "notes.csv", "1.500000000,7,1.500000000,0.8,a b\n60.000000000,9,30.000000000,1,é\n"),
        arguments("sheet.csv", "1,500000000;7;1,500000000;a b;\n60,000000000;9;30,000000000;é;\n"),
        arguments("summed.csv", "label,start,end\na b,1.5,3\né,60,90\nTotal,61.5,93\n"),
        arguments("headed.csv", "TIME,VALUE,DURATION,LABEL\n1.5,7,1.5,a b\n60,9,30,é\n"),
        arguments("ina.csv", "labels\tstart\tstop\na b\t1.5\t3.0\né\t60.0\t90.0\n"),
        arguments("minutes.csv", "start (min),end (min),label\n0.025,0.05,a b\n1,1.5,é\n"),
        arguments(
            "mixed.csv",
            "Start_Time_s,Duration [ms],start_freq,label\n1.5,1500,9,a b\n60,30000,9,é\n"),
        arguments(
            "both.csv",
            "onset_sample,offset_sample,onset_s,offset_s,label\n3,6,1.5,3,a b\n9,12,60,90,é\n"),
        arguments(
            "clock.csv", "Begin Time - hh:mm:ss.ms,End,label\n0:01.5,0:03,a b\n00:01:00,1:30,é\n"),
        arguments("lengths.txt", "1.5\t3\t1.5\ta b\n60\t90\t30\té\n"),
        arguments(
            "latin.lab",
            "15000000\t30000000 'a b'\t-3.5\n600000000\t900000000\t\\351\t-1\n"
                + "///\n0 900000000 x\n"),
        arguments(
            "best.mlf",
            "#!MLF!#\n\"a.rec\"\n15000000 30000000 a\\040b\n600000000 900000000 \\303\\251\n///\n0 9000000 x\n.\n"),
        arguments(
            "tasks.json",
            """
            [{"id": 1, "data": {"audio": "/data/upload/1/0a1b2c3d-a.wav"}, "annotations": [
              {"was_cancelled": true, "result": []},
              {"result": [{"value": {"start": 1.5, "end": 3, "labels": ["a b"]}}, {"value": {"rating": 2}},
                          {"value": {"start": 60, "end": 90, "channel": 0, "labels": ["é"]}}]}]}]
            """),
        arguments(
            "min.json",
            """
            [{"audio": "/data/local-files/?d=x/a.wav", "annotation_id": 4, "lead_time": null, "label": [
              {"start": 1.5, "end": 3, "labels": ["a b"]}, {"start": 60, "end": 90, "labels": ["é"]}]}]
            """),
        arguments(
            "tasks.csv",
            "annotation_id,audio,label\n4,"
                + "s3://b/a.wav,\"[{\"\"start\"\":1.5,\"\"end\"\":3,\"\"labels\"\":[\"\"a b\"\"]},"
                + "{\"\"start\"\":60,\"\"end\"\":90,\"\"labels\"\":[\"\"é\"\"]}]\"\n"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"sameSpans", "looseJson"})
  void everyToolsFileGivesTheSameSegmentsAndDamageGivesAMessage(String name, String text) {
    assertThat(LabelFileTest.read(name, text).annotation().segments()).isEqualTo(SPANS);
    assertThat(
            LabelFileTest.read(name, "\uFEFF" + text.replace("\n", "\r\n")).annotation().segments())
        .isEqualTo(SPANS);
    Mutations.check(
        name,
        text.getBytes(UTF_8),
        source -> LabelFile.read(source, LabelOptions.defaults()).annotation());
  }

  @Test
  void elanTiersWithoutTimesShareThoseOfTheirParents() {
    Map<String, Annotation> tiers = labels("a.eaf", ELAN, 0).tiers();
    assertThat(tiers).containsOnlyKeys("default", "tx@A", "gloss", "parts");
    assertThat(tiers.get("parts").segments())
        .containsExactly(new Segment(1.5, 2.25, "a"), new Segment(2.25, 3, "b"));
    assertThat(tiers.get("gloss").segments()).containsExactly(new Segment(2.25, 3, "bee"));
    assertThat(new Speech(labels("a.eaf", ELAN, 0)).utterances())
        .map(Segment::tier)
        .containsExactly("Anna", "Anna");
  }

  @Test
  void ravenTablesOverSeveralFilesCountFromEachFilesStart() {
    LabelFile file =
        LabelFileTest.read(
            "all.txt",
            "Selection\tBegin Time (s)\tEnd Time (s)\tBegin File\tFile Offset (s)\tSpecies\tNotes\n"
                + "1\t1\t2\ta.wav\t1\twren\tfar\n2\t61\t63\tb.wav\t1\towl\t\n");
    assertThat(file.labelsOf("b.wav").annotation().segments())
        .containsExactly(new Segment(1, 3, "owl"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.trs | <Trans> | Transcriber",
        "a.json | [{\"audio\":\"a\",\"annotation_id\":1,"
            + "\"x\":[{\"start\":null,\"end\":1,\"labels\":[]}]}] | start is missing",
        "a.xlsx | PK | Excel",
        "a.TextGrid | / | empty",
        "a.txt | <?xml version=\"1.0\"?><sv> | Sonic Visualiser XML",
        "a.json | {\"text\": \"a\", \"segments\": []} | Whisper",
        "a.csv | 0.5,1,2,a/3,4,2,b | add a header",
        "a.csv | start (beats),end (beats),label/1,2,a | `label-unit`",
        "a.csv | start_frame,end_frame,label/1,2,a | count frames",
        "a.srt | 1/00:00:01,000 --> 00:00:02,000/a//2/00:00:03,000 -> 00:00:04,000/b | line 6",
        "a.srt | some words | no cues",
        "a.eaf | <!DOCTYPE a [<!ENTITY b \"c\">]><ANNOTATION_DOCUMENT>&b; | damaged",
        "a.mlf | #!MLF!#/\"a.lab\"/x/./\"a.lab\"/y/. | second entry"
      })
  void aFileInDoubtIsRefusedByItsNameOrItsCause(String name, String lines, String cause) {
    assertRefused(
        () -> LabelFileTest.read(name, lines.replace('/', '\n')).annotation(), name, cause);
  }

  @Test
  void quotesInARowOfTabsStayUnlessTheyHoldATab() {
    assertThat(LabelFileTest.read("a.txt", "0\t1.5\t\"a\"\n2\t3\t\"b\tc\"\n").annotation().labels())
        .containsExactly("\"a\"", "b\tc");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 4 7 2 9 3",
        "1 4 7",
        "4 2",
        "1, 2, 3, go!",
        "Time, time, to, to",
        "1 4 7 2\n9 3 1 1",
        "20 10 was a good year",
        "[laughs] Well, from here to there.",
        "SPEAKER 1: hello",
        "ONE\nTWO\nTHREE",
        "He had\n2 3 or 4 of them\nin his hand\nthat day."
      })
  void wordsWithoutTimesAreATranscript(String text) {
    for (String name : List.of("a.lab", "a.txt")) {
      assertThat(labels(name, text + "\n", 0).transcript()).isEqualTo(text);
    }
  }

  @Test
  void aLabelBeforeZeroIsCutThere() {
    assertThat(LabelFileTest.read("a.txt", "-2\t-1\tgone\n-0.5\t1\ta\n").annotation().segments())
        .containsExactly(new Segment(0, 1, "a"));
  }

  @Test
  void aChannelHasItsOwnRowsUnlessTheFileKnowsOnlyOne() {
    String ctm = "x 1 0 1 left\nx B 2 1 right\n";
    assertThat(labels("x.ctm", ctm, 2).annotation().labels()).containsExactly("right");
    assertThat(labels("x.ctm", ctm, 0).annotation().labels()).containsExactly("left", "right");
    Annotation generic =
        labels("x.rttm", "SPEAKER x 1 0 1 <NA> <NA> anna <NA> <NA>\n", 2).annotation();
    assertThat(generic.labels()).containsExactly("anna");
    assertThat(generic.warnings()).singleElement().asString().contains("taken for channel 2");
  }

  @Test
  void aLoneStarLeavesPausesAsBackground() {
    LabelOptions options = LabelOptions.defaults().withRename("*", "speech");
    assertThat(List.of("silent", "sounding", "SIL", "noEnergy"))
        .map(options::rename)
        .containsExactly("silence", "speech", "silence", "silence");
    assertThat(options.withRename("silent", "hush").rename("silent")).isEqualTo("hush");
  }

  private static RecordingLabels labels(String name, String text, int channel) {
    return LabelFileTest.read(name, text).labelsOf("x", channel, 0, () -> 0);
  }
}
