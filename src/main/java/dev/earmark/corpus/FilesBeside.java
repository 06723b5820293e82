package dev.earmark.corpus;

import dev.earmark.internal.corpus.Folders;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.label.LabelFile;
import dev.earmark.internal.label.RavenLabels;
import dev.earmark.internal.label.UnreadFormats;
import dev.earmark.internal.matrix.MatrixFiles;
import dev.earmark.io.Source;
import dev.earmark.label.LabelOptions;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the label files that lie beside recordings. Each folder is listed once. */
final class FilesBeside implements Serializable {
  private static final long serialVersionUID = 1;

  /** For each folder of recordings, its label files by the name of their recording. */
  private transient @Nullable Map<String, Map<String, List<Source>>> listings;

  /** The label files and transcripts beside a recording, named after it or after its id. */
  List<Source> of(Source recording, String idName) {
    Map<String, List<Source>> listing = listing(recording.parent());
    List<Source> found = new ArrayList<>();
    if (!listing.isEmpty()) {
      for (String name :
          new LinkedHashSet<>(
              List.of(recording.baseName(), recording.fileName(), OutputNames.safe(idName)))) {
        found.addAll(listing.getOrDefault(TextFiles.tidy(name), List.of()));
      }
    }
    found.removeIf(
        file ->
            !Folders.hasLabelExtension(file)
                || file.location().equals(recording.location())
                || Folders.isOtherData(file));
    boolean alone = found.size() == 1;
    found.removeIf(file -> holdsFrames(file, recording, alone));
    return found;
  }

  /** A CSV file beside a recording may be its features, and beside a matrix, a copy of that. */
  private static boolean holdsFrames(Source file, Source recording, boolean alone) {
    if (!MatrixFiles.isMatrix(file) || Folders.isTable(file)) {
      return false;
    }
    // Three or four columns of numbers could be times, a numbered class and a confidence.
    try (FrameStream frames = MatrixFiles.open(file)) {
      Frames first = frames.next();
      boolean likeLabels = first == null || (first.dimensions() > 1 && first.dimensions() <= 4);
      return !(alone && likeLabels)
          || MatrixFiles.isMatrix(recording)
          || !MatrixFiles.columns(file).isEmpty();
    } catch (InputException notAMatrix) {
      return false;
    }
  }

  private synchronized Map<String, List<Source>> listing(@Nullable Source folder) {
    listings = listings != null ? listings : new HashMap<>();
    return folder == null
        ? Map.of()
        : listings.computeIfAbsent(folder.location(), unused -> list(folder));
  }

  /** A folder that cannot be listed has no label files; its recordings report their own faults. */
  private static Map<String, List<Source>> list(Source folder) {
    Map<String, List<Source>> files = new HashMap<>();
    try {
      for (Source file : folder.list()) {
        if (Folders.hasLabelExtension(file)
            || UnreadFormats.byExtension(file.extension()) != null) {
          String name = RavenLabels.withoutTableName(file.fileName());
          String recording = TextFiles.tidy(name.substring(0, name.lastIndexOf('.')));
          files.computeIfAbsent(recording, unused -> new ArrayList<>(1)).add(file);
        }
      }
    } catch (InputException unlisted) {
      return Map.of();
    }
    files.values().forEach(same -> same.sort(Comparator.comparing(Source::name)));
    return files;
  }

  /** Refuses, by its format's name, a file beside a recording that Earmark does not read. */
  void refuseUnread(Source recording) {
    for (Source file : listing(recording.parent()).getOrDefault(recording.baseName(), List.of())) {
      if (!Folders.hasLabelExtension(file)) {
        LabelFile.read(file, LabelOptions.defaults());
      }
    }
  }
}
