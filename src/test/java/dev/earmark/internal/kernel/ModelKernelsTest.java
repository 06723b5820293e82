package dev.earmark.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Each vector twin gives the bits of its plain twin, and that agrees with the formula. */
class ModelKernelsTest {
  private static double[][] matrix(Random random, int rows, int columns, double spread) {
    double[][] matrix = Rows.doubles(rows, columns);
    for (double[] row : matrix) {
      Arrays.setAll(row, n -> spread * random.nextGaussian());
    }
    return matrix;
  }

  private static void assertSame(double[][] found, double[][] expected, int rows, int columns) {
    for (int row = 0; row < rows; row++) {
      assertThat(Arrays.copyOf(found[row], columns))
          .isEqualTo(Arrays.copyOf(expected[row], columns));
    }
  }

  @Property(tries = 40, seed = "1")
  void softmax(@ForAll long seed) {
    Random random = new Random(seed);
    int rows = 1 + random.nextInt(9);
    int count = 2 + random.nextInt(Softmax.CHUNK - 1);
    double[][] scores = matrix(random, rows, count, Math.pow(10, random.nextInt(4)));
    Arrays.stream(scores).forEach(row -> row[0] = Double.NEGATIVE_INFINITY);
    scores[0][1] = rows == 1 ? 0 : Double.NEGATIVE_INFINITY;
    double[][] plain = Rows.doubles(rows + 1, count);
    double[][] vector = Rows.doubles(rows + 1, count);
    int whole = Rows.padded(count);
    Softmax.chunk(false, Softmax.Stage.SHARES, scores, 0, rows, 0, count, plain, plain[rows], 0);
    Softmax.chunk(true, Softmax.Stage.SHARES, scores, 0, rows, 0, whole, vector, vector[rows], 0);
    assertSame(vector, plain, rows + 1, count);

    double[][] sums = Rows.doubles(rows + 1, count);
    Softmax.chunk(true, Softmax.Stage.LOG_SUMS, scores, 0, rows, 0, whole, sums, sums[rows], 0);
    Softmax.chunk(
        false, Softmax.Stage.LOG_SUMS, scores, 0, rows, 0, count, vector, vector[rows], 0);
    for (int n = 0; n < count; n++) {
      assertThat(sums[rows][n])
          .isEqualTo(vector[rows][n])
          .isCloseTo(plain[rows][n], within(n == 0 ? 0 : 1e-15 * (2 + Math.abs(plain[rows][n]))));
    }
    assertThat(plain[rows][0]).isEqualTo(Double.NEGATIVE_INFINITY);
    assertThat(plain[0][0]).isZero();
    for (int n = 1; n < count; n++) {
      int column = n;
      double best = Arrays.stream(scores).mapToDouble(row -> row[column]).max().orElseThrow();
      double sum = Arrays.stream(scores).mapToDouble(row -> Math.exp(row[column] - best)).sum();
      assertThat(plain[rows][n])
          .isCloseTo(best + Math.log(sum), within(1e-15 * (2 + Math.abs(best))));
      double share = Math.exp(scores[0][n] - best) / sum;
      assertThat(plain[0][n]).isCloseTo(share, within(2e-15 * share + 1e-147));
    }
  }

  @Property(tries = 40, seed = "2")
  void distances(@ForAll long seed) {
    Random random = new Random(seed);
    int centres = 1 + random.nextInt(9);
    int count = 1 + random.nextInt(70);
    double[][] means = matrix(random, centres, 16, 1);
    double[][] scales = matrix(random, centres, 16, 1);
    double[] x = matrix(random, 1, 16 * Distances.STRIDE, 1)[0];
    double[] peaks = random.doubles(centres).toArray();
    Distances distances = new Distances(means, scales, peaks);
    double[][] plain = Rows.doubles(distances.rows(), count);
    double[][] vector = Rows.doubles(distances.rows(), count);

    distances.plain(x, count, plain);
    distances.vector(x, count, vector);
    assertSame(vector, plain, centres, count);
    double expected = 0;
    for (int d = 0; d < 16; d++) {
      expected +=
          Math.pow(
              (x[d * Distances.STRIDE + count - 1] - means[centres - 1][d])
                  * scales[centres - 1][d],
              2);
    }
    assertThat(plain[centres - 1][count - 1])
        .isCloseTo(peaks[centres - 1] - expected / 2, within(1e-12));
  }

  @Property(tries = 20, seed = "4")
  void widening(@ForAll long seed) {
    Random random = new Random(seed);
    int length = 8 + random.nextInt(40);
    float[] source = new float[length + 11];
    double[] expected = new double[length + 2];
    for (int i = 0; i < length; i++) {
      source[i + 3] = random.nextFloat();
      expected[i + 1] = source[i + 3] - 0.1;
    }
    double[] found = new double[length + 2];
    assertThat(VectorConversions.widen(source, 3, found, 1, length, 0.1)).isEqualTo(length);
    assertThat(found).isEqualTo(expected);
  }

  @Property(tries = 40, seed = "3")
  void products(@ForAll long seed) {
    Random random = new Random(seed);
    int rows = 1 + random.nextInt(random.nextBoolean() ? 12 : 300);
    int inner = 1 + random.nextInt(150);
    int columns = 1 + random.nextInt(40);
    double[][] a = matrix(random, rows, inner, 1);
    double[][] b = matrix(random, inner, columns, 1);
    double[][] plain = Rows.doubles(rows, columns);
    double[][] vector = Rows.doubles(rows, columns);
    Products.plain(a, b, plain, rows, inner, columns);
    VectorProducts.multiplyAdd(a, b, vector, rows, inner, columns);
    assertSame(vector, plain, rows, columns);
    double expected = 0;
    for (int k = 0; k < inner; k++) {
      expected += a[rows - 1][k] * b[k][columns - 1];
    }
    assertThat(plain[rows - 1][columns - 1]).isCloseTo(expected, within(1e-12));
  }

  @Property(tries = 40, seed = "5")
  void recurrence(@ForAll long seed) {
    Random random = new Random(seed);
    int states = 1 + random.nextInt(random.nextBoolean() ? 4 : 40);
    Recurrence plan = new Recurrence(states);
    for (int pair = 0; pair < states * states; pair++) {
      plan.add(pair / states, pair % states, random.nextDouble());
    }
    int stride = plan.stride();
    double[] x = random.doubles(3L * stride).toArray();
    double[] gains = random.doubles(x.length).toArray();
    double[][] plain = {x.clone(), new double[x.length]};
    double[][] vector = {x.clone(), new double[x.length]};
    plan.plain(plain[0], gains, plain[1], 2, 0);
    VectorRecurrence.run(plan, vector[0], gains, vector[1], 2, 0);
    assertSame(vector, plain, 2, states);
    double[][] chosen = {x.clone(), new double[x.length]};
    plan.run(chosen[0], gains, chosen[1], 2, 0);
    assertSame(chosen, plain, 2, states);
    for (int j = 0; j < states; j++) {
      int to = j;
      double moved =
          IntStream.range(0, states).mapToDouble(i -> x[2 * stride + i] * plan.get(i, to)).sum();
      assertThat(plain[0][stride + j]).isCloseTo(moved * gains[stride + j], within(1e-12));
    }
  }
}
