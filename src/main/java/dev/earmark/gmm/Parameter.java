package dev.earmark.gmm;

/** The groups of parameters in a GMM-HMM, which training can leave as they are. */
public enum Parameter {
  START,
  TRANSITIONS,
  WEIGHTS,
  MEANS,
  COVARIANCES
}
