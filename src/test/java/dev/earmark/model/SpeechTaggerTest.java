package dev.earmark.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Corpus;
import dev.earmark.feature.Input;
import dev.earmark.internal.crf.Crf;
import dev.earmark.internal.store.BuiltIn;
import dev.earmark.io.Source;
import dev.earmark.label.Segment;
import dev.earmark.label.SegmentControls;
import dev.earmark.math.Listener;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpeechTaggerTest {
  private static final CrfModel TAGGER = BuiltIn.speechTagger();
  private static final Path TAKE = Path.of("audio/takes/take-1.wav");

  private static List<Segment> speech(List<Segment> segments) {
    return segments.stream().filter(segment -> segment.label().equals("speech")).toList();
  }

  private static double seconds(List<Segment> segments) {
    return speech(segments).stream().mapToDouble(Segment::duration).sum();
  }

  @Test
  void isSmall() throws IOException {
    assertThat(
            Files.size(
                Path.of("src/main/resources/dev/earmark/internal/store/speech-tagger.json.gz")))
        .isLessThan(300_000);
  }

  @ParameterizedTest
  @CsvSource({"8000,1", "16000,0.0001", "44100,30"})
  void findsEachWordAtAnyRateAndLoudness(int rateHz, float gain) {
    float[] samples = Recording.of(TAKE).samples(rateHz);
    for (int i = 0; i < samples.length; i++) {
      samples[i] *= gain;
    }
    List<Segment> found = speech(TAGGER.tag(Recording.of(samples, rateHz)));
    List<Segment> words = Corpus.of(TAKE).entries().get(0).annotation().segments();
    assertThat(found).hasSameSizeAs(words);
    for (int i = 0; i < words.size(); i++) {
      assertThat(found.get(i).start()).isCloseTo(words.get(i).start(), within(0.15));
      assertThat(found.get(i).end()).isCloseTo(words.get(i).end(), within(0.15));
    }
  }

  @Test
  void silenceConstantsHissAndHumHoldNoSpeech() {
    Random random = new Random(1);
    float[][] signals = new float[6][24_000];
    Arrays.fill(signals[1], 0.3f);
    for (int i = 1; i < 24_000; i++) {
      signals[2][i] = (float) (0.2 * random.nextGaussian());
      signals[3][i] = 0.98f * signals[3][i - 1] + 0.01f * signals[2][i];
      signals[4][i] = (random.nextInt(3) - 1) / 32768f;
      signals[5][i] = (float) Math.sin(2 * Math.PI * 120 * i / 8000);
    }
    for (float[] signal : signals) {
      assertThat(speech(TAGGER.tag(Recording.of(signal, 8000)))).isEmpty();
    }
  }

  @Test
  void zerosInsideSpeechAreNotSpeech() {
    float[] words = Recording.of(Path.of("audio/hello-world.wav")).samples(8000);
    int cut = words.length / 3;
    float[] samples = Arrays.copyOf(Arrays.copyOf(words, cut), words.length + 8000);
    System.arraycopy(words, cut, samples, cut + 8000, words.length - cut);
    assertThat(speech(TAGGER.tag(Recording.of(samples, 8000))))
        .isNotEmpty()
        .allMatch(s -> s.end() < cut / 8000.0 + 0.1 || s.start() > cut / 8000.0 + 0.9);
  }

  @Test
  void sensitivityOnlyEverAddsSpeech() {
    double[] found =
        Arrays.stream(new double[] {0.05, 0.5, 0.95})
            .mapToObj(value -> TAGGER.withControls(SegmentControls.NONE.withSensitivity(value)))
            .mapToDouble(model -> seconds(model.tag(Recording.of(TAKE))))
            .toArray();
    assertThat(found).isSorted().doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({"0,0", "0.05,0.3"})
  void liveInputGivesTheSameSegmentsWithinTheStatedDelay(double padding, double minGap)
      throws IOException {
    CrfModel model =
        TAGGER.withControls(SegmentControls.NONE.withPadding(padding).withMinGap(minGap));
    byte[] bytes = Files.readAllBytes(TAKE);
    var pipe = new ByteArrayInputStream(bytes);
    List<Segment> whole = model.tag(Recording.of(TAKE));
    double duration = whole.get(whole.size() - 1).end();
    List<Segment> live = new ArrayList<>();
    InputStream standard = System.in;
    System.setIn(pipe);
    try {
      model.tag(
          Input.of(Recording.of(Source.parse("-")).live()),
          Listener.SILENT,
          segment -> {
            double heard = duration * (bytes.length - pipe.available()) / bytes.length;
            if (segment.label().equals("speech")) {
              assertThat(heard - segment.end()).isLessThan(model.delaySeconds());
            }
            live.add(segment);
          });
    } finally {
      System.setIn(standard);
    }
    assertThat(live.stream().map(Segment::end))
        .isEqualTo(whole.stream().map(Segment::end).toList());
    assertThat(model.delaySeconds()).isCloseTo(1.2 + minGap, within(1e-9));
  }

  @Test
  void writingIntoItsArraysOrCallingItFromATraceChangesNothing() {
    Input input = Input.of(Recording.of(Path.of("audio/hello-world.wav")));
    List<double[]> before = new ArrayList<>();
    TAGGER.trace(input, Listener.SILENT, block -> before.addAll(List.of(block.toRows())));
    Crf crf = TAGGER.crf();
    for (double[] array :
        List.of(
            crf.weights(), crf.scaling().means(), crf.scaling().gains(), TAGGER.transitions()[0])) {
      Arrays.fill(array, 0);
    }
    List<double[]> after = new ArrayList<>();
    TAGGER.trace(
        input,
        Listener.SILENT,
        block -> {
          TAGGER.tag(Recording.of(TAKE));
          after.addAll(List.of(block.toRows()));
        });
    assertThat(after).containsExactlyElementsOf(before);
  }

  @Test
  void aBeepOrALouderPartChangesNothingFarFromIt() {
    float[] take = Recording.of(TAKE).samples(16_000);
    float[] quiet = new float[3 * take.length];
    for (int i = 0; i < quiet.length; i++) {
      quiet[i] = 0.03f * take[i % take.length];
    }
    float[] changed = quiet.clone();
    for (int i = 0; i < take.length; i++) {
      changed[i] = i < take.length - 4800 ? 20 * quiet[i] : (float) (0.9 * Math.sin(0.4 * i));
    }
    double far = take.length / 16_000.0 + 3.5;
    List<List<Double>> ends =
        Stream.of(quiet, changed)
            .map(
                samples ->
                    speech(TAGGER.tag(Recording.of(samples, 16_000))).stream()
                        .map(Segment::end)
                        .filter(end -> end > far)
                        .toList())
            .toList();
    assertThat(ends.get(1)).hasSizeGreaterThan(6).isEqualTo(ends.get(0));
  }
}
