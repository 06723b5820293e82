package dev.earmark.model;

import dev.earmark.label.Segment;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Where a transcript's words and phones were said in one recording. Times are in seconds.
 *
 * @param segments the words and the phones, which {@link Segment#tier} tells apart; no pauses
 * @param untranscribed the stretches of sound that the transcript does not explain
 * @param guesses each use of a word that the dictionary or the model could not say as written
 */
public record Alignment(
    List<Segment> segments, List<Segment> untranscribed, List<Guess> guesses, double duration)
    implements Serializable {
  /** A word with a confidence under this is doubted. */
  public static final double DOUBT = 0.5;

  /**
   * A word that the dictionary lacks, or that has a phone which the model lacks.
   *
   * @param phones the pronunciation that was used
   */
  public record Guess(String word, List<String> phones) implements Serializable {}

  /** Copies the lists. */
  public Alignment {
    segments = List.copyOf(segments);
    untranscribed = List.copyOf(untranscribed);
    guesses = List.copyOf(guesses);
  }

  /** The words of all speakers. */
  public List<Segment> words() {
    return segments.stream().filter(segment -> segment.tier().endsWith(Segment.WORDS)).toList();
  }

  /** The phones of all speakers. */
  public List<Segment> phones() {
    return segments.stream().filter(segment -> segment.tier().endsWith(Segment.PHONES)).toList();
  }

  /** The words that were probably not said where they stand. */
  public List<Segment> doubted() {
    return words().stream().filter(word -> word.confidence() < DOUBT).toList();
  }

  /**
   * The segments, and after the last one a pause with no label that reaches the recording's end.
   */
  public List<Segment> toEnd() {
    List<Segment> all = new ArrayList<>(segments);
    all.sort(Comparator.comparingDouble(Segment::start));
    double end = all.stream().mapToDouble(Segment::end).max().orElse(0);
    if (end < duration) {
      String tier = all.isEmpty() ? Segment.WORDS : all.get(0).tier();
      all.add(new Segment(end, duration, "").withTier(tier));
    }
    return all;
  }
}
