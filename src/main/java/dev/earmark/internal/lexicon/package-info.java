/**
 * From written text to phones: dictionaries, the words that a text is read as, rules for words that
 * a dictionary lacks, and how near two phones are.
 */
@NullMarked
package dev.earmark.internal.lexicon;

import org.jspecify.annotations.NullMarked;
