package dev.earmark.internal.label;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AnnotationTest {
  @Test
  void gapsAreOneBackgroundAndTheLaterSpanWins() {
    Annotation annotation =
        Annotation.of(
            List.of(
                new Segment(2, 3, "cough"),
                new Segment(1, 5, "a"),
                new Segment(4, 6, "a"),
                new Segment(6, 7, "a"),
                new Segment(6.5, 6.5, "point"),
                new Segment(8, 9, "")));
    assertThat(annotation.cover(10, Listener.SILENT))
        .containsExactly(
            new Segment(0, 1, "silence"),
            new Segment(1, 2, "a"),
            new Segment(2, 3, "cough"),
            new Segment(3, 6, "a"),
            new Segment(6, 7, "a"),
            new Segment(7, 10, "silence"));
  }

  @Property(tries = 300, seed = "1")
  void everyMomentHasTheLabelOfTheLastSpanToStart(@ForAll long seed) {
    Random random = new Random(seed);
    List<Segment> spans = new ArrayList<>();
    for (int left = random.nextInt(8); left > 0; left--) {
      int start = random.nextInt(20);
      spans.add(
          new Segment(start, start + random.nextInt(8), "ab?".substring(left % 3, left % 3 + 1)));
    }
    Annotation annotation = Annotation.of(spans);
    double at = 0;
    for (Segment piece : annotation.cover(20, Listener.SILENT)) {
      assertThat(piece.start()).isEqualTo(at).isLessThan(piece.end());
      for (; at < piece.end(); at++) {
        String expected = "silence";
        for (Segment span : annotation.segments()) {
          expected = span.start() <= at && at < span.end() ? span.label() : expected;
        }
        assertThat(piece.label()).isEqualTo(expected);
      }
    }
    assertThat(at).isEqualTo(20);
  }

  @Test
  void aLabelPastTheEndIsNamed() {
    List<String> warnings = new ArrayList<>();
    Listener listener = Listener.onWarning(warnings::add);
    Annotation annotation = LabelFileTest.read("a.txt", "0\t30\tlate\n").annotation();
    assertThat(annotation.cover(29.99, listener)).containsExactly(new Segment(0, 29.99, "late"));
    assertThat(warnings).isEmpty();
    assertThat(annotation.cover(20, listener)).containsExactly(new Segment(0, 20, "late"));
    assertThat(warnings).singleElement().asString().contains("a.txt", "late", "30", "20");
    assertThatThrownBy(() -> annotation.cover(1, listener))
        .hasMessageContainingAll("a.txt", "`label-unit`");
  }
}
