package dev.earmark.model;

import dev.earmark.feature.Input;
import dev.earmark.internal.hmm.Recogniser;
import dev.earmark.internal.model.Decoding;
import dev.earmark.internal.model.Examination;
import dev.earmark.internal.screen.Gaussians;
import dev.earmark.internal.screen.Profiler;
import dev.earmark.internal.screen.SoundTap;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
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
    return ability == Ability.COMPARE || ability == Ability.STATES || ability == Ability.SCREEN;
  }

  @Override
  String scoreMeaning() {
    return super.scoreMeaning()
        + (reference().judges()
            ? "\nUnusualness is about 0 for a typical recording, and from 3 up it is a finding."
            : "\nThe model remembers too few recordings to judge which are unusual; fit it on 5 or more.");
  }

  @Override
  Input scoredPart(Input input) {
    return input;
  }

  @Override
  public List<Score> score(Input input, Listener listener) {
    SoundTap tap = new SoundTap();
    return read(
        input,
        own -> tap.frames(own, frontEnd(), listener),
        frames -> {
          Profiler profiler = new Profiler(frames, gaussians, tap.excerptFrames());
          Score score = likelihood(profiler);
          if (score.logLikelihood() == Double.NEGATIVE_INFINITY) {
            throw noPath(input, score.frames());
          }
          return List.of(
              new Examination(score, profiler.finish(frames.timeline(), tap.finish()))
                  .against(reference()));
        });
  }

  @Override
  public Examination examine(Frames frames, Decoding decoding) {
    Profiler profiler = new Profiler(frames.stream(), gaussians, decoding.excerptFrames());
    return new Examination(
        likelihood(profiler), profiler.finish(decoding.timeline(), decoding.acoustics()));
  }

  private Score likelihood(FrameStream frames) {
    Recogniser.Scores found = recogniser.score(frames);
    return new Score("", found.frames(), found.logLikelihoods()[0]);
  }
}
