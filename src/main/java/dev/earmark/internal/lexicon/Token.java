package dev.earmark.internal.lexicon;

import java.io.Serializable;
import java.util.List;

/**
 * What stands between two spaces of a transcript.
 *
 * @param written as the transcript has it, with its capitals and punctuation
 * @param readings the runs of words that it may be read as, the usual one first
 * @param afterNote whether a note such as [laughs] comes before it
 */
public record Token(String written, List<List<Word>> readings, boolean afterNote)
    implements Serializable {
  /** The phones of the usual reading. */
  public List<String> phones() {
    return readings.get(0).stream()
        .flatMap(word -> word.pronunciations().get(0).phones().stream())
        .toList();
  }
}
