package dev.earmark.internal.mix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MixerTest {
  private static float[] tone(double share, int length) {
    float[] tone = new float[length];
    for (int i = 0; i < length; i++) {
      tone[i] = (float) Math.sin(2 * Math.PI * share * i);
    }
    return tone;
  }

  private static double energy(float[] signal, int from, int to) {
    return IntStream.range(from, to).mapToDouble(i -> signal[i] * signal[i]).sum();
  }

  @Property(seed = "1", tries = 150)
  void anySceneStaysFiniteAndAsLongAndTheSeedDecides(@ForAll long seed) {
    var random = new SplittableRandom(seed);
    int rateHz = new int[] {1000, 8000, 44100}[random.nextInt(3)];
    float[] scene =
        tone(random.nextBoolean() ? 0 : 0.05, 1 + random.nextInt(random.nextBoolean() ? 9 : 4000));
    var mixer = new Mixer(rateHz, List.of(List.of(tone(0.1, 1), tone(0, 50), tone(0.2, 900))));
    float[] mixed = mixer.mix(scene, new SplittableRandom(seed));
    assertThat(mixed).hasSameSizeAs(scene).isEqualTo(mixer.mix(scene, new SplittableRandom(seed)));
    assertThat(energy(mixed, 0, mixed.length)).isFinite();
  }

  @Test
  void roomKeepsTheDirectSoundOnTimeAndDecaysAsAsked() {
    float[] click = new float[9000];
    click[100] = 1;
    float[] heard = new Room(0.6, 0).apply(click, 8000, new SplittableRandom(1));
    assertThat(energy(heard, 0, 100)).isZero();
    assertThat(heard[100]).isEqualTo(1);
    // 60 dB in 0.6 s is 20 dB in 1600 samples.
    assertThat(10 * Math.log10(energy(heard, 200, 1800) / energy(heard, 1800, 3400)))
        .isCloseTo(20, within(3.0));
  }

  @Test
  void filtersHaveTheirNominalGains() {
    assertThat(gainDecibels(Biquad.peak(0.1, 1, 12), 0.1)).isCloseTo(12, within(0.05));
    assertThat(gainDecibels(Biquad.lowPass(0.1, Math.sqrt(0.5)), 0.1)).isCloseTo(-3, within(0.05));
    assertThat(gainDecibels(Biquad.lowPass(0.1, Math.sqrt(0.5)), 0.01)).isCloseTo(0, within(0.05));
    assertThat(gainDecibels(Biquad.highPass(0.1, Math.sqrt(0.5)), 0.01))
        .isCloseTo(-40, within(1.0));
  }

  private static double gainDecibels(Biquad filter, double share) {
    float[] signal = tone(share, 2000);
    filter.apply(signal);
    return 10 * Math.log10(energy(signal, 1000, 2000) / 500);
  }
}
