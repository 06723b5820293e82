package dev.earmark.internal.corpus;

import java.io.Serializable;
import java.util.Set;

/**
 * All that tells a recording from the others of its corpus.
 *
 * @param id its path within the corpus
 * @param given its path as the user gave it
 * @param path its whole path, with its extension
 * @param parts how many parts of that, counted from the end, it takes to tell it from all others
 * @param special whether the id is more than an end of the path, such as {@code take.flac}
 * @param taken the names that would fit this recording, but are the ids or given paths of others
 */
public record RecordingName(
    String id, String given, String path, int parts, boolean special, Set<String> taken)
    implements Serializable {

  /** The last part of the id. */
  public String baseName() {
    return id.substring(id.lastIndexOf('/') + 1);
  }
}
