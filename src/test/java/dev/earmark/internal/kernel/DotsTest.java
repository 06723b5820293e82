package dev.earmark.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DotsTest {
  @Property(seed = "1", tries = 20)
  void twinsGiveTheSameBitsAndIgnoreThePadding(@ForAll long seed) {
    Random random = new Random(seed);
    int count = 1 + random.nextInt(700);
    double[][] a = noise(1 + random.nextInt(12), count, random);
    double[][] b = noise(1 + random.nextInt(6), count, random);
    double[][] sums = new double[a.length][b.length];
    Dots.add(a, 0, b, sums, 0, a.length, b.length, count);
    int whole = (count + 7) & -8;
    double[][] plain = new double[a.length][b.length];
    double[][] vector = new double[a.length][b.length];
    Dots.plain(a, 0, b, plain, 0, a.length, b.length, whole);
    VectorDots.add(a, 0, b, vector, 0, a.length, b.length, whole);
    assertThat(vector).isDeepEqualTo(plain).isDeepEqualTo(sums);
    int m = random.nextInt(a.length);
    int n = random.nextInt(b.length);
    assertThat(sums[m][n])
        .isCloseTo(
            IntStream.range(0, count).mapToDouble(t -> a[m][t] * b[n][t]).sum(), within(1e-10));
  }

  private static double[][] noise(int rows, int count, Random random) {
    double[][] matrix = new double[rows][];
    Arrays.setAll(matrix, row -> random.doubles(Rows.padded(count), -1, 1).toArray());
    return matrix;
  }
}
