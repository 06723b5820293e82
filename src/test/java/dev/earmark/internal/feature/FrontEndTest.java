package dev.earmark.internal.feature;

import static dev.earmark.audio.Sounds.scaled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.audio.Sounds;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.FrontEndOptions.Kind;
import dev.earmark.feature.Input;
import dev.earmark.feature.Normalisation;
import dev.earmark.feature.Normalisation.Level;
import dev.earmark.internal.matrix.Matrices;
import dev.earmark.io.Source;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FrontEndTest {
  private static final Path REFERENCE = Path.of("src/test/resources/reference/mfcc");
  private static final int RATE_HZ = 16_000;
  private static final FrontEndOptions USUAL = FrontEndOptions.defaults().withRateHz(RATE_HZ);
  private static final Normalisation SIGNAL = Normalisation.defaults();
  private static final Normalisation NONE = SIGNAL.withLevel(Level.NONE);
  private static final float[] SPEECH =
      Recording.of(Path.of("audio/hello-world.wav")).samples(RATE_HZ);

  private static Frames frames(FrontEndOptions options, float[] samples) {
    return new FrontEnd(options).read(Recording.of(samples, RATE_HZ));
  }

  /** The largest difference in the first dimensions. */
  private static double difference(Frames a, Frames b, int dimensions) {
    assertThat(a.count()).isEqualTo(b.count());
    double largest = 0;
    for (int t = 0; t < a.count(); t++) {
      for (int d = 0; d < dimensions; d++) {
        largest = Math.max(largest, Math.abs(a.get(t, d) - b.get(t, d)));
      }
    }
    return largest;
  }

  private static DoubleSummaryStatistics column(Frames frames, int dimension) {
    return IntStream.range(0, frames.count())
        .mapToDouble(t -> frames.get(t, dimension))
        .summaryStatistics();
  }

  @Test
  void matchesKaldi() {
    Recording speech = Recording.of(REFERENCE.resolve("speech.wav"));
    Frames ours = new FrontEnd(USUAL.withNormalisation(NONE)).read(speech);
    Frames kaldi = Matrices.read(Source.of(REFERENCE.resolve("kaldi.csv")));
    assertThat(difference(ours, kaldi, 39)).isLessThan(0.01);
  }

  @Test
  void matchesKaldisWarpedBands() {
    Recording word = Recording.of(Path.of("src/test/resources/audio/yes.flac")).withChannel(1);
    FrontEndOptions options = USUAL.withRateHz(8000).withKind(Kind.FBANK).withWarp(0.9);
    Frames ours = new FrontEnd(options.withNormalisation(NONE)).read(word);
    Frames kaldi =
        Matrices.read(Source.of(Path.of("src/test/resources/audio/yes-kaldi-fbank-warp-0.9.csv")));
    assertThat(difference(ours, kaldi, 23)).isLessThan(0.001);
  }

  @Test
  void normalisingIsStandardisingTheSignalFirst() {
    Frames raw = frames(USUAL.withKind(Kind.RAW), scaled(SPEECH, 1, 0.1));
    float[] standard = new float[raw.count()];
    double squares = 0;
    for (int t = 0; t < standard.length; t++) {
      standard[t] = (float) raw.get(t, 0);
      squares += standard[t] * standard[t];
    }
    assertThat(raw.count()).isEqualTo(SPEECH.length);
    assertThat(column(raw, 0).getAverage()).isCloseTo(0, within(1e-6));
    assertThat(squares / raw.count()).isCloseTo(1, within(1e-6));

    float[] noise = Sounds.noise(8000, 1);
    double deviation =
        Math.sqrt(
            IntStream.range(0, 8000).mapToDouble(i -> noise[i] * noise[i]).average().orElseThrow());
    Frames expected =
        frames(USUAL.withNormalisation(NONE), scaled(noise, 1 / deviation / 32768, 0));
    assertThat(difference(frames(USUAL, noise), expected, 39)).isLessThan(0.01);
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void loudnessDoesNotMatter(Kind kind) {
    Frames expected = frames(USUAL.withKind(kind), SPEECH);
    for (double gain : new double[] {1e-4, 0.3, 30_000}) {
      Frames frames = frames(USUAL.withKind(kind), scaled(SPEECH, gain, 0));
      assertThat(difference(frames, expected, frames.dimensions())).isLessThan(0.005);
    }
  }

  @ParameterizedTest
  @EnumSource(Level.class)
  void silenceAndConstantsGiveTheSameFiniteFrames(Level level) {
    FrontEndOptions options = USUAL.withNormalisation(SIGNAL.withLevel(level));
    Frames zeros = frames(options, new float[RATE_HZ]);
    assertThat(Arrays.stream(zeros.row(50))).allMatch(Double::isFinite);
    assertThat(zeros.row(0)).isEqualTo(zeros.row(zeros.count() - 1));
    Recording constant = Recording.of(scaled(new float[44_100], 0, 0.3), 44_100);
    assertThat(difference(new FrontEnd(options).read(constant), zeros, 39)).isZero();
    Frames raw = new FrontEnd(options.withKind(Kind.RAW)).read(constant);
    assertThat(column(raw, 0).getMax() - column(raw, 0).getMin())
        .isLessThan(level == Level.NONE ? 0.02 : 1e-6);
  }

  @Test
  void paddingDoesNotShiftTheNormalisation() {
    float[] padded = new float[SPEECH.length + 6 * RATE_HZ];
    System.arraycopy(SPEECH, 0, padded, 5 * RATE_HZ, SPEECH.length);
    for (Normalisation normalisation :
        List.of(SIGNAL, SIGNAL.withLevel(Level.PEAK), SIGNAL.withSubtractMean(true))) {
      FrontEndOptions options = USUAL.withNormalisation(normalisation);
      Frames expected = frames(options, SPEECH);
      Frames inside = frames(options, padded).slice(500, 500 + expected.count());
      // Five frames straddle the edges, and they do count in a mean.
      assertThat(difference(inside, expected, 13))
          .isLessThan(normalisation.subtractMean() ? 1.5 : 0.002);
      Recording trimmed = Recording.of(padded, RATE_HZ).withoutPadding();
      assertThat(new FrontEnd(options).read(trimmed).toRows())
          .isDeepEqualTo(
              new FrontEnd(options).read(Recording.of(SPEECH, RATE_HZ).withoutPadding()).toRows());
    }
  }

  @Test
  void takesOutThePeakAndTheMeans() {
    Frames frames =
        frames(
            USUAL.withNormalisation(SIGNAL.withLevel(Level.PEAK).withSubtractMean(true)), SPEECH);
    assertThat(column(frames, 0).getMax()).isCloseTo(0, within(1e-4));
    for (int d = 1; d < 13; d++) {
      assertThat(column(frames, d).getAverage()).isCloseTo(0, within(1e-4));
    }
    assertThat(frames.row(70)[20]).isEqualTo(frames(USUAL, SPEECH).row(70)[20]);
  }

  @Test
  void blocksAndThreadsLeaveNoSeams() {
    float[] period = Sounds.noise(700 * 160, 1);
    float[] samples = new float[7 * period.length];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = period[i % period.length];
    }
    FrontEndOptions whole =
        USUAL.withNormalisation(
            new Normalisation(Level.SIGNAL, false, 60, Double.POSITIVE_INFINITY));
    Frames one = Parallel.withThreads(1, () -> frames(whole, samples));
    Frames three = Parallel.withThreads(3, () -> frames(whole, samples));
    assertThat(one.count()).isEqualTo(7 * 700 - 2);
    assertThat(difference(one, three, 39)).isZero();
    assertThat(difference(one.slice(4, 4004), one.slice(704, 4704), 39)).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void localLevelsLeaveNoSeams(Level level) {
    float[] samples = new float[13 * 704 * 160];
    for (int from = 0; from < samples.length; from += 704 * 160) {
      System.arraycopy(SPEECH, 0, samples, from, SPEECH.length);
      System.arraycopy(Sounds.noise(9000, 1), 0, samples, from + 3 * RATE_HZ, 9000);
    }
    FrontEndOptions options = USUAL.withLevel(level).withSubtractMean(level == Level.PEAK);
    Frames one = Parallel.withThreads(1, () -> frames(options, samples));
    assertThat(difference(one, Parallel.withThreads(3, () -> frames(options, samples)), 39))
        .isZero();
    assertThat(difference(one.slice(704, 7704), one.slice(1408, 8408), 39)).isLessThan(1e-3);
  }

  @Test
  void aToneAboveTheBandChangesNothing() {
    float[] wide = Recording.of(SPEECH, RATE_HZ).samples(48_000);
    Frames expected = new FrontEnd(USUAL).read(Recording.of(wide, 48_000));
    float[] tone = Sounds.tone(10_000, 48_000, wide.length);
    for (int i = 0; i < wide.length; i++) {
      wide[i] += tone[i] * Math.min(1, Math.min(i, wide.length - i) / 2000f);
    }
    Frames frames = new FrontEnd(USUAL).read(Recording.of(wide, 48_000));
    assertThat(difference(frames, expected, 39)).isLessThan(0.5);
  }

  @Test
  void needsOneWindow() {
    assertThat(frames(USUAL, Sounds.noise(400, 1)).count()).isOne();
    assertThatThrownBy(() -> frames(USUAL, Sounds.noise(399, 1)))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("samples: 24.9 ms of audio is less than one window of 25.0 ms");
  }

  @Test
  void survivesSerialisation() throws Exception {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(new FrontEnd(USUAL));
      out.writeObject(Input.of(Recording.of(SPEECH, RATE_HZ)));
    }
    var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
    Frames frames = ((FrontEnd) in.readObject()).read(((Input) in.readObject()).recording());
    assertThat(frames.toRows()).isDeepEqualTo(frames(USUAL, SPEECH).toRows());
  }

  @Test
  void powersComeBackTheSameFromMemoryAndFromDisk() {
    try (PowerStore store = new PowerStore(2, 32, 2 * 32 * 4 * 3)) {
      for (int from = 0; from < 200; from += 32) {
        float[][] block = new float[2][32];
        for (int t = 0; t < 32; t++) {
          block[1][t] = from + t;
        }
        store.add(block, Math.min(32, 200 - from));
      }
      float[] row = store.read(-4, 208)[1];
      for (int t = 0; t < 208; t++) {
        assertThat(row[t]).isEqualTo(Math.max(0, Math.min(199, t - 4)));
      }
    }
  }
}
