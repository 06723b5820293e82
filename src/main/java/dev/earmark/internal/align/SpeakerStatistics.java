package dev.earmark.internal.align;

import dev.earmark.internal.gmm.Probabilities;
import dev.earmark.internal.kernel.FloatProducts;
import dev.earmark.internal.kernel.Rows;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link SpeakerTransform} is estimated from. They add up. With x a frame and a 1, and m and
 * v the mean and variance of its Gaussian, row i of the transform W maximises
 *
 * <pre>
 * count * log |det W| + w k[i] - w G[i] w' / 2,   G[i] = sum of x x' / v[i],   k[i] = sum of x m[i] / v[i]
 * </pre>
 */
public final class SpeakerStatistics implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int SIZE = PhoneFrontEnd.CEPSTRA;
  private static final int WIDTH = SIZE + 1;
  private static final int PRODUCTS = WIDTH * (WIDTH + 1) / 2;
  private static final int SWEEPS = 4;

  /** No change has the weight of this many frames. */
  private static final double PRIOR_FRAMES = 100;

  /** For each row, the lower triangle of G and then k. */
  private final double[][] sums = new double[SIZE][PRODUCTS + WIDTH];

  private double frames;

  /** Kept until the sums change. */
  private @Nullable SpeakerTransform transform;

  /** The number of frames counted. */
  public double frames() {
    return frames;
  }

  /** Counts the frames of some steps, each under the best Gaussian of its state. */
  void add(List<Step> steps, StateScores scores) {
    for (int from = 0; from < steps.size(); from += 64) {
      addTogether(steps.subList(from, Math.min(steps.size(), from + 64)), scores);
    }
  }

  private void addTogether(List<Step> steps, StateScores scores) {
    int count = 0;
    for (Step step : steps) {
      count += Observations.ORDERS * step.frames();
    }
    float[][] precisions = new float[SIZE][count];
    float[][] pulls = new float[SIZE][count];
    float[][] values = Rows.floats(count, WIDTH);
    float[][] products = new float[count][];
    int at = 0;
    for (Step step : steps) {
      for (int t = step.start(); t < step.end(); t++) {
        float[] weights = scores.bestWeights(step.row(), t);
        for (int first = 0; first < Observations.DIMENSIONS; first += SIZE, at++) {
          scores.observations.unadapted(t, first, values[at]);
          values[at][SIZE] = first == 0 ? 1 : 0;
          products[at] = products(values[at]);
          setColumn(pulls, at, 1, weights, 1 + first);
          setColumn(precisions, at, -2, weights, 1 + Observations.DIMENSIONS + first);
        }
      }
    }
    addProduct(precisions, products, PRODUCTS, 0);
    addProduct(pulls, values, WIDTH, PRODUCTS);
    transform = null;
    frames += (double) count / Observations.ORDERS;
  }

  private static void setColumn(
      float[][] matrix, int column, float scale, float[] from, int first) {
    for (int c = 0; c < SIZE; c++) {
      matrix[c][column] = scale * from[first + c];
    }
  }

  private static float[] products(float[] values) {
    float[] products = new float[Rows.paddedFloats(PRODUCTS)];
    for (int j = 0, at = 0; j < WIDTH; j++) {
      for (int k = 0; k <= j; k++) {
        products[at++] = values[j] * values[k];
      }
    }
    return products;
  }

  private void addProduct(float[][] left, float[][] right, int columns, int at) {
    float[][] product = Rows.floats(SIZE, columns);
    FloatProducts.multiplyAdd(left, right, product, SIZE, right.length, columns);
    for (int c = 0; c < SIZE; c++) {
      for (int j = 0; j < columns; j++) {
        sums[c][at + j] += product[c][j];
      }
    }
  }

  /** Adds a multiple of others to these, and returns these. */
  public SpeakerStatistics add(double scale, SpeakerStatistics other) {
    for (int c = 0; c < SIZE; c++) {
      Probabilities.addScaled(scale, other.sums[c], sums[c]);
    }
    transform = null;
    frames += scale * other.frames;
    return this;
  }

  /** The best transform, found a row at a time (Gales, 1998). */
  public synchronized SpeakerTransform transform() {
    if (transform == null) {
      transform = estimate();
    }
    return transform;
  }

  private SpeakerTransform estimate() {
    if (frames < SIZE) {
      return SpeakerTransform.NONE;
    }
    DMatrixRMaj[] inverses = new DMatrixRMaj[SIZE];
    DMatrixRMaj[] targets = new DMatrixRMaj[SIZE];
    for (int c = 0; c < SIZE; c++) {
      inverses[c] = new DMatrixRMaj(WIDTH, WIDTH);
      targets[c] =
          DMatrixRMaj.wrap(WIDTH, 1, Arrays.copyOfRange(sums[c], PRODUCTS, sums[c].length));
      for (int j = 0, at = 0; j < WIDTH; j++) {
        for (int k = 0; k <= j; k++, at++) {
          inverses[c].set(j, k, sums[c][at]);
          inverses[c].set(k, j, sums[c][at]);
        }
        double prior = PRIOR_FRAMES * (1 + inverses[c].get(j, j) / frames);
        inverses[c].add(j, j, prior);
        targets[c].add(j, 0, j == c ? prior : 0);
      }
      CommonOps_DDRM.invert(inverses[c]);
    }
    DMatrixRMaj map = CommonOps_DDRM.identity(WIDTH);
    DMatrixRMaj inverse = CommonOps_DDRM.identity(WIDTH);
    for (int update = 0; update < SWEEPS * SIZE; update++) {
      int c = update % SIZE;
      CommonOps_DDRM.invert(map, inverse);
      DMatrixRMaj cofactors = CommonOps_DDRM.extractColumn(inverse, c, null);
      DMatrixRMaj along = CommonOps_DDRM.mult(inverses[c], cofactors, null);
      DMatrixRMaj row = CommonOps_DDRM.mult(inverses[c], targets[c], null);
      double a = CommonOps_DDRM.dot(cofactors, along);
      double b = CommonOps_DDRM.dot(cofactors, row);
      double count = Observations.ORDERS * frames;
      CommonOps_DDRM.addEquals(row, (Math.sqrt(b * b + 4 * a * count) - b) / (2 * a), along);
      System.arraycopy(row.data, 0, map.data, c * WIDTH, WIDTH);
    }
    float[][] rows = new float[SIZE][WIDTH];
    for (int at = 0; at < SIZE * WIDTH; at++) {
      rows[at / WIDTH][at % WIDTH] = (float) map.data[at];
    }
    return new SpeakerTransform(rows);
  }
}
