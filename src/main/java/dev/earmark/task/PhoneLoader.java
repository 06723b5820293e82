package dev.earmark.task;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.align.Acoustics;
import dev.earmark.internal.align.Aligner;
import dev.earmark.internal.align.Excerpt;
import dev.earmark.internal.align.Script;
import dev.earmark.internal.align.Turn;
import dev.earmark.internal.lexicon.Lexicon;
import dev.earmark.internal.lexicon.Token;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.task.Loader;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Turns an entry's utterances into sequences for phone models. Long ones are cut into the stretches
 * where a model finds their text.
 *
 * @param cutter that model, or null to take only their ends
 */
record PhoneLoader(Lexicon lexicon, @Nullable Acoustics cutter) implements Loader<Script> {
  @Override
  public List<Sequence<Script>> apply(Entry entry, Listener listener) {
    List<Sequence<Script>> sequences = new ArrayList<>();
    for (Turn turn : Turn.of(entry, lexicon, listener)) {
      boolean isLong = Aligner.isLong(turn.cepstra().count());
      List<Excerpt> excerpts = excerpts(turn, isLong);
      for (Excerpt excerpt : excerpts) {
        List<Token> tokens = List.copyOf(turn.tokens().subList(excerpt.from(), excerpt.to()));
        Script script = new Script(turn.speaker(), tokens, isLong);
        Frames frames = turn.cepstra().slice(excerpt.start(), excerpt.end());
        if (!tokens.isEmpty() && Script.shortest(tokens) <= frames.count()) {
          sequences.add(new Sequence<>(entry.name(), frames.compact(), script));
        } else if (!isLong) {
          listener.warn(
              String.format(
                  Locale.ROOT,
                  "%s: the utterance at %.2f s is not trained on, since its transcript %s",
                  entry.name(),
                  turn.start(),
                  tokens.isEmpty() ? "has no words" : "is too long for it"));
        }
      }
      if (excerpts.isEmpty()) {
        listener.warn(
            entry.name() + ": it is not trained on, since its transcript was not found in it");
      }
    }
    return sequences;
  }

  private List<Excerpt> excerpts(Turn turn, boolean isLong) {
    if (!isLong) {
      return List.of(new Excerpt(0, turn.cepstra().count(), 0, turn.tokens().size()));
    }
    return cutter == null
        ? Excerpt.ends(turn.cepstra(), turn.tokens())
        : new Aligner(cutter).excerpts(turn.cepstra(), turn.tokens());
  }
}
