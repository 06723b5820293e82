package dev.earmark.label;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MetricsTest {
  @Test
  void theIntervalIsWilsons() {
    // The roots of (81/263 - p)^2 = 1.96^2 p (1 - p) / 263.
    Confusion confusion = new Confusion();
    confusion.add("a", "a", 81);
    confusion.add("a", "b", 182);
    assertThat(confusion.accuracyInterval().low()).isCloseTo(0.2553, within(5e-5));
    assertThat(confusion.accuracyInterval().high()).isCloseTo(0.3662, within(5e-5));
  }

  @Test
  void aRejectedClipLowersRecallButNotPrecision() {
    Confusion confusion = new Confusion();
    confusion.add("a", "a", 3);
    confusion.add("a", Confusion.NO_LABEL, 1);
    confusion.add("b", "a", 2);
    assertThat(confusion.labels()).containsExactly("a", "b");
    assertThat(confusion.accuracy()).isEqualTo(0.5);
    assertThat(confusion.precision("a")).isEqualTo(0.6);
    assertThat(confusion.recall("a")).isEqualTo(0.75);
    assertThat(confusion.f1("a")).isEqualTo(2.0 / 3);
    assertThat(confusion.precision("b")).isNaN();
    assertThat(confusion.macroF1()).isEqualTo(1.0 / 3);
  }

  @Test
  void calibrationIsTheGapBetweenConfidenceAndAccuracy() {
    Calibration calibration = new Calibration();
    calibration.add(0.75, true, 3);
    calibration.add(0.75, false, 1);
    calibration.add(1, true, 2);
    calibration.add(1, false, 2);
    calibration.add(Double.NaN, false, 100);
    assertThat(calibration.expectedError()).isEqualTo(0.25);
    assertThat(calibration.brierScore()).isEqualTo((3 * 0.0625 + 0.5625 + 2) / 8);
  }

  @Test
  void wordErrorsAreCountedByKind() {
    assertThat(
            WordErrors.of(
                List.of("a", "b", "c", "d", "e", "f"), List.of("b", "c", "x", "e", "f", "g")))
        .isEqualTo(new WordErrors(6, 1, 1, 1));
    assertThat(WordErrors.of(List.of(), List.of("a"))).isEqualTo(new WordErrors(0, 0, 0, 1));
  }

  @Property(tries = 100, seed = "1")
  void theBandedAlignmentEqualsTheFullTable(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> truth = random.ints(random.nextInt(150), 0, 30).mapToObj(String::valueOf).toList();
    List<String> heard =
        new ArrayList<>(truth.subList(random.nextInt(truth.size() / 8 + 1), truth.size()));
    Collections.rotate(heard, random.nextInt(50));
    int[][] cost = new int[truth.size() + 1][heard.size() + 1];
    for (int i = 0; i <= truth.size(); i++) {
      for (int j = 0; j <= heard.size(); j++) {
        cost[i][j] =
            i == 0 || j == 0
                ? i + j
                : Math.min(
                    cost[i - 1][j - 1] + (truth.get(i - 1).equals(heard.get(j - 1)) ? 0 : 1),
                    1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
      }
    }
    assertThat(WordErrors.of(truth, heard).errors()).isEqualTo(cost[truth.size()][heard.size()]);
  }

  @Test
  void theEqualErrorRateOfTwoNormalsIsKnown() {
    Random random = new Random(1);
    double[] targets = random.doubles(40_000).map(unused -> 2 + random.nextGaussian()).toArray();
    double[] others = random.doubles(60_000).map(unused -> random.nextGaussian()).toArray();
    EqualErrorRate point = EqualErrorRate.of(targets, others);
    assertThat(point.rate()).isCloseTo(0.1587, within(0.004));
    assertThat(point.threshold()).isCloseTo(1, within(0.03));
    assertThat(EqualErrorRate.of(new double[] {2, 3}, new double[] {0, 1}))
        .isEqualTo(new EqualErrorRate(0, 2));
    assertThat(EqualErrorRate.of(new double[] {1, 1}, new double[] {1}).rate()).isEqualTo(0.5);
    assertThat(EqualErrorRate.of(new double[] {0}, new double[] {1}).rate()).isEqualTo(1);
  }

  @Test
  void segmentsAreComparedInTimeAndUnknownSpansAreNotJudged() {
    Agreement agreement = new Agreement(0.25);
    agreement.add(
        cover(new Segment(1, 3, "a"), new Segment(5, 7, "?"), new Segment(8, 9, "b")),
        cover(new Segment(1.25, 4, "a"), new Segment(5.5, 6.5, "b"), new Segment(8, 9, "a")),
        "silence",
        false);
    assertThat(agreement.time().total()).isEqualTo(8);
    assertThat(agreement.frameError()).isEqualTo((0.25 + 1 + 1) / 8);
    assertThat(agreement.words()).isEqualTo(new WordErrors(2, 1, 0, 0));
    assertThat(agreement.boundaries().count()).isEqualTo(4);
    assertThat(agreement.boundaries().meanError()).isEqualTo(1.25 / 4);
    assertThat(agreement.boundaries().medianError()).isEqualTo(0.125);
    assertThat(agreement.boundaries().recall()).isEqualTo(0.75);
    assertThat(agreement.boundaries().precision()).isEqualTo(0.75);
  }

  @Test
  void anAlignedEdgeIsComparedWithItsOwnWordAndNotTheNearest() {
    Agreement agreement = new Agreement(0.05);
    agreement.add(
        cover(new Segment(1, 2, "a"), new Segment(2, 3, "b")),
        cover(new Segment(2, 3, "a"), new Segment(3, 4, "b")),
        "silence",
        true);
    assertThat(agreement.boundaries().meanError()).isEqualTo(1);
    assertThat(agreement.boundaries().recall()).isZero();
  }

  private static List<Segment> cover(Segment... segments) {
    return Annotation.of(List.of(segments)).cover(10, Listener.SILENT);
  }
}
