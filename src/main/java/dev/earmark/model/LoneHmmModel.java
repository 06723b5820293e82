package dev.earmark.model;

import dev.earmark.feature.Input;
import dev.earmark.internal.hmm.Recogniser;
import dev.earmark.internal.model.Examination;
import dev.earmark.internal.screen.Gaussians;
import dev.earmark.internal.screen.Profiler;
import dev.earmark.math.Listener;
import java.util.List;

/** One HMM for all that it hears. Its labels are its states, and it screens what it scores. */
final class LoneHmmModel extends HmmModel {
  private static final long serialVersionUID = 1;

  private final transient Gaussians gaussians;

  LoneHmmModel(Parts parts) {
    super(parts);
    gaussians = new Gaussians(parts.hmms().hmms().get(0).mixtures());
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

  @Override
  public List<Score> score(Input input, Listener listener) {
    return List.of(examine(input, listener).against(reference()));
  }

  @Override
  public Examination examine(Input input, Listener listener) {
    Profiler profiler = new Profiler(gaussians);

    return read(
        input,
        profiler,
        listener,
        frames -> {
          Recogniser.Scores found = recogniser.score(profiler.watching(frames));
          if (found.logLikelihoods()[0] == Double.NEGATIVE_INFINITY) {
            throw noPath(input, found.frames());
          }
          return new Examination(
              new Score("", found.frames(), found.logLikelihoods()[0]),
              profiler.finish(frames.timeline()));
        });
  }
}
