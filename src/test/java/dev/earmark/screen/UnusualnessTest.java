package dev.earmark.screen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.audio.Sounds;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.Input;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.model.HmmModel;
import dev.earmark.screen.Finding.Kind;
import dev.earmark.task.Earmark;
import dev.earmark.task.HmmFitting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sequences from a known process, of which some come from another. */
class UnusualnessTest {
  private static final HmmOptions OPTIONS =
      HmmOptions.defaults().withStates(2).withComponents(1).withIterations(5);
  private static final HmmModel MODEL = Earmark.fit(normal(80, 1), OPTIONS);

  /** Two states that last about 20 frames, in which the first value is 0 or 4. */
  private static double[][] draw(Random random, int frames, double deviation) {
    double[][] rows = new double[frames][4];
    boolean high = random.nextBoolean();
    for (double[] row : rows) {
      high ^= random.nextInt(20) == 0;
      Arrays.setAll(row, d -> deviation * random.nextGaussian());
      row[0] += high ? 4 : 0;
    }
    return rows;
  }

  private static List<double[][]> normal(int count, long seed) {
    Random random = new Random(seed);
    return Stream.generate(() -> draw(random, 600, 1)).limit(count).collect(Collectors.toList());
  }

  private static Screening screen(HmmModel model, double[][] rows) {
    return model.score(Input.of(Frames.ofRows(rows)), Listener.SILENT).get(0).screening();
  }

  private static double unusualness(HmmModel model, double[][] rows) {
    return screen(model, rows).unusualness().orElseThrow();
  }

  @Test
  void freshNormalSequencesHaveAMedianNear0AndSeldomReachTheThreshold() {
    // One corpus of 80 sets its median only to about 0.25, so six are pooled.
    double[] values =
        IntStream.range(0, 6)
            .boxed()
            .flatMapToDouble(
                seed -> {
                  HmmModel model = Earmark.fit(normal(80, seed), OPTIONS);
                  return normal(50, 100 + seed).stream()
                      .mapToDouble(rows -> unusualness(model, rows));
                })
            .sorted()
            .toArray();
    assertThat(values[150]).isCloseTo(0, within(0.4));
    assertThat(values[252]).isCloseTo(1, within(0.5));
    assertThat(values[291]).isLessThan(Screening.THRESHOLD);
  }

  @Test
  void aSequenceThatIsTooLikelyIsAsOddAsAnUnlikelyOne() {
    double[][] quiet = draw(new Random(3), 600, 0.4);
    assertThat(MODEL.logLikelihood(quiet)).isGreaterThan(MODEL.logLikelihood(normal(1, 3).get(0)));
    assertThat(screen(MODEL, quiet).words()).isEqualTo("unusual");
    assertThat(screen(MODEL, draw(new Random(3), 600, 2.5)).words()).isEqualTo("unusual");
  }

  @ParameterizedTest
  @ValueSource(ints = {30, 150, 3000, 30_000})
  void normalSequencesOfOtherLengthsAreNotOdd(int frames) {
    Random random = new Random(frames);
    int draws = Math.min(400, 600_000 / frames);
    assertThat(
            IntStream.range(0, draws)
                .filter(any -> screen(MODEL, draw(random, frames, 1)).needsListen())
                .count())
        .isLessThanOrEqualTo(draws / 20);
  }

  @Test
  void aTenthWithTheSameFaultDoNotVouchForEachOther() {
    List<double[][]> all = normal(45, 4);
    Random random = new Random(5);
    List<double[][]> faulty = Stream.generate(() -> draw(random, 600, 2)).limit(5).toList();
    all.addAll(faulty);
    HmmModel model = Earmark.fit(all, OPTIONS);
    assertThat(faulty).allMatch(rows -> screen(model, rows).needsListen());
    assertThat(all.stream().filter(rows -> screen(model, rows).needsListen()))
        .hasSizeLessThanOrEqualTo(6);
  }

  @Test
  void trainingSequencesAreLeftOutAndSoLookLikeFreshOnes() {
    double own =
        normal(80, 1).stream()
            .mapToDouble(rows -> unusualness(MODEL, rows))
            .average()
            .orElseThrow();
    double fresh =
        normal(200, 6).stream()
            .mapToDouble(rows -> unusualness(MODEL, rows))
            .average()
            .orElseThrow();
    assertThat(own).isCloseTo(fresh, within(0.35));
  }

  @Test
  void aThousandBadFramesInAHundredThousandArePlaced() {
    Random random = new Random(7);
    double[][] rows = draw(random, 100_000, 1);
    System.arraycopy(draw(random, 1000, 3), 0, rows, 61_000, 1000);
    Finding found = screen(MODEL, rows).findings().get(0);
    assertThat(found.kind()).isEqualTo(Kind.UNUSUAL);
    assertThat(found.stretches()).hasSize(1);
    assertThat(found.stretches().get(0).start()).isCloseTo(61_000, within(512.0));
    assertThat(found.stretches().get(0).end()).isCloseTo(62_000, within(512.0));

    // A far worse stretch does not hide it.
    double[][] twice = rows.clone();
    System.arraycopy(draw(random, 1000, 300), 0, twice, 20_000, 1000);
    assertThat(screen(MODEL, twice).findings().get(0).stretches())
        .hasSize(2)
        .endsWith(found.stretches().get(0));

    // Fitted on it alone, the model compares it with its own other parts.
    List<String> notes = new ArrayList<>();
    HmmModel own = fit(List.<double[][]>of(rows), notes);
    assertThat(notes).anyMatch(note -> note.contains("too few recordings"));
    assertThat(screen(own, rows).findings().get(0).stretches()).isEqualTo(found.stretches());
  }

  @Test
  void fourRecordingsAreTooFewAndSoAreCopiesOfThem() {
    List<double[][]> copies = normal(4, 8);
    copies.addAll(normal(4, 8));
    List<String> notes = new ArrayList<>();
    assertThat(screen(fit(copies, notes), copies.get(0))).isEqualTo(Screening.NONE);
    assertThat(notes).anyMatch(note -> note.contains("too few recordings"));
  }

  private static HmmModel fit(List<double[][]> sequences, List<String> notes) {
    Listener listener =
        new Listener() {
          @Override
          public void note(String message) {
            notes.add(message);
          }
        };
    List<Entry> entries =
        sequences.stream().map(rows -> Entry.of(Input.of(Frames.ofRows(rows)))).toList();
    return HmmFitting.lone(OPTIONS).fit(Corpus.of(entries), listener).model();
  }

  @Test
  void theOrderOfTheCorpusDoesNotShowAndItsSizeIsForgotten(@TempDir Path folder)
      throws IOException {
    List<double[][]> many = normal(600, 9);
    HmmFitting fixed = HmmFitting.lone(HmmOptions.defaults().withIterations(0)).startingFrom(MODEL);
    List<Entry> entries =
        many.stream()
            .map(rows -> Entry.of(Input.of(Frames.ofRows(rows))))
            .collect(Collectors.toList());
    HmmModel forwards = fixed.fit(Corpus.of(entries), Listener.SILENT).model();
    HmmModel half = fixed.fit(Corpus.of(entries.subList(0, 300)), Listener.SILENT).model();
    Collections.reverse(entries);
    HmmModel backwards = fixed.fit(Corpus.of(entries), Listener.SILENT).model();
    assertThat(screen(backwards, many.get(0))).isEqualTo(screen(forwards, many.get(0)));

    Earmark.save(forwards, folder.resolve("all.json"));
    Earmark.save(half, folder.resolve("half.json"));
    assertThat(Files.size(folder.resolve("all.json")))
        .isLessThan(11 * Files.size(folder.resolve("half.json")) / 10);
    assertThat(screen(Earmark.loadHmms(folder.resolve("all.json")), many.get(1)))
        .isEqualTo(screen(forwards, many.get(1)));
  }

  @Test
  void unitsDoNotMatter() {
    UnaryOperator<double[][]> convert =
        rows ->
            Stream.of(rows)
                .map(row -> new double[] {row[0], 1e6 + row[1], 1e-6 * row[2], row[3]})
                .toArray(double[][]::new);
    HmmModel converted = Earmark.fit(normal(80, 1).stream().map(convert).toList(), OPTIONS);
    for (double[][] rows : normal(5, 10)) {
      assertThat(unusualness(converted, convert.apply(rows)))
          .isCloseTo(unusualness(MODEL, rows), within(0.05));
    }
  }

  @Test
  void constantsAndHugeValuesHaveAFiniteUnusualness() {
    double[][] huge = new double[50][];
    Arrays.setAll(huge, t -> new double[] {t % 2 * 1e90, 0, -1e90, 0});
    for (double[][] rows : List.of(new double[1][4], new double[700][4], huge)) {
      assertThat(unusualness(MODEL, rows)).isFinite();
    }
  }

  @Test
  void steadySoundsOfAnyLengthAreNormalBesideLongOnes() {
    List<Entry> entries =
        IntStream.range(0, 20).mapToObj(seed -> Entry.of(Input.of(hiss(40, seed)))).toList();
    HmmModel model = Earmark.fit(Corpus.of(entries), OPTIONS.withIterations(1));
    for (int seconds : new int[] {1, 2, 5, 10, 40, 300}) {
      for (int seed = 0; seed < 3; seed++) {
        assertThat(model.screen(hiss(seconds, 100 * seconds + seed)).findings())
            .as("%d s", seconds)
            .isEmpty();
      }
    }
  }

  private static Recording hiss(int seconds, int seed) {
    return Recording.of(Sounds.scaled(Sounds.noise(8000 * seconds, seed), 0.2, 0), 8000);
  }
}
