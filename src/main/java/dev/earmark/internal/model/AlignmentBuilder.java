package dev.earmark.internal.model;

import dev.earmark.internal.align.Aligner;
import dev.earmark.internal.align.PhoneSet;
import dev.earmark.internal.align.TimedWord;
import dev.earmark.internal.align.Turn;
import dev.earmark.label.Segment;
import dev.earmark.model.Alignment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the timed words of a recording's utterances into an {@link Alignment}. */
final class AlignmentBuilder {
  private final PhoneSet phoneSet;
  private final List<Segment> segments = new ArrayList<>();
  private final List<Segment> untranscribed = new ArrayList<>();
  private final List<Alignment.Guess> guesses = new ArrayList<>();

  AlignmentBuilder(PhoneSet phoneSet) {
    this.phoneSet = phoneSet;
  }

  /**
   * Adds the words of one utterance.
   *
   * @param speaker whose tiers they go on, or null for the plain ones
   */
  void add(Turn turn, Aligner.Result result, @Nullable String speaker) {
    String words = speaker == null ? Segment.WORDS : Segment.tier(speaker, Segment.WORDS);
    String phones = speaker == null ? Segment.PHONES : Segment.tier(speaker, Segment.PHONES);
    int token = -1;
    for (TimedWord word : result.words()) {
      String label = word.word().label();
      String text =
          turn.tokens().isEmpty()
              ? label
              : word.token() == token ? "" : turn.tokens().get(word.token()).written();
      token = word.token();
      segments.add(
          new Segment(
              turn.seconds(word.start()),
              turn.seconds(word.end()),
              label,
              word.confidence(),
              words,
              text));
      List<String> names = word.pronunciation().phones();
      for (int phone = 0; phone < names.size(); phone++) {
        double start = turn.seconds(word.edges()[phone]);
        double end = turn.seconds(word.edges()[phone + 1]);
        segments.add(
            new Segment(start, end, names.get(phone), word.phoneConfidences()[phone])
                .withTier(phones));
      }
      if (word.word().guessed() || !names.stream().allMatch(phoneSet::has)) {
        guesses.add(new Alignment.Guess(label, names));
      }
    }
    for (int[] stretch : result.unexplained()) {
      untranscribed.add(
          new Segment(turn.seconds(stretch[0]), turn.seconds(stretch[1]), Segment.UNKNOWN));
    }
  }

  Alignment build(double duration) {
    return new Alignment(segments, untranscribed, guesses, duration);
  }
}
