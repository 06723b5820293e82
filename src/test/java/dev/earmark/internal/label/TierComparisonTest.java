package dev.earmark.internal.label;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.internal.io.Lines;
import dev.earmark.io.Source;
import dev.earmark.label.Agreement;
import dev.earmark.label.Annotation;
import dev.earmark.label.Edges;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.Segment;
import dev.earmark.label.WordErrors;
import dev.earmark.math.Listener;
import dev.earmark.task.LabelComparison;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TierComparisonTest {
  private static final Annotation TIMIT = tier("0 h# 1 dcl 2 jh 3 ix 4 q 5 tcl 6 h# 7");

  @Test
  void timitsPhonesAreFoldedAndTiersArePairedByName() {
    Agreement agreement =
        compare(
            Map.of("phones", TIMIT, "words", tier("1 jet 6")),
            Map.of(
                "anna - Phones",
                tier("1.01 JH 3.04 IH1 5 T 6"),
                "anna - words",
                tier("1.01 Jet! 6")));
    Edges phones = agreement.edges().get("phones");
    assertThat(phones.paired()).isEqualTo(0.75);
    assertThat(phones.meanError()).isCloseTo((0.01 + 0.04 + 0.04 + 1) / 6, within(1e-12));
    assertThat(phones.within(0.02)).isEqualTo(0.5);
    assertThat(agreement.edges().get("words").meanError()).isCloseTo(0.005, within(1e-12));
    assertThat(agreement.words()).isEqualTo(new WordErrors(1, 0, 0, 0));
  }

  @Test
  void timitsFilesAreComparedWithOurGrids(@TempDir Path folder) throws IOException {
    Path truth = Files.createDirectory(folder.resolve("truth"));
    Files.writeString(truth.resolve("sa1.wrd"), "16000 32000 oh\n");
    Files.writeString(truth.resolve("sa1.phn"), "0 16000 h#\n16000 32000 ow\n");
    Files.writeString(truth.resolve("sa1.txt"), "0 32000 Oh.\n");
    List<Segment> aligned =
        List.of(
            new Segment(1, 2.5, "oh").withTier("words"),
            new Segment(1.25, 2, "OW1").withTier("phones"));
    LabelFormat.TEXTGRID.save(folder.resolve("grids/sa1.TextGrid"), "sa1", aligned);
    Map<String, Edges> edges =
        LabelComparison.compare(
                Source.of(truth),
                Source.of(folder.resolve("grids")),
                LabelOptions.defaults(),
                0.05,
                Listener.SILENT)
            .segments()
            .edges();
    assertThat(edges.values()).map(Edges::meanError).containsExactly(0.25, 0.125);
  }

  @Test
  void labelsWithoutATierMeetTheTierThatIsLikeThem() {
    Map<String, Annotation> aligned =
        Map.of("words", tier("1 jet 6"), "phones", tier("1 JH 3 IH 5 T 6"));
    assertThat(compare(Map.of("", TIMIT), aligned).edges()).containsOnlyKeys("phones");
    assertThat(compare(aligned, Map.of("labels", tier("1 jet 5"))).edges())
        .containsOnlyKeys("words");
    assertThat(new TierComparison(Map.of("", TIMIT), Map.of("labels", TIMIT)).isEmpty()).isTrue();
  }

  @Property(seed = "1")
  void asManyArePairedAsInTheLongestCommonSubsequence(@ForAll long seed) {
    Random random = new Random(seed);
    List<Segment> reference = letters(random);
    List<Segment> answer = letters(random);
    int[][] common = new int[reference.size() + 1][answer.size() + 1];
    for (int i = 0; i < reference.size(); i++) {
      for (int j = 0; j < answer.size(); j++) {
        boolean same = reference.get(i).label().equals(answer.get(j).label());
        common[i + 1][j + 1] =
            same ? common[i][j] + 1 : Math.max(common[i][j + 1], common[i + 1][j]);
      }
    }
    Agreement agreement = new Agreement(0);
    agreement.addEdges("x", reference, answer);
    assertThat(agreement.edges().get("x").paired() * reference.size())
        .isCloseTo(common[reference.size()][answer.size()], within(1e-9));
  }

  @Test
  void aLongTierIsPairedThroughout() {
    List<Segment> reference =
        IntStream.range(0, 3000).mapToObj(i -> new Segment(i, i + 1, "p" + i % 7)).toList();
    Agreement agreement = new Agreement(0);
    agreement.addEdges(
        "x",
        reference,
        reference.stream().filter(phone -> phone.start() < 1000 || phone.start() >= 1600).toList());
    assertThat(agreement.edges().get("x").paired()).isEqualTo(0.8);
    assertThat(agreement.edges().get("x").meanError()).isZero();
  }

  private static List<Segment> letters(Random random) {
    return IntStream.range(0, 1 + random.nextInt(30))
        .mapToObj(i -> new Segment(i, i + 1, "p" + random.nextInt(4)))
        .toList();
  }

  private static Agreement compare(
      Map<String, Annotation> reference, Map<String, Annotation> answer) {
    Agreement agreement = new Agreement(0.05);
    new TierComparison(reference, answer).addTo(agreement, "silence", Listener.SILENT);
    return agreement;
  }

  /** Times and labels in turn. */
  private static Annotation tier(String text) {
    List<String> words = Lines.words(text);
    List<Segment> segments = new ArrayList<>();
    for (int at = 1; at < words.size(); at += 2) {
      segments.add(
          new Segment(
              Double.parseDouble(words.get(at - 1)),
              Double.parseDouble(words.get(at + 1)),
              words.get(at)));
    }
    return Annotation.of(segments);
  }
}
