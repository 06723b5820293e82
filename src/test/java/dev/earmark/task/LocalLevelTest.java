package dev.earmark.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.cli.Models;
import dev.earmark.corpus.Corpus;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.Normalisation;
import dev.earmark.label.Segment;
import dev.earmark.math.Frames;
import dev.earmark.model.HmmModel;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No sound changes the result for another that is more than a few seconds away. */
class LocalLevelTest {
  private static final int RATE = 16_000;
  private static final HmmModel WORDS = Earmark.loadHmms(Models.WORDS);
  private static final Corpus TAKES = Corpus.of(Path.of("audio/takes"));
  private static final float[] SPEECH =
      joined(
          TAKES.entries().stream()
              .map(take -> take.input().recording().samples(RATE))
              .toArray(float[][]::new));
  private static final List<String> SPOKEN =
      TAKES.entries().stream()
          .flatMap(take -> take.annotation().segments().stream())
          .map(Segment::label)
          .toList();

  private static final List<String> FOUND = words(SPEECH, 0, 99);

  private static float[] joined(float[]... parts) {
    FloatBuffer all =
        FloatBuffer.allocate(Arrays.stream(parts).mapToInt(part -> part.length).sum());
    Arrays.stream(parts).forEach(all::put);
    return all.array();
  }

  private static float[] scaled(float[] samples, double decibels) {
    float[] copy = samples.clone();
    for (int n = 0; n < copy.length; n++) {
      copy[n] *= (float) Math.pow(10, decibels / 20);
    }
    return copy;
  }

  private static float[] beep() {
    float[] beep = new float[3 * RATE / 10];
    for (int n = 0; n < beep.length; n++) {
      beep[n] = (float) (0.95 * Math.sin(2 * Math.PI * 1000 * n / RATE));
    }
    return beep;
  }

  private static List<String> words(float[] samples, double from, double to) {
    return WORDS.tag(Recording.of(samples, RATE)).stream()
        .filter(word -> word.start() >= from && word.end() <= to && !word.label().equals("silence"))
        .map(Segment::label)
        .toList();
  }

  @Test
  void aBeepBesideQuietWordsHidesNone() {
    float[] quiet = scaled(SPEECH, -30);
    double seconds = (double) SPEECH.length / RATE;
    assertThat(words(joined(quiet, beep()), 0, seconds - 0.1))
        .containsSubsequence(SPOKEN)
        .isEqualTo(FOUND);
    assertThat(words(joined(beep(), quiet), 0.4, 99)).isEqualTo(FOUND);
  }

  @ParameterizedTest
  @ValueSource(doubles = {26, -26})
  void aStepInLoudnessHidesNoWord(double decibels) {
    float[] first = Arrays.copyOf(SPEECH, SPEECH.length / 2);
    float[] second = Arrays.copyOfRange(SPEECH, first.length, SPEECH.length);
    assertThat(words(joined(first, scaled(second, decibels)), 0, 99)).isEqualTo(FOUND);
  }

  @Test
  void theNoiseOfALongPauseIsNoWord() {
    float[] samples = joined(SPEECH, new float[30 * RATE], SPEECH);
    Random random = new Random(1);
    for (int n = 0; n < samples.length; n++) {
      samples[n] += (float) (3e-4 * random.nextGaussian());
    }
    assertThat(words(samples, 0, 99))
        .isEqualTo(Stream.concat(FOUND.stream(), FOUND.stream()).toList());
  }

  static List<FrontEndOptions> frontEnds() {
    FrontEndOptions usual = FrontEndOptions.defaults().withRateHz(RATE);
    return List.of(
        usual,
        usual.withLevel(Normalisation.Level.PEAK),
        usual.withKind(FrontEndOptions.Kind.FBANK).withSubtractMean(true),
        usual.withKind(FrontEndOptions.Kind.RAW));
  }

  @ParameterizedTest
  @MethodSource("frontEnds")
  void framesFarFromABeepAreAsWithoutIt(FrontEndOptions options) {
    FrontEnd frontEnd = new FrontEnd(options);
    float[] quiet = scaled(SPEECH, -30);
    Frames plain = frontEnd.read(Recording.of(quiet, RATE));
    Frames beeping = frontEnd.read(Recording.of(joined(quiet, beep()), RATE));
    int far = (int) frontEnd.framing().frameCount(quiet.length - 5L * RATE);
    for (int t = 0; t < far; t += 1 + far / 2000) {
      assertThat(beeping.row(t)).containsExactly(plain.row(t), within(1e-3));
    }
  }
}
