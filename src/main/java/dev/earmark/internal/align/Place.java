package dev.earmark.internal.align;

import dev.earmark.internal.lexicon.Pronunciation;
import dev.earmark.internal.lexicon.Word;
import org.jspecify.annotations.Nullable;

/**
 * What a state of a graph stands for.
 *
 * @param said the word, or null between words
 * @param phone its place in the word's pronunciation
 * @param state its place in the phone
 */
record Place(@Nullable Said said, int phone, int state) {
  static final Place PAUSE = new Place(null, 0, 0);

  /** Sound that the transcript does not explain. */
  static final Place FILLER = new Place(null, 1, 0);

  /** A word of some token in one of its pronunciations, with the model's number for each phone. */
  record Said(int token, Word word, Pronunciation pronunciation, int[] phones) {}

  boolean startsWord() {
    return said != null && phone == 0 && state == 0;
  }

  boolean isFiller() {
    return said == null && phone == FILLER.phone;
  }

  /** The word's token, or -1. */
  int token() {
    return said == null ? -1 : said.token;
  }

  /** The model's number for the phone, or -1. */
  int phoneNumber() {
    return said == null ? -1 : said.phones[phone];
  }
}
