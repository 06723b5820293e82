package dev.earmark.hmm;

import dev.earmark.gmm.Mixture;
import dev.earmark.internal.Internal;
import dev.earmark.internal.gmm.Probabilities;
import java.util.Arrays;
import java.util.Collections;

/** The moves that an HMM may make. */
public enum Topology {
  /** Any state may start, follow any other, and end. */
  ERGODIC,
  /** From the first state to the last, each for a frame or more. */
  LEFT_RIGHT;

  private static final double STAY = 0.8;

  /**
   * An untrained HMM with the same mixture in every state.
   *
   * @hidden
   */
  @Internal
  public Hmm flat(String label, int states, Mixture mixture) {
    double[] start = this == ERGODIC ? Probabilities.uniform(states) : new double[states];
    double[] end = this == ERGODIC ? null : new double[states];
    double[][] transitions = new double[states][states];
    for (int i = 0; i < states; i++) {
      if (this == ERGODIC) {
        Arrays.fill(transitions[i], (1 - STAY) / states);
      } else {
        transitions[i][Math.min(i + 1, states - 1)] = 1 - STAY;
      }
      transitions[i][i] += STAY;
    }
    if (end != null) {
      start[0] = 1;
      end[states - 1] = 1;
    }
    Hmm hmm = new Hmm(label, start, transitions, end, Collections.nCopies(states, mixture));
    // A lone HMM stops where its sequence does. A word must give way to what follows it.
    return end == null || label.isEmpty()
        ? hmm
        : hmm.withExits(Arrays.stream(end).map(factor -> factor * (1 - STAY)).toArray());
  }
}
