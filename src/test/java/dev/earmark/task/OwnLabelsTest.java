package dev.earmark.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.crf.CrfOptions;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.Input;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.model.CrfModel;
import dev.earmark.model.Labelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Default fits to generated calls of several animals. */
class OwnLabelsTest {
  @TempDir Path folder;

  /** Calls that rise or fall around a pitch, over hiss. Falling ones come in touching pairs. */
  private static Entry calls(int rateHz, double hertz, double seconds, int count, long seed) {
    Random random = new Random(seed);
    List<Segment> calls = new ArrayList<>();
    double at = seconds;
    for (int call = 0; call < count; call++) {
      double end = at + seconds * random.nextDouble(0.8, 1.2);
      calls.add(new Segment(at, end, call % 3 == 0 ? "rise" : "fall"));
      at = call % 3 == 1 ? end : end + seconds * random.nextDouble(0.4, 0.8);
    }
    float[] samples = new float[(int) ((at + seconds) * rateHz)];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (float) (0.01 * random.nextGaussian());
    }
    for (Segment call : calls) {
      double phase = 0;
      for (int i = (int) (call.start() * rateHz); i < call.end() * rateHz; i++) {
        double share = ((double) i / rateHz - call.start()) / call.duration();
        double octaves = call.label().equals("rise") ? 0.5 * share : -0.6 * share;
        phase += 2 * Math.PI * hertz * Math.pow(2, octaves) / rateHz;
        samples[i] += (float) (0.2 * Math.sin(phase));
      }
    }
    return Entry.of(Recording.of("calls", samples, rateHz)).withAnnotation(Annotation.of(calls));
  }

  private static List<Segment> calls(List<Segment> segments) {
    return segments.stream().filter(segment -> !segment.label().equals("silence")).toList();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"bat,250000,50000,0.006", "whale,2000,150,1.2", "whale at a high rate,16000,60,1.5"})
  void findsEachCallAlsoWhereTwoTouch(String animal, int rateHz, double hertz, double seconds) {
    List<String> notes = new ArrayList<>();
    Listener listener =
        new Listener() {
          @Override
          public void note(String message) {
            notes.add(message);
          }
        };
    Corpus corpus = Corpus.of(List.of(calls(rateHz, hertz, seconds, 12, 1)));
    Earmark.save(
        CrfFitting.of(CrfOptions.defaults()).fit(corpus, listener).model(),
        folder.resolve("m.json"));
    CrfModel model = Earmark.loadCrf(folder.resolve("m.json"));
    FrontEndOptions chosen = model.features().frontEnd().base().options();
    assertThat(hertz).isBetween(chosen.bands().lowHz(), chosen.bands().highHz());
    assertThat(chosen.hopMs()).isBetween(10 * seconds, 100 * seconds);
    assertThat(notes).anyMatch(note -> note.contains("`rate " + chosen.rateHz() + "`"));

    Entry unseen = calls(rateHz, hertz, seconds, 9, 2);
    List<Segment> truth = unseen.annotation().segments();
    List<Segment> tags = model.tag(unseen.input(), Listener.SILENT);
    List<Segment> found = calls(tags);
    assertThat(found)
        .extracting(Segment::label)
        .isEqualTo(truth.stream().map(Segment::label).toList());
    for (int i = 0; i < truth.size(); i++) {
      assertThat(found.get(i).start()).isCloseTo(truth.get(i).start(), within(0.1 * seconds));
      assertThat(found.get(i).end()).isCloseTo(truth.get(i).end(), within(0.1 * seconds));
    }
    Labelling best = model.best(unseen.input(), 2, Listener.SILENT).get(0);
    assertThat(best.segments())
        .extracting(Segment::end)
        .isEqualTo(tags.stream().map(Segment::end).toList());
    assertThat(model.score(unseen.input(), Annotation.of(found), Listener.SILENT).logLikelihood())
        .isCloseTo(best.logProbability(), within(1e-6));
  }

  @Test
  void whatTheUserGivesStaysAndTheRestFitsIt() {
    FrontEndOptions given = FrontEndOptions.defaults().withHopMs(20).withHighHz(9000);
    CrfModel model =
        CrfFitting.of(CrfOptions.defaults().withIterations(1))
            .frontEnd(given)
            .fit(Corpus.of(List.of(calls(32_000, 4000, 0.08, 12, 1))), Listener.SILENT)
            .model();
    FrontEndOptions chosen = model.features().frontEnd().base().options();
    assertThat(chosen.hopMs()).isEqualTo(20);
    assertThat(chosen.bands().highHz()).isEqualTo(9000);
    assertThat(chosen.bands().lowHz()).isBetween(500.0, 2700.0);
  }

  @Test
  void secondsOfSpeechKeepTheUsualFramesAndTagSteadily() {
    List<Entry> takes = Corpus.of(Path.of("audio/takes")).entries();
    CrfModel model =
        Earmark.fitCrf(Corpus.of(List.of(takes.get(0), takes.get(2))), CrfOptions.defaults());
    assertThat(model.features().frontEnd().base().options().kind())
        .isEqualTo(FrontEndOptions.Kind.MFCC);
    assertThat(calls(model.tag(takes.get(1).input(), Listener.SILENT)))
        .extracting(Segment::label)
        .isEqualTo(takes.get(1).annotation().segments().stream().map(Segment::label).toList());
  }

  @Test
  void namesOfTheTrainingRecordingsChangeNothing() {
    List<Entry> alike = List.of(calls(2000, 150, 1.2, 6, 1), calls(2000, 150, 1.2, 6, 2));
    List<Entry> named = new ArrayList<>();
    for (Entry entry : alike) {
      Recording renamed =
          Recording.of("take " + named.size(), entry.input().recording().samples(2000), 2000);
      named.add(Entry.of(renamed).withAnnotation(entry.annotation()));
    }
    CrfOptions options = CrfOptions.defaults().withHidden(4).withIterations(2).withHoldOut(0.2);
    assertThat(Earmark.fitCrf(Corpus.of(alike), options).crf().weights())
        .containsExactly(Earmark.fitCrf(Corpus.of(named), options).crf().weights());
  }

  @Test
  void doubtsAreWhereTheFramesLieBetweenTwoLabels() {
    Random random = new Random(1);
    double[] column = new double[800];
    Arrays.setAll(column, t -> random.nextGaussian() + (t / 100 % 2 == 1 ? 2 : -2));
    List<Segment> high =
        IntStream.of(100, 300, 500, 700).mapToObj(t -> new Segment(t, t + 100, "high")).toList();
    Entry entry =
        Entry.of(Frames.ofColumns(new double[][] {column}, 800))
            .withAnnotation(Annotation.of(high));
    CrfModel model = Earmark.fitCrf(Corpus.of(List.of(entry)), CrfOptions.defaults());
    double[] unclear = column.clone();
    Arrays.fill(unclear, 480, 540, 0);
    List<Segment> doubts =
        model.doubts(Input.of(Frames.ofColumns(new double[][] {unclear}, 800)), 5, Listener.SILENT);
    assertThat(doubts).hasSize(1);
    assertThat(doubts.get(0).start()).isBetween(470.0, 540.0);
    assertThat(doubts.get(0).end()).isBetween(480.0, 550.0);
    assertThat(doubts.get(0).label()).isIn("high or silence", "silence or high");
  }

  @Test
  void aMatrixIsReadByTheNamesOfItsColumns() throws IOException {
    StringBuilder straight = new StringBuilder("f0,energy\n");
    StringBuilder swapped = new StringBuilder("energy,f0\n");
    for (int t = 0; t < 90; t++) {
      straight.append(t / 30 % 2).append(',').append(t % 7).append('\n');
      swapped.append(t % 7).append(',').append(t / 30 % 2).append('\n');
    }
    Entry first = Corpus.of(Files.writeString(folder.resolve("a.csv"), straight)).entries().get(0);
    Entry second = Corpus.of(Files.writeString(folder.resolve("b.csv"), swapped)).entries().get(0);
    Annotation labels = Annotation.of(List.of(new Segment(30, 60, "high")));
    CrfModel model =
        Earmark.fitCrf(Corpus.of(List.of(first.withAnnotation(labels))), CrfOptions.defaults());
    assertThat(model.tag(second.input(), Listener.SILENT))
        .hasSize(3)
        .isEqualTo(model.tag(first.input(), Listener.SILENT));
  }
}
