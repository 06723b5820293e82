package dev.earmark.model;

import dev.earmark.math.InputException;

/** What only some models do. */
public enum Ability {
  /** {@link Model#classify}. */
  CLASSIFY("the model has no HMMs of labels to choose from; fit one with `by-label`"),
  /** {@link Model#align}. */
  ALIGN("the model has no words to align; fit one with `dictionary` or `by-label`"),
  /** {@link Model#phoneModels}: its segments are words and phones, on two tiers. */
  PHONES("the model has no phones; give one that was fitted with `dictionary`"),
  /** {@link Model#best}. */
  RANK("`n-best` needs a CRF; leave it out, or give a model made by fit-crf"),
  /** {@link Model#scoreAgainst}. */
  COMPARE("`against` compares HMMs; leave it out, or give a model made by fit"),
  /** {@link Model#tagStates}, and each frame's log-likelihood in {@link Model#trace}. */
  STATES("the model has no HMM states to show; give a model made by fit"),
  /** Its {@link Model#score} is the probability of an entry's annotation. */
  SCORE_LABELS("the model scores sound, and not labels; give a model made by fit-crf"),
  /** A {@link Score#screening} with each score. */
  SCREEN("only a lone HMM screens recordings; fit one without `by-label`"),
  /** Tagging a pipe as it arrives. */
  LIVE("the model needs a whole recording, so it cannot run live; give a file");

  private final String refusal;

  Ability(String refusal) {
    this.refusal = refusal;
  }

  InputException lacking() {
    return InputException.of("%s", refusal);
  }
}
