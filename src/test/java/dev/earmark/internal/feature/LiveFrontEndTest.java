package dev.earmark.internal.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.FrontEndOptions.Kind;
import dev.earmark.feature.TimedFrames;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LiveFrontEndTest {
  private static LiveFrontEnd frontEnd(Kind kind, int rateHz) {
    return new LiveFrontEnd(FrontEndOptions.defaults().withKind(kind).withRateHz(rateHz), true);
  }

  private static Frames read(LiveFrontEnd frontEnd, float[] samples) {
    Recording recording = Recording.of(samples, frontEnd.base().rateHz());
    try (TimedFrames frames = frontEnd.frames(recording, Listener.SILENT)) {
      return frames.readAll();
    }
  }

  private static float[] noise(int length, double gain) {
    Random random = new Random(1);
    float[] samples = new float[length];
    for (int i = 0; i < length; i++) {
      samples[i] = (float) (gain * random.nextGaussian() * (1.1 + Math.sin(i / 900.0)));
    }
    return samples;
  }

  @ParameterizedTest
  @CsvSource({"8000,85", "8000,210", "16000,130", "22050,330"})
  void findsThePitchOfAVoiceLikeWave(int rateHz, double hertz) {
    float[] wave = new float[rateHz / 2];
    for (int i = 0; i < wave.length; i++) {
      for (int k = 1; k <= 8; k++) {
        wave[i] += (float) (Math.sin(2 * Math.PI * k * hertz * i / rateHz) / (k * k));
      }
    }
    Frames frames = read(frontEnd(Kind.MFCC, rateHz), wave);
    int first = frames.dimensions() - PitchTracker.DIMENSIONS;
    double periodicity = frames.get(30, first);
    assertThat(periodicity).isGreaterThan(0.9);
    assertThat(150 * Math.pow(2, frames.get(30, first + 1) / (periodicity * periodicity)))
        .isCloseTo(hertz, within(0.02 * hertz));
    assertThat(read(frontEnd(Kind.MFCC, rateHz), noise(rateHz, 1)).get(30, first)).isLessThan(0.5);
  }

  @ParameterizedTest
  @EnumSource(names = {"MFCC", "FBANK"})
  void framesDependNeitherOnLoudnessNorOnWhatComesLater(Kind kind) {
    LiveFrontEnd frontEnd = frontEnd(kind, 8000);
    Frames loud = read(frontEnd, noise(100_000, 0.25));
    Frames quiet = read(frontEnd, noise(90_000, 0.25 / 1024));
    assertThat(loud.dimensions()).isEqualTo(frontEnd.dimensions());
    for (int t = 0; t < quiet.count() - 4; t++) {
      assertThat(quiet.row(t)).containsExactly(loud.row(t), within(1e-3));
    }
  }

  @Test
  void cepstraAndDeltasAreThoseOfThePlainFrontEnd() {
    LiveFrontEnd frontEnd = frontEnd(Kind.MFCC, 8000);
    for (int length : new int[] {200, 400, 82_040, 82_120, 90_000}) {
      float[] samples = noise(length, 0.1);
      Frames live = read(frontEnd, samples);
      Frames plain = frontEnd.base().read(Recording.of(samples, 8000));
      assertThat(live.count()).isEqualTo(plain.count());
      for (int t = 0; t < live.count(); t++) {
        assertThat(Arrays.copyOf(live.row(t), 38))
            .containsExactly(Arrays.copyOfRange(plain.row(t), 1, 39));
      }
    }
    assertThatThrownBy(() -> read(frontEnd, new float[199])).hasMessageContaining("one window");
  }

  @ParameterizedTest
  @EnumSource(names = {"MFCC", "FBANK"})
  void aBeepOrALouderHalfChangesNothingThreeSecondsLater(Kind kind) {
    LiveFrontEnd frontEnd = frontEnd(kind, 8000);
    float[] plain = noise(64_000, 0.001);
    float[] changed = plain.clone();
    for (int i = 0; i < 24_000; i++) {
      changed[i] = 20 * plain[i] + (i > 21_600 ? (float) (0.9 * Math.sin(i)) : 0);
    }
    Frames expected = read(frontEnd, plain);
    Frames actual = read(frontEnd, changed);
    for (int t = 600; t < expected.count(); t++) {
      assertThat(actual.row(t)).containsExactly(expected.row(t), within(1e-4));
    }
  }
}
