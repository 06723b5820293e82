package dev.earmark.corpus;

import dev.earmark.audio.Recording;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.label.LabelFile;
import dev.earmark.internal.label.NameIndex;
import dev.earmark.internal.matrix.MatrixFiles;
import dev.earmark.io.Source;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelOptions;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds and reads the label files of a corpus. Each folder is listed once, and each file that holds
 * many recordings is read once, so the work is linear in the size of the corpus.
 */
final class LabelFinder implements Serializable {
  private static final long serialVersionUID = 1;

  /** Label files by location, and the index of those locations. */
  private record Listing(Map<String, Source> files, NameIndex index) {
    static Listing of(List<Source> sources) {
      Map<String, Source> files = new HashMap<>();
      sources.forEach(file -> files.put(file.location(), file));
      return new Listing(files, new NameIndex(files.keySet()));
    }
  }

  private final @Nullable Source labels;
  private final boolean labelsInFolder;
  private final LabelOptions options;

  /** The locations of the label files that serve more than one recording. */
  private final Set<String> shared = new HashSet<>();

  private transient @Nullable Map<String, Listing> listings;
  private transient @Nullable Map<String, Supplier<LabelFile>> sharedFiles;

  LabelFinder(@Nullable Source labels, LabelOptions options) {
    this.labels = labels;
    this.options = options;
    labelsInFolder = labels != null && labels.kind() == Source.Kind.FOLDER;
    if (labels != null && labels.kind() == Source.Kind.MISSING) {
      throw InputException.of("%s: no such file or folder; check the path", labels.name());
    }
  }

  LabelOptions options() {
    return options;
  }

  /** Whether the user said where the labels are. */
  boolean isStated() {
    return labels != null;
  }

  /** The entries with this finder, and with enough of their paths to be told apart. */
  List<Entry> attachTo(List<Entry> entries) {
    Map<String, String> firstUser = new HashMap<>();
    Set<String> recordings = new HashSet<>();
    for (Entry entry : entries) {
      Source source = entry.source();
      Source file = entry.listedAnnotationFile() != null ? entry.listedAnnotationFile() : labels;
      if (source != null && file != null) {
        String recording = NameIndex.stem(source.location());
        recordings.add(recording);
        if (!firstUser.computeIfAbsent(file.location(), unused -> recording).equals(recording)) {
          shared.add(file.location());
        }
      }
    }
    NameIndex index = shared.isEmpty() ? null : new NameIndex(recordings);
    List<Entry> attached = new ArrayList<>(entries.size());
    for (Entry entry : entries) {
      Source source = entry.source();
      int parts =
          index == null || source == null ? 1 : index.distinguishingParts(source.location());
      attached.add(entry.withFinder(this, parts));
    }
    return attached;
  }

  /** Every file that could hold a recording's labels. */
  List<Source> candidates(Source recording, int nameParts) {
    if (labels != null && !labelsInFolder) {
      return List.of(labels);
    }
    Source folder = labels != null ? labels : recording.parent();
    if (folder == null) {
      return List.of();
    }
    Listing listing = listing(folder);
    List<Source> found = new ArrayList<>();
    String path = labels != null ? recording.location() : recording.fileName();
    for (String location : listing.index.closest(path, labels == null ? 1 : nameParts)) {
      Source file = listing.files.get(location);
      if (file != null && (labels != null || !holdsFrames(file, recording))) {
        found.add(file);
      }
    }
    return found;
  }

  /** The label file of a recording, or null. */
  @Nullable Source locate(Source recording, int nameParts) {
    List<Source> found = candidates(recording, nameParts);
    if (found.size() <= 1) {
      return found.isEmpty() ? null : found.get(0);
    }
    if (found.stream().map(Source::parent).distinct().count() > 1) {
      throw InputException.of(
          "%s: its labels could be any of %s; arrange the label folder like the recordings' folder",
          recording.name(), Suggestions.some(found.stream().map(Source::name).sorted().toList()));
    }
    Comparator<Source> byName =
        Comparator.comparing(file -> !file.baseName().equals(recording.baseName()));
    return found.stream()
        .min(byName.thenComparingInt(file -> options.preference(file.extension())))
        .orElse(null);
  }

  /** A CSV file beside a recording may be its features, and beside a matrix, a copy of that. */
  private static boolean holdsFrames(Source file, Source recording) {
    if (!MatrixFiles.isMatrix(file) || Folders.isTable(file)) {
      return false;
    }
    if (MatrixFiles.isMatrix(recording)) {
      return true;
    }
    // Three or four columns of numbers could be times, a numbered class and a confidence.
    try (FrameStream frames = MatrixFiles.open(file)) {
      Frames first = frames.next();
      return first != null && (first.dimensions() == 1 || first.dimensions() > 4);
    } catch (InputException notAMatrix) {
      return false;
    }
  }

  private synchronized Listing listing(Source folder) {
    listings = listings != null ? listings : new HashMap<>();
    return listings.computeIfAbsent(
        folder.location(),
        unused -> Listing.of(labels != null ? Folders.labelFiles(folder) : beside(folder)));
  }

  /** A folder that cannot be listed has no label files; its recordings report their own faults. */
  private static List<Source> beside(Source folder) {
    try {
      return folder.list().stream().filter(Folders::isLabelFile).toList();
    } catch (InputException unlisted) {
      return List.of();
    }
  }

  /** The fault of a recording for which {@link #locate} finds nothing. */
  InputException missing(Source recording) {
    if (recording.kind() == Source.Kind.MISSING) {
      return InputException.of("%s: no such file or folder; check the path", recording.name());
    }
    if (labels == null) {
      return InputException.of(
          "%s: it has no label file; put %s.txt (or .TextGrid, .lab, .rttm, .csv) beside it, or use `labels`",
          recording.name(), recording.baseName());
    }
    boolean namesake = !listing(labels).index.closest(recording.location(), 1).isEmpty();
    return InputException.of(
        "%s: %s has no label file for it; %s",
        recording.name(),
        labels.name(),
        namesake
            ? "several recordings have this name, so arrange the label folder like theirs"
            : "add one with the base name " + TextFiles.quote(recording.baseName()));
  }

  Annotation read(Source file, Source recording, int nameParts) {
    Annotation annotation = select(file, recording, nameParts);
    boolean fractions = annotation.segments().stream().anyMatch(s -> s.end() != Math.rint(s.end()));
    return fractions && MatrixFiles.isMatrix(recording)
        ? annotation.withWarning(
            file.name()
                + ": the times of a matrix count frames, but these are not whole numbers;"
                + " if they are seconds, convert them")
        : annotation;
  }

  private Annotation select(Source file, Source recording, int nameParts) {
    boolean isShared = shared.contains(file.location());
    LabelFile parsed = isShared ? sharedFile(file).get() : LabelFile.read(file, options);
    DoubleSupplier rateHz = () -> rateOf(recording);
    if (parsed.isAnonymous()) {
      InputException.require(
          !isShared || !file.equals(labels),
          "%s: it holds the labels of one recording, but there are several; give `labels` a folder,"
              + " or an RTTM, MLF or CSV file that names them",
          file.name());
      return parsed.annotation(recording.name(), rateHz);
    }
    String name = parsed.nameOf(recording.location(), nameParts);
    if (name == null
        && file.baseName().equals(recording.baseName())
        && !isShared
        && parsed.recordings().size() == 1) {
      name = parsed.recordings().get(0);
    }
    if (name == null) {
      String namesake = parsed.nameOf(recording.location(), 1);
      InputException.require(
          namesake == null || namesake.contains("/"),
          "%s: several recordings are called %s; name each with its folder in %s",
          recording.name(),
          recording.baseName(),
          file.name());
    }
    return parsed.annotation(name != null ? name : recording.name(), rateHz);
  }

  private static double rateOf(Source recording) {
    InputException.require(
        !MatrixFiles.isMatrix(recording),
        "%s: its labels count samples, but a matrix has frames; give the times in frames",
        recording.name());
    return Recording.of(recording).rateHz();
  }

  /** A fault is kept too, so that a bad file is not read again for every recording. */
  private synchronized Supplier<LabelFile> sharedFile(Source file) {
    sharedFiles = sharedFiles != null ? sharedFiles : new HashMap<>();
    return sharedFiles.computeIfAbsent(
        file.location(),
        unused -> {
          try {
            LabelFile parsed = LabelFile.read(file, options);
            return () -> parsed;
          } catch (InputException e) {
            return () -> {
              throw e;
            };
          }
        });
  }
}
