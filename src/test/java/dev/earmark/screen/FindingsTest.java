package dev.earmark.screen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.audio.Sounds;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.screen.Finding.Kind;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Faults that are put into a sound recording must be found with the figures that they were given.
 */
class FindingsTest {
  private static final int RATE = 16_000;
  private static final float[] SPEECH =
      Recording.of(Path.of("audio/takes/take-1.wav")).samples(RATE);

  private static Screening screen(float[] samples) {
    return Screening.of(Recording.of(samples, RATE));
  }

  private static Finding only(Screening screening, Kind kind) {
    assertThat(screening.findings()).extracting(Finding::kind).containsExactly(kind);
    return screening.findings().get(0);
  }

  private static double power(float[] samples) {
    return IntStream.range(0, samples.length).mapToDouble(i -> samples[i] * samples[i]).sum()
        / samples.length;
  }

  /** The sound with a sine so many decibels below it, in a range of its samples. */
  private static float[] withSine(float[] sound, double hertz, double decibels, int from, int to) {
    float[] sum = sound.clone();
    double amplitude = Math.sqrt(2 * power(sound) * Math.pow(10, -decibels / 10));
    for (int i = from; i < to; i++) {
      sum[i] += (float) (amplitude * Math.sin(2 * Math.PI * hertz * i / RATE));
    }
    return sum;
  }

  private static float[] clipped(float[] sound, float gain) {
    float[] clipped = sound.clone();
    for (int i = 0; i < clipped.length; i++) {
      clipped[i] = Math.max(-0.999f, Math.min(0.999f, gain * sound[i]));
    }
    return clipped;
  }

  @Test
  void theSamplesHaveNone() {
    for (Entry entry :
        Corpus.of(Path.of("audio/words"), Path.of("audio/takes"), Path.of("audio/hello-world.wav"))
            .entries()) {
      assertThat(Screening.of(entry.input().recording()).findings()).as(entry.name()).isEmpty();
    }
  }

  @Test
  void silenceIsNoSoundAndNotQuietSound() {
    only(screen(new float[RATE]), Kind.SILENT);
    only(screen(Sounds.scaled(new float[RATE], 1, 0.25)), Kind.SILENT);
    only(screen(Sounds.scaled(Sounds.noise(RATE, 1), 1e-3, 0)), Kind.SILENT);
    only(screen(new float[3]), Kind.SILENT);
    assertThat(screen(Sounds.scaled(SPEECH, 0.003, 0)).findings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 0.3, 0.05})
  void clippingIsCountedAtAnyLevel(double gain) {
    float[] clipped = clipped(SPEECH, 8);
    double share =
        IntStream.range(0, clipped.length).filter(i -> Math.abs(clipped[i]) == 0.999f).count()
            / (double) clipped.length;
    assertThat(only(screen(Sounds.scaled(clipped, gain, 0)), Kind.CLIPPED).figure())
        .isCloseTo(share, within(0.2 * share));
  }

  @Test
  void clippingInOneChannelSurvivesMixingAndResampling() {
    float[] sound = Recording.of(SPEECH, RATE).samples(48_000);
    Recording stereo =
        Sounds.recording(Sounds.wav(48_000, sound, Sounds.scaled(clipped(sound, 8), 0.5, 0)));
    only(Screening.of(stereo), Kind.CLIPPED);
    assertThat(Screening.of(stereo.withChannel(1)).findings()).isEmpty();
  }

  @Property(tries = 30, seed = "1")
  void aLoudSineIsNotClipped(@ForAll @IntRange(min = 2, max = 400) int tensOfHertz) {
    float[] sine = new float[2 * RATE];
    for (int i = 0; i < sine.length; i++) {
      sine[i] = (float) Math.sin(2 * Math.PI * 10 * tensOfHertz * i / RATE);
    }
    assertThat(screen(sine).words()).doesNotContain("clipped", "offset", "dropouts");
  }

  @ParameterizedTest
  @ValueSource(ints = {50, 60, 100, 120})
  void humIsNamedWithItsLevel(int hertz) {
    Finding hum = only(screen(withSine(SPEECH, hertz, 9, 0, SPEECH.length)), Kind.HUM);
    assertThat(hum.description()).contains(hertz % 50 == 0 ? "50 Hz" : "60 Hz");
    assertThat(hum.figure()).isCloseTo(-9.5, within(1.5));
  }

  @Property(tries = 20, seed = "1")
  void aToneIsNamedWithItsFrequency(@ForAll @IntRange(min = 220, max = 7500) int hertz) {
    assertThat(only(screen(withSine(SPEECH, hertz, 18, 0, SPEECH.length)), Kind.TONE).figure())
        .isCloseTo(hertz, within(1.0));
  }

  @Test
  void aToneInPartOfALongRecordingIsPlaced() {
    float[] sound = new float[90 * RATE];
    for (int i = 0; i < sound.length; i++) {
      sound[i] = SPEECH[i % SPEECH.length];
    }
    Finding tone = only(screen(withSine(sound, 1000, 15, 40 * RATE, 60 * RATE)), Kind.TONE);
    assertThat(tone.stretches()).hasSize(1);
    assertThat(tone.stretches().get(0).start()).isCloseTo(40, within(5.2));
    assertThat(tone.stretches().get(0).end()).isCloseTo(60, within(5.2));
  }

  /** Blocks meet at sample 81,920. */
  @Property(tries = 40, seed = "1")
  void aDropoutIsPlacedToTheSample(
      @ForAll @IntRange(min = 81_700, max = 81_930) int start,
      @ForAll @IntRange(min = 70, max = 240) int length) {
    assertDropout(start, length);
  }

  @Test
  void aDropoutMayEndOrStartWithABlockOrLastForSeveral() {
    assertDropout(81_820, 100);
    assertDropout(81_920, 100);
    assertDropout(81_910, 100);
    assertDropout(81_830, 100);
    assertDropout(30_000, 150_000);
  }

  private static void assertDropout(int start, int length) {
    float[] sound = Sounds.scaled(Sounds.noise(12 * RATE, 2), 0.2, 0);
    Arrays.fill(sound, start, start + length, 0);
    Finding found = only(screen(sound), Kind.DROPOUTS);
    assertThat(found.figure()).isEqualTo(1);
    assertThat(found.stretches())
        .containsExactly(new Stretch((double) start / RATE, (double) (start + length) / RATE));
  }

  @Test
  void paddingAndEditedPausesAreNoDropouts() {
    float[] twice = new float[2 * SPEECH.length + 3 * RATE];
    System.arraycopy(SPEECH, 0, twice, RATE, SPEECH.length);
    System.arraycopy(SPEECH, 0, twice, 2 * RATE + SPEECH.length, SPEECH.length);
    assertThat(screen(twice).findings()).isEmpty();
  }

  @Test
  void aBandIsNarrowOnlyForItsRate() {
    Recording telephone = Recording.of(Recording.of(SPEECH, RATE).samples(8000), 8000);
    assertThat(Screening.of(telephone).findings()).isEmpty();
    assertThat(only(screen(telephone.samples(RATE)), Kind.NARROW_BAND).figure())
        .isCloseTo(4000, within(600.0));
  }

  @Test
  void aDeadChannelIsNumbered() {
    Recording stereo = Sounds.recording(Sounds.wav(RATE, SPEECH, new float[SPEECH.length]));
    assertThat(only(Screening.of(stereo), Kind.DEAD_CHANNEL).figure()).isEqualTo(2);
    assertThat(Screening.of(stereo.withChannel(1)).findings()).isEmpty();
    only(Screening.of(stereo.withChannel(2)), Kind.SILENT);
  }

  @Test
  void anOffsetAndACutAreMeasured() {
    assertThat(only(screen(Sounds.scaled(SPEECH, 1, -0.2)), Kind.OFFSET).figure())
        .isCloseTo(-0.2, within(0.01));
    byte[] whole = Sounds.wav(RATE, SPEECH);
    int bytesEach = whole.length / SPEECH.length;
    Recording cut = Sounds.recording(Arrays.copyOf(whole, whole.length - 2 * RATE * bytesEach));
    assertThat(only(Screening.of(cut), Kind.CUT_OFF).figure()).isCloseTo(2, within(1e-3));
  }

  @Test
  void humIsFoundInAFileWhoseBlocksAreShort() {
    float[] sound = Recording.of(withSine(SPEECH, 50, 3, 0, SPEECH.length), RATE).samples(96_000);
    float[][] channels = new float[8][];
    Arrays.fill(channels, Arrays.copyOf(sound, 2 * 96_000));
    only(Screening.of(Sounds.recording(Sounds.wav(96_000, channels))), Kind.HUM);
  }
}
