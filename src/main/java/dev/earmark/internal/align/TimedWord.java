package dev.earmark.internal.align;

import dev.earmark.internal.lexicon.Pronunciation;
import dev.earmark.internal.lexicon.Word;

/**
 * A word where it was said. Times are frames, with fractions.
 *
 * @param token which of the transcript's tokens it comes from
 * @param edges the start of each phone, and then the end of the last
 * @param confidence the probability that the word was said there
 * @param phoneConfidences the same for each phone
 */
public record TimedWord(
    int token,
    Word word,
    Pronunciation pronunciation,
    double[] edges,
    double confidence,
    double[] phoneConfidences) {

  /** Its start. */
  public double start() {
    return edges[0];
  }

  /** Its end. */
  public double end() {
    return edges[edges.length - 1];
  }
}
