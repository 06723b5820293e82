package dev.earmark.corpus;

import dev.earmark.io.Source;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Recordings that were given together. If one has a label file or a transcript beside it, then the
 * folder of another is no class: that one has merely not been labelled.
 */
final class Neighbours implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient List<Source> recordings;
  private @Nullable Boolean labelled;

  Neighbours(List<Source> recordings) {
    this.recordings = recordings;
  }

  synchronized boolean anyIsLabelled() {
    if (labelled == null) {
      FilesBeside beside = new FilesBeside();
      labelled = recordings.stream().anyMatch(file -> !beside.of(file, file.baseName()).isEmpty());
    }
    return labelled;
  }

  /** Only the answer travels to another machine. */
  private void writeObject(ObjectOutputStream out) throws IOException {
    anyIsLabelled();
    out.defaultWriteObject();
  }
}
