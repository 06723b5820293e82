package dev.earmark.model;

import dev.earmark.feature.Input;
import java.util.List;

/** One HMM for all that it hears. Its labels are its states. */
final class LoneHmmModel extends HmmModel {
  private static final long serialVersionUID = 1;

  LoneHmmModel(Parts parts) {
    super(parts);
  }

  @Override
  public List<String> labels() {
    return stateNames();
  }

  @Override
  public boolean can(Ability ability) {
    return ability == Ability.COMPARE || ability == Ability.STATES;
  }

  @Override
  Input scoredPart(Input input) {
    return input;
  }
}
