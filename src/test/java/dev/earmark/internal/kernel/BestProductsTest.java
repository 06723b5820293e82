package dev.earmark.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BestProductsTest {
  private static final int BLOCK = BestProducts.BLOCK;

  @Property(tries = 20, seed = "1")
  void bothTwinsFindTheLargestSumToTheSameBits(@ForAll long seed) {
    Random random = new Random(seed);
    float[][] weights = new float[1 + random.nextInt(9)][1 + random.nextInt(5)];
    float[] terms = new float[weights[0].length * BLOCK];
    for (float[] row : Stream.concat(Arrays.stream(weights), Stream.of(terms)).toList()) {
      for (int at = 0; at < row.length; at++) {
        row[at] = (float) random.nextGaussian();
      }
    }
    float[] plain = new float[2 * BLOCK];
    Arrays.fill(plain, 0, BLOCK, Float.NEGATIVE_INFINITY);
    float[] vector = plain.clone();
    BestProducts.plain(BestProducts.interleave(weights), terms, plain);
    VectorBestProducts.best(BestProducts.interleave(weights), terms, vector);
    assertThat(vector).isEqualTo(plain);
    for (int t = 0; t < BLOCK; t++) {
      double[] sums = new double[weights.length];
      for (int at = 0; at < sums.length * weights[0].length; at++) {
        int term = at / sums.length;
        sums[at % sums.length] +=
            (double) weights[at % sums.length][term] * terms[term * BLOCK + t];
      }
      double largest = Arrays.stream(sums).max().orElseThrow();
      assertThat(new double[] {plain[t], sums[(int) plain[BLOCK + t]]})
          .containsExactly(new double[] {largest, largest}, within(1e-5));
    }
  }
}
