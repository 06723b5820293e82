package dev.earmark.internal.model;

import dev.earmark.internal.screen.Profile;
import dev.earmark.internal.screen.Reference;
import dev.earmark.model.Score;
import java.io.Serializable;

/** What one pass under a lone HMM learns of an input, before any reference is known. */
public record Examination(Score score, Profile profile) implements Serializable {
  /** The score, with what a reference makes of the profile. */
  public Score against(Reference reference) {
    return new Score(
        score.label(), score.frames(), score.logLikelihood(), reference.screen(profile));
  }
}
