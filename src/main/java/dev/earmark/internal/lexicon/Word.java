package dev.earmark.internal.lexicon;

import java.io.Serializable;
import java.util.List;

/**
 * A spoken word.
 *
 * @param label as it was looked up: in lower case, without punctuation
 * @param guessed whether the dictionary lacks it
 */
public record Word(String label, List<Pronunciation> pronunciations, boolean guessed)
    implements Serializable {}
