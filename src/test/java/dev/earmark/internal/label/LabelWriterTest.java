package dev.earmark.internal.label;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.internal.corpus.NameIndex;
import dev.earmark.internal.corpus.RecordingName;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelWriter;
import dev.earmark.label.Segment;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LabelWriterTest {
  @ParameterizedTest
  @MethodSource("dev.earmark.label.LabelFormat#writable")
  void awkwardLabelsAndLongTimesReadBack(LabelFormat format) throws IOException {
    List<Segment> segments = new ArrayList<>();
    double start = 0.00005;
    for (String label :
        List.of("<b>", "=1+1", "../x", "-v", "\"q\"", "é'\\", "a,b;c", "#", "7", "%s")) {
      double end = segments.size() * 4000 + 0.0175;
      segments.add(new Segment(start, end, label));
      start = end;
    }
    String text = write(format, segments, "take.wav");
    if (List.of(LabelFormat.SRT, LabelFormat.VTT, LabelFormat.EAF).contains(format)) {
      segments.replaceAll(
          s -> s.withTimes(Math.round(1000 * s.start()) / 1e3, Math.round(1000 * s.end()) / 1e3));
    }
    assertThat(LabelFileTest.read("a." + format.extension(), text).annotation().segments())
        .isEqualTo(segments);
  }

  @Test
  void rowsAreAsTheOtherToolsWriteThem() throws IOException {
    List<Segment> one = List.of(new Segment(0.1, 0.3, "two words", 0.75));
    assertThat(write(LabelFormat.AUDACITY, one, "a.wav")).isEqualTo("0.1\t0.3\ttwo words\n");
    assertThat(write(LabelFormat.HTK, one, "a.wav")).isEqualTo("1000000 3000000 \"two words\"\n");
    assertThat(write(LabelFormat.CTM, one, "x/a.wav")).isEqualTo("a 1 0.1 0.2 two_words 0.75\n");
    assertThat(write(LabelFormat.RTTM, one, "x/my take.wav"))
        .isEqualTo("SPEAKER my_take 1 0.1 0.2 <NA> <NA> two_words 0.75 <NA>\n");
  }

  @ParameterizedTest
  @MethodSource("dev.earmark.label.LabelFormat#writable")
  void namesakesStayApartOrTheFormatIsRefused(LabelFormat format) throws IOException {
    List<Segment> one = List.of(new Segment(0, 1, "a"));
    if (!format.holdsMany()) {
      assertThatThrownBy(() -> write(format, one, "a.wav", "b.wav"))
          .hasMessageContaining("one recording");
      return;
    }
    LabelFile file =
        LabelFileTest.read(
            "a." + format.extension(), write(format, one, "anna/a.wav", "bob/a.wav"));
    assertThat(file.recordings()).hasSize(2);
    assertThat(
            new NameIndex(file.recordings())
                .find(new RecordingName("a", "a.flac", "/data/bob/a.flac", 2, false, Set.of())))
        .isEqualTo(file.recordings().get(1));
  }

  private static String write(LabelFormat format, List<Segment> segments, String... recordings)
      throws IOException {
    StringWriter out = new StringWriter();
    LabelWriter writer = format.writer(out);
    for (String recording : recordings) {
      writer.begin(recording);
      for (Segment segment : segments) {
        writer.write(segment);
      }
    }
    writer.finish();
    return out.toString();
  }
}
