package dev.earmark.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ShiftedSumsTest {
  @Property(seed = "1", tries = 20)
  void twinsGiveTheSameBitsAndTheRightSums(@ForAll long seed) {
    Random random = new Random(seed);
    int[] shifts = random.ints(random.nextInt(12), 0, 50).toArray();
    float[] weights = noise(shifts.length, random);
    float[] signal = noise(260, random);
    float[] plain = noise(1 + random.nextInt(200), random);
    float[] vector = plain.clone();
    ShiftedSums.plain(signal, 7, shifts, weights, plain, 0);
    int done = VectorShiftedSums.compute(signal, 7, shifts, weights, vector);
    ShiftedSums.plain(signal, 7, shifts, weights, vector, done);
    assertThat(vector).containsExactly(plain);
    int n = random.nextInt(plain.length);
    float sum = 0;
    for (int k = 0; k < shifts.length; k++) {
      sum += weights[k] * signal[7 + shifts[k] + n];
    }
    assertThat(plain[n]).isCloseTo(sum, within(1e-4f));
  }

  private static float[] noise(int length, Random random) {
    float[] values = new float[length];
    for (int i = 0; i < length; i++) {
      values[i] = (float) random.nextGaussian();
    }
    return values;
  }
}
