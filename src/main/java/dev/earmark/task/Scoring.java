package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.math.Listener;
import dev.earmark.model.Ability;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Model;
import dev.earmark.model.Score;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Scores each entry of a corpus. */
public final class Scoring extends Job<Scoring> {
  private static final long serialVersionUID = 1;

  private final Model model;
  private @Nullable HmmModel background;

  private Scoring(Model model) {
    this.model = model;
  }

  /** The model's own scores: a log-likelihood for each HMM, or a CRF's log p(labels | input). */
  public static Scoring of(Model model) {
    return new Scoring(model);
  }

  /** Log-likelihood ratios to a background model, which must read the same frames. */
  public Scoring against(HmmModel other) {
    model.require(Ability.COMPARE);
    other.requireBackgroundOf(model);
    return with("against", copy -> copy.background = other);
  }

  /** A sentence on how to read the scores. */
  public String meaning() {
    return background == null
        ? model.describe().scoreMeaning()
        : "These are log-likelihood ratios: above 0, the model explains a recording better than the background.";
  }

  /** The scores, in the order of the entries. The work is done as they are read, once. */
  public Iterable<Result<List<Score>>> run(Corpus corpus, Listener listener) {
    Model own = model;
    HmmModel other = background;
    Engine.Work<List<Score>> work =
        other == null
            ? own::score
            : (entry, heard) -> own.scoreAgainst(other, entry.input(), heard);
    return engine().run("scoring", corpus, work, listener);
  }

  /** Adds the scores of one entry to the totals so far, which may be none. */
  public static void addTo(List<Score> totals, List<Score> scores) {
    for (int i = 0; i < scores.size(); i++) {
      Score score = scores.get(i);
      if (i == totals.size()) {
        totals.add(new Score(score.label(), 0, 0));
      }
      Score total = totals.get(i);
      totals.set(
          i,
          new Score(
              total.label(),
              total.frames() + score.frames(),
              total.logLikelihood() + score.logLikelihood()));
    }
  }
}
