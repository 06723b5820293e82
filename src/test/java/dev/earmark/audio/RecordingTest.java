package dev.earmark.audio;

import static dev.earmark.audio.Sounds.noise;
import static dev.earmark.audio.Sounds.recording;
import static dev.earmark.audio.Sounds.scaled;
import static dev.earmark.audio.Sounds.tone;
import static dev.earmark.audio.Sounds.wav;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import be.tarsos.dsp.resample.Resampler;
import dev.earmark.internal.audio.Clips;
import dev.earmark.internal.audio.RateFilter;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.io.Source;
import dev.earmark.math.Listener;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordingTest {
  /** The largest difference away from the two ends. */
  private static double difference(float[] a, float[] b) {
    double largest = 0;
    for (int i = 400; i < a.length - 400; i++) {
      largest = Math.max(largest, Math.abs(a[i] - b[i]));
    }
    return largest;
  }

  @ParameterizedTest
  @CsvSource({
    "48000,16000",
    "44100,16000",
    "22050,8000",
    "11025,16000",
    "8000,16000",
    "44101,16000",
    "8001,16000"
  })
  void keepsTonesInTheBandAndTheirTiming(int fromHz, int toHz) {
    double hz = 0.4 * Math.min(fromHz, toHz);
    float[] converted = Recording.of(tone(hz, fromHz, fromHz), fromHz).samples(toHz);
    assertThat(converted.length).isCloseTo(toHz, within(1));
    double tolerance = RateFilter.converts(fromHz, toHz) ? 1e-4 : 0.02;
    assertThat(difference(converted, tone(hz, toHz, toHz))).isLessThan(tolerance);
  }

  @ParameterizedTest
  @CsvSource({"48000,10000,2e-5", "48000,8300,2e-5", "44100,15000,2e-5", "44101,10000,1e-3"})
  void foldsNothingBackFromAboveTheBand(int fromHz, double hz, double most) {
    float[] converted = Recording.of(tone(hz, fromHz, fromHz / 2), fromHz).samples(16_000);
    assertThat(difference(converted, new float[converted.length])).isLessThan(most);
  }

  @Test
  void agreesWithTheLibrarysResampler() {
    float[] source = Recording.of(noise(4000, 1), 8000).samples(44_100);
    float[] expected = new float[8000];
    double factor = 16_000 / 44_100.0;
    new Resampler(true, factor, factor)
        .process(factor, source, 0, source.length, true, expected, 0, expected.length);
    assertThat(difference(Recording.of(source, 44_100).samples(16_000), expected)).isLessThan(0.01);
  }

  @Property(seed = "1", tries = 40)
  void spansHoldTheSameSamplesHoweverTheyAreCut(
      @ForAll @IntRange(min = 2, max = 3000) int count,
      @ForAll @IntRange(min = 20, max = 700) int step,
      @ForAll @IntRange(max = 300) int overlap,
      @ForAll @IntRange(max = 3) int rate) {
    Recording recording =
        Recording.of(noise(count, count), new int[] {16_000, 8000, 22_050, 48_000}[rate]);
    float[] whole = recording.samples(16_000);
    int start = 0;
    try (SampleBlocks spans =
        recording.spans(16_000, new SampleBlocks.Cut(step, 1, overlap), Listener.SILENT)) {
      for (; spans.hasNext(); start += step) {
        SampleBlock span = spans.next();
        assertThat(span.start()).isEqualTo(start);
        assertThat(Arrays.copyOf(span.samples(), span.count()))
            .isEqualTo(
                Arrays.copyOfRange(whole, start, Math.min(whole.length, start + step + overlap)));
      }
    }
    assertThat(start).isGreaterThanOrEqualTo(whole.length);
  }

  @Test
  void warnsWhenTheFileLacksTheModelsBand() {
    List<String> warnings = new ArrayList<>();
    Recording narrow = Recording.of("phone.wav", noise(100, 1), 8000);
    narrow.atSpeed(0.9).spans(8000, SampleBlocks.Cut.BLOCKS, Sounds.into(warnings)).close();
    assertThat(warnings).isEmpty();
    narrow.spans(16_000, SampleBlocks.Cut.BLOCKS, Sounds.into(warnings)).close();
    assertThat(warnings).singleElement().asString().startsWith("phone.wav: recorded at 8000 Hz");
  }

  @Test
  void mixesChannelsWithoutCancelling() {
    float[] left = noise(5000, 1);
    float[] other = noise(5000, 2);
    float[] silence = new float[left.length];
    assertThat(recording(wav(8000, left, left)).samples(8000)).isEqualTo(left);
    assertThat(recording(wav(8000, silence, left)).samples(8000)).isEqualTo(scaled(left, 0.5, 0));
    assertThat(recording(wav(8000, left, scaled(left, -1, 0))).samples(8000)).isEqualTo(left);
    assertThat(recording(wav(8000, silence, left, scaled(left, -1, 0), silence)).samples(8000))
        .isEqualTo(scaled(left, 0.5, 0));

    Recording stereo = recording(wav(8000, left, other));
    assertThat(stereo.samples(8000)[7]).isEqualTo((left[7] + other[7]) / 2);
    assertThat(stereo.withChannel(2).samples(8000)).isEqualTo(other);
    assertThat(stereo.describe(Listener.SILENT).seconds()).isEqualTo(5000 / 8000.0);
    assertThatThrownBy(() -> stereo.withChannel(3).samples(8000))
        .hasMessageStartingWith("x.wav: there is no channel 3");
  }

  @Test
  void speedMovesThePitchAndTheLength() {
    float[] faster = Recording.of(tone(1000, 8000, 8800), 8000).atSpeed(1.1).samples(8000);
    assertThat(faster).hasSize(8000);
    assertThat(difference(faster, tone(1100, 8000, 8000))).isLessThan(1e-4);
  }

  @Property(seed = "2", tries = 30)
  void dropsPaddingAndKeepsPauses(
      @ForAll @IntRange(max = 5000) int before,
      @ForAll @IntRange(max = 5000) int pause,
      @ForAll @IntRange(max = 5000) int after) {
    float[] sound = noise(200 + pause, 1);
    Arrays.fill(sound, 100, 100 + pause, 0);
    float[] padded = new float[before + sound.length + after];
    System.arraycopy(sound, 0, padded, before, sound.length);
    Recording stereo = recording(wav(8000, new float[padded.length], padded));
    assertThat(stereo.withChannel(2).withoutPadding().samples(8000)).isEqualTo(sound);
  }

  @Test
  void cutsClipsInAnyOrderWithAllTheirChannels(@TempDir Path folder) {
    float[] left = noise(20_000, 1);
    float[] right = noise(20_000, 2);
    Path clip = folder.resolve("clip.wav");
    try (Clips clips = recording(wav(1000, left, right)).clips()) {
      for (int[] seconds : new int[][] {{1, 3}, {2, 4}, {11, 19}, {0, 7}, {18, 25}}) {
        Sounds.cut(clips, seconds[0], seconds[1], clip);
        assertThat(Recording.of(clip).withChannel(2).samples(1000))
            .isEqualTo(
                Arrays.copyOfRange(right, 1000 * seconds[0], 1000 * Math.min(20, seconds[1])));
      }
    }
  }

  @Test
  void readsALivePipeNoFurtherThanItMust() {
    float[] samples = noise(80_000, 1);
    var pipe = new ByteArrayInputStream(wav(8000, samples));
    InputStream earlier = System.in;
    System.setIn(pipe);
    Recording live = Recording.of(Source.parse("-")).live();
    try (SampleBlocks spans = live.spans(8000, new SampleBlocks.Cut(80, 8, 120), Listener.SILENT)) {
      assertThat(Arrays.copyOf(spans.next().samples(), 760)).isEqualTo(Arrays.copyOf(samples, 760));
      assertThat(pipe.available()).isGreaterThan(4 * 78_000);
    } finally {
      System.setIn(earlier);
    }
  }
}
