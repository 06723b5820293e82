package dev.earmark.label;

import static dev.earmark.label.SegmentControls.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SegmentEditorTest {
  /** A character for each second; dots are the background. */
  private static List<Segment> segments(String picture) {
    List<Segment> segments = new ArrayList<>();
    for (int from = 0, to = 1; from < picture.length(); to++) {
      if (to == picture.length() || picture.charAt(to) != picture.charAt(from)) {
        segments.add(new Segment(from, to, picture.substring(from, from + 1), 0.75));
        from = to;
      }
    }
    return segments;
  }

  private static List<Segment> edit(
      String picture, SegmentControls controls, @Nullable String background) {
    List<Segment> result = new ArrayList<>();
    SegmentEditor editor = new SegmentEditor(controls, background, result::add);
    segments(picture).forEach(editor);
    editor.finish();
    return result;
  }

  private static String drawn(List<Segment> segments) {
    return String.join(
        "|", segments.stream().map(s -> s.label().repeat((int) s.duration())).toList());
  }

  @Test
  void eachControlDoesItsJob() {
    assertThat(drawn(edit(".aa.aa..aa.b.", NONE.withMinGap(2), ".")))
        .isEqualTo(".|aaaaa|..|aa|.|b|.");
    assertThat(drawn(edit("a..bb.a.", NONE.withMinSegment(2), "."))).isEqualTo("...|bb|...");
    assertThat(drawn(edit(".a..a.....ab.", NONE.withPadding(2), ".")))
        .isEqualTo("aaa|aaaa|.|aaa|bb");
    assertThat(drawn(edit(".....aaaaaa", NONE.withMaxLength(4), "."))).isEqualTo(".....|aaa|aaa");
  }

  @Test
  void gapsCloseBeforeShortSegmentsGoAndDroppedOnesLeaveRoomForPadding() {
    SegmentControls controls = NONE.withMinGap(2).withMinSegment(3).withPadding(3);
    assertThat(drawn(edit("....a.a..a.....", controls, "."))).isEqualTo(".|aaaaaaaaa|.....");
  }

  @Test
  void withoutABackgroundShortSegmentsJoinTheirNeighbours() {
    assertThat(drawn(edit("baaabaacc", NONE.withMinSegment(2), null))).isEqualTo("aaaaaaa|cc");
    assertThatThrownBy(() -> edit("ab", NONE.withPadding(1), null))
        .hasMessageContaining("background");
  }

  @Test
  void aBridgedGapCountsAsDoubt() {
    assertThat(edit("aa.a", NONE.withMinGap(2), "."))
        .containsExactly(new Segment(0, 4, "a", 0.625));
  }

  @Test
  void aSegmentIsPassedOnWhileTheBackgroundAfterItStillRuns() {
    List<Segment> result = new ArrayList<>();
    SegmentEditor editor = new SegmentEditor(NONE.withMinGap(3).withPadding(1), ".", result::add);
    segments("..aa").forEach(editor);
    editor.backgroundUntil(6);
    assertThat(result).isEmpty();
    editor.backgroundUntil(7);
    assertThat(drawn(result)).isEqualTo(".|aaaa");
  }

  @Property(seed = "1", tries = 300)
  void resultCoversTheRecordingWithinTheLimits(@ForAll long seed) {
    Random random = new Random(seed);
    StringBuilder picture = new StringBuilder();
    random
        .ints(1 + random.nextInt(12), 0, 4)
        .forEach(i -> picture.append("..ab".substring(i, i + 1).repeat(1 + random.nextInt(5))));
    var controls =
        new SegmentControls(
            0.5,
            random.nextInt(4),
            random.nextInt(4),
            random.nextInt(20) * 0.1,
            3 + random.nextInt(9));
    double at = 0;
    String previous = "";
    for (Segment segment : edit(picture.toString(), controls, ".")) {
      assertThat(segment.start()).isEqualTo(at).isLessThan(segment.end() - 1e-6);
      assertThat(segment.confidence()).isBetween(0.0, 1.0);
      assertThat(previous + segment.label()).isNotEqualTo("..");
      if (!segment.label().equals(".")) {
        assertThat(segment.duration())
            .isBetween(
                Math.min(controls.minSegment(), controls.maxLength() / 2) - 1e-6,
                controls.maxLength() + 1e-6);
      }
      at = segment.end();
      previous = segment.label();
    }
    assertThat(at).isEqualTo(picture.length());
  }

  @Test
  void segmentsThatTouchStayApartUnderEveryControl() {
    List<Segment> edited = new ArrayList<>();
    SegmentEditor editor =
        new SegmentEditor(NONE.withMinGap(1).withPadding(1).withMinSegment(0.5), "-", edited::add);
    List.of(new Segment(0, 2, "-"), new Segment(2, 3, "a"), new Segment(3, 4, "a")).forEach(editor);
    editor.finish();
    assertThat(edited).map(Segment::end).containsExactly(1.0, 3.0, 4.0);
  }
}
