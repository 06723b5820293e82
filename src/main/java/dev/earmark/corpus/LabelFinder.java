package dev.earmark.corpus;

import dev.earmark.audio.Recording;
import dev.earmark.internal.corpus.Folders;
import dev.earmark.internal.corpus.FoundLabels;
import dev.earmark.internal.corpus.NameIndex;
import dev.earmark.internal.corpus.PathKeys;
import dev.earmark.internal.io.Failures;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.label.LabelFile;
import dev.earmark.internal.label.RecordingLabels;
import dev.earmark.internal.matrix.MatrixFiles;
import dev.earmark.io.Source;
import dev.earmark.label.LabelOptions;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds and reads the label files of a corpus. A file that holds many recordings is read once, so
 * the work is linear in the size of the corpus.
 */
final class LabelFinder implements Serializable {
  private static final long serialVersionUID = 2;
  private static final int FEW_FILES = 20;

  /** The files of a label folder by their paths within it. */
  private record LabelFolder(Map<String, Source> files, NameIndex index) {}

  private record Indexed(LabelFile file, NameIndex index) {
    Indexed(LabelFile file) {
      this(file, new NameIndex(file.recordings()));
    }
  }

  final FilesBeside beside = new FilesBeside();
  private final @Nullable Source labels;
  private final boolean labelsInFolder;
  private final LabelOptions options;

  /** The locations of the label files that serve more than one recording. */
  private final Set<String> shared = new HashSet<>();

  private transient @Nullable LabelFolder labelFolder;

  private transient @Nullable Map<String, Supplier<Indexed>> sharedFiles;

  /** Looks beside each recording, with the default options. */
  LabelFinder() {
    this(null, LabelOptions.defaults());
  }

  LabelFinder(@Nullable Source labels, LabelOptions options) {
    boolean folder = labels != null && labels.kind() == Source.Kind.FOLDER;
    Source forAll = labels != null && folder ? fileForAll(labels, options) : null;
    this.labels = forAll != null ? forAll : labels;
    labelsInFolder = folder && forAll == null;
    this.options = options;

    if (labels != null) {
      Failures.requireExists(labels);
    }
  }

  /** The one file in a folder, if it names its recordings, as {@code analyze} leaves it. */
  private static @Nullable Source fileForAll(Source folder, LabelOptions options) {
    List<Source> children = folder.list();
    if (children.size() > FEW_FILES
        || children.stream().anyMatch(file -> file.kind() == Source.Kind.FOLDER)) {
      return null;
    }
    List<Source> files = Folders.labelFiles(folder);
    try {
      List<String> names =
          files.size() == 1 ? LabelFile.read(files.get(0), options).recordings() : List.of();
      return names.stream().anyMatch(name -> !PathKeys.sameBaseName(name, files.get(0).fileName()))
          ? files.get(0)
          : null;
    } catch (InputException reportedWithItsRecording) {
      return null;
    }
  }

  LabelOptions options() {
    return options;
  }

  /** Whether the user said where the labels are. */
  boolean isStated() {
    return labels != null;
  }

  /** The entries with this finder. */
  List<Entry> attachTo(List<Entry> entries) {
    Map<String, String> firstUser = new HashMap<>();
    List<Entry> attached = new ArrayList<>(entries.size());
    for (Entry entry : entries) {
      Source source = entry.source();
      Source file = entry.labelFile != null ? entry.labelFile : labels;
      if (source != null && file != null) {
        String recording = PathKeys.stem(source.location());
        if (!firstUser.computeIfAbsent(file.location(), unused -> recording).equals(recording)) {
          shared.add(file.location());
        }
      }
      attached.add(entry.withFinder(this));
    }
    return attached;
  }

  /** The files that the user said hold a recording's labels. */
  List<Source> stated(Entry entry) {
    Source listed = entry.labelFile;
    if (listed != null || labels == null || !labelsInFolder) {
      return listed != null ? List.of(listed) : labels != null ? List.of(labels) : List.of();
    }
    LabelFolder folder = labelFolder(labels);
    return folder.index.closest(entry.identity()).stream()
        .map(path -> Objects.requireNonNull(folder.files.get(path)))
        .toList();
  }

  private synchronized LabelFolder labelFolder(Source folder) {
    if (labelFolder == null) {
      Map<String, Source> files = new LinkedHashMap<>();
      Folders.labelFiles(folder).forEach(file -> files.put(Folders.pathWithin(folder, file), file));
      labelFolder = new LabelFolder(files, new NameIndex(files.keySet()));
    }
    return labelFolder;
  }

  /** The fault of a recording that has no label file. */
  InputException missing(Entry entry, Source recording) {
    Failures.requireExists(recording);
    if (labels != null) {
      return InputException.of(
          "%s: %s has no label file for it; %s",
          recording.name(),
          labels.name(),
          labelFolder(labels).index.hasSharedName(entry.identity())
              ? "several recordings have this name, so arrange the label folder like theirs"
              : "add one called " + TextFiles.quote(entry.id()) + " with a label file's extension");
    }
    beside.refuseUnread(recording);
    return InputException.of(
        "%s: it has no label file; put %s.txt (or .TextGrid, .lab, .rttm, .csv) beside it, or use `labels`",
        recording.name(), recording.baseName());
  }

  /** Reads the stated files of a recording, or else those beside it. */
  FoundLabels read(Entry entry, Source recording, boolean stated) {
    List<Source> files = stated ? stated(entry) : beside.of(recording, entry.identity().baseName());
    if (stated && files.stream().map(Source::parent).distinct().count() > 1) {
      InputException doubt =
          InputException.of(
              "%s: its labels could be any of %s; arrange the label folder like the recordings' folder",
              recording.name(),
              Suggestions.some(files.stream().map(Source::name).sorted().toList()));
      return new FoundLabels(entry.name(), doubt, options);
    }
    return new FoundLabels(entry.name(), files, file -> select(file, entry, recording), options);
  }

  private RecordingLabels select(Source source, Entry entry, Source recording) {
    boolean isShared = shared.contains(source.location());
    Indexed indexed =
        isShared ? sharedFile(source).get() : new Indexed(LabelFile.read(source, options));
    LabelFile file = indexed.file;
    InputException.require(
        !file.isAnonymous() || !isShared || !source.equals(labels),
        "%s: it holds the labels of one recording, but there are several; give `labels` a folder,"
            + " or an RTTM, MLF or CSV file that names them",
        source.name());
    try {
      String name = indexed.index.find(entry.identity());
      // A file that is named after its only recording is that recording's, whatever it calls it.
      boolean own =
          !isShared
              && file.recordings().size() == 1
              && source.baseName().equals(recording.baseName());
      name = name == null && own ? file.recordings().get(0) : name;
      InputException.require(
          name != null || !indexed.index.hasSharedName(entry.identity()),
          "several recordings are called %s; name each with its folder",
          recording.baseName());
      return file.labelsOf(
          name != null ? name : recording.name(),
          entry.channel,
          MatrixFiles.frameSeconds(recording),
          () -> rateOf(recording));
    } catch (InputException e) {
      throw e.in(source.name());
    }
  }

  private static double rateOf(Source recording) {
    InputException.require(
        !MatrixFiles.isMatrix(recording),
        "%s: its labels count samples, but a matrix has frames; give the times in frames",
        recording.name());
    return Recording.of(recording).rateHz();
  }

  /** A fault is kept too, so that a bad file is not read again for every recording. */
  private synchronized Supplier<Indexed> sharedFile(Source file) {
    sharedFiles = sharedFiles != null ? sharedFiles : new HashMap<>();
    return sharedFiles.computeIfAbsent(
        file.location(),
        unused -> {
          try {
            Indexed indexed = new Indexed(LabelFile.read(file, options));
            return () -> indexed;
          } catch (InputException e) {
            return () -> {
              throw e;
            };
          }
        });
  }
}
