package dev.earmark.internal.crf;

import dev.earmark.internal.kernel.Rows;
import java.util.Arrays;
import java.util.List;

/** Turns frames into a score for each label. */
interface Scorer {
  /** Scores pieces as if they lay end to end. The pass is good until this thread's next one. */
  Pass run(List<Piece> pieces);

  /** The scores alone, in rows that are the caller's to keep. */
  default double[][] scores(Piece piece, int rows) {
    double[][] scores = run(List.of(piece)).scores();
    double[][] own = new double[rows][];
    Arrays.setAll(own, row -> Arrays.copyOf(scores[row], Rows.padded(piece.count())));
    return own;
  }

  /** Scores, with what it takes to differentiate them. */
  interface Pass {
    /** The scores as {@code [label][frame]}, in padded rows. */
    double[][] scores();

    /**
     * Given a loss's slopes along the scores, in the same layout, which sum to 0 in each frame,
     * adds those along the weights.
     */
    void addGradient(double[][] slopes, double[] gradient);
  }
}
