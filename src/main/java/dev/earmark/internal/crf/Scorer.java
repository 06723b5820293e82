package dev.earmark.internal.crf;

import java.util.List;

/** Turns frames into a score for each label. */
interface Scorer {
  /** Scores pieces as if they lay end to end. The pass is good until this thread's next one. */
  Pass run(List<Piece> pieces);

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
