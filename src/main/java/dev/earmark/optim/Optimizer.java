package dev.earmark.optim;

import dev.earmark.internal.optim.Lbfgs;
import dev.earmark.internal.optim.Stepper;

/** The ways to follow a gradient. */
public enum Optimizer {
  /** Quasi-Newton steps on the whole data set: see {@link Lbfgs}. */
  LBFGS,
  /** Plain steps on minibatches: see {@link Stepper#sgd}. */
  SGD,
  /** Steps on minibatches, scaled for each parameter: see {@link Stepper#adam}. */
  ADAM
}
