package dev.earmark.internal.model;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Input;
import dev.earmark.internal.align.Acoustics;
import dev.earmark.internal.align.Aligner;
import dev.earmark.internal.align.Bigram;
import dev.earmark.internal.align.SpeakerStatistics;
import dev.earmark.internal.align.TimedWord;
import dev.earmark.internal.align.Turn;
import dev.earmark.internal.align.WordRecogniser;
import dev.earmark.internal.lexicon.Lexicon;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import dev.earmark.model.Alignment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Aligns and recognises with phone models, adapted to each speaker. Safe to share. */
public final class PhoneSearch {
  /** From this many frames of speech, a recording says more about its voice than others can. */
  private static final int OWN_VOICE_FRAMES = 800;

  private final Acoustics acoustics;
  private final Lexicon lexicon;
  private final Bigram bigram;
  private final Aligner aligner;
  private @Nullable WordRecogniser recogniser;

  public PhoneSearch(Aligner aligner, Acoustics acoustics, Lexicon lexicon, Bigram bigram) {
    this.acoustics = acoustics;
    this.lexicon = lexicon;
    this.bigram = bigram;
    this.aligner = aligner;
  }

  /** Aligns the utterances of one recording, given what a corpus shows of some speakers. */
  public Alignment align(List<Turn> turns, Map<String, SpeakerStatistics> known) {
    Map<String, SpeakerStatistics> voices = new HashMap<>();
    List<Turn> telling = new ArrayList<>();
    for (Turn turn : turns) {
      boolean brief = turns.size() == 1 && turn.cepstra().count() < OWN_VOICE_FRAMES;
      if (brief && known.containsKey(turn.speaker())) {
        voices.put(turn.speaker(), known.get(turn.speaker()));
      } else {
        telling.add(turn);
      }
    }
    voices.putAll(listen(telling));
    List<Aligner.Result> results =
        Parallel.map(
            turns.size(),
            index -> {
              Turn turn = turns.get(index);
              SpeakerStatistics voice = Objects.requireNonNull(voices.get(turn.speaker()));
              return aligner.align(turn.cepstra(), turn.tokens(), voice);
            });
    AlignmentBuilder builder = new AlignmentBuilder(acoustics.phones());
    for (int index = 0; index < turns.size(); index++) {
      Turn turn = turns.get(index);
      builder.add(turn, results.get(index), voices.size() > 1 ? turn.speaker() : null);
    }
    return builder.build(turns.get(0).timeline().duration());
  }

  /** What a quick alignment of some utterances shows of each speaker. */
  public Map<String, SpeakerStatistics> listen(List<Turn> turns) {
    Map<String, SpeakerStatistics> voices = new HashMap<>();
    Iterator<SpeakerStatistics> heard =
        Parallel.mapOrdered(
            turns.iterator(), turn -> aligner.listen(turn.cepstra(), turn.tokens()));
    for (Turn turn : turns) {
      voices.merge(turn.speaker(), heard.next(), (earlier, later) -> earlier.add(1, later));
    }
    return voices;
  }

  /** The likeliest words, given what a corpus shows of the speaker. */
  public Alignment recognise(Input input, @Nullable SpeakerStatistics voice, Listener listener) {
    Turn whole = Turn.whole(input.recording(), listener);
    boolean brief = whole.cepstra().count() < OWN_VOICE_FRAMES;
    List<TimedWord> words = recogniser().recognise(whole.cepstra(), brief ? voice : null);
    AlignmentBuilder builder = new AlignmentBuilder(acoustics.phones());
    builder.add(whole, new Aligner.Result(words, List.of()), null);
    return builder.build(whole.end());
  }

  /** What a recording shows of its speaker without a transcript. */
  public SpeakerStatistics overhear(Recording recording, Listener listener) {
    return recogniser().listen(Turn.whole(recording, listener).cepstra());
  }

  private synchronized WordRecogniser recogniser() {
    if (recogniser == null) {
      recogniser = new WordRecogniser(acoustics, lexicon, bigram);
    }
    return recogniser;
  }
}
