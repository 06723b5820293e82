package dev.earmark.internal.align;

import dev.earmark.internal.chain.LazyScores;
import dev.earmark.internal.kernel.BestProducts;
import org.jspecify.annotations.Nullable;

/**
 * The log density of any row at any frame, as that of the row's best Gaussian. A row is scored a
 * block of frames at a time, when first asked for. For one thread.
 */
final class StateScores implements LazyScores {
  private static final int BLOCK = Observations.BLOCK;

  /** Phones change where the spectrum does. Models that are trained so keep their edges there. */
  private static final double CHANGE_WEIGHT = 5;

  final PhoneHmms hmms;
  final Observations observations;

  /** By row and block: each frame's score, and then the number of each one's best Gaussian. */
  private final float[] @Nullable [] @Nullable [] blocks;

  StateScores(PhoneHmms hmms, Observations observations) {
    this.hmms = hmms;
    this.observations = observations;
    blocks = new float[hmms.rows()][][];
  }

  @Override
  public double node(int row, int frame) {
    return block(row, frame / BLOCK)[frame % BLOCK];
  }

  @Override
  public double opening(int frame) {
    return CHANGE_WEIGHT * observations.change(frame);
  }

  int bestGaussian(int row, int frame) {
    return (int) block(row, frame / BLOCK)[BLOCK + frame % BLOCK];
  }

  float[] bestWeights(int row, int frame) {
    return hmms.weights(row)[bestGaussian(row, frame)];
  }

  private float[] block(int row, int block) {
    float[] @Nullable [] own = blocks[row];
    if (own == null) {
      own = new float[(observations.frames + BLOCK - 1) / BLOCK][];
      blocks[row] = own;
    }
    float[] known = own[block];
    if (known == null) {
      known = BestProducts.best(hmms.interleaved(row), observations.terms(block));
      own[block] = known;
    }
    return known;
  }
}
