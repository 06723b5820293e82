package dev.earmark.corpus;

import dev.earmark.audio.Recording;
import dev.earmark.internal.corpus.Folders;
import dev.earmark.internal.corpus.FoundLabels;
import dev.earmark.internal.corpus.NameIndex;
import dev.earmark.internal.corpus.PathKeys;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.label.LabelFile;
import dev.earmark.internal.label.RecordingLabels;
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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds and reads the label files of a corpus. Each folder is listed once, and each file that holds
 * many recordings is read once, so the work is linear in the size of the corpus.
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

  private final @Nullable Source labels;
  private final boolean labelsInFolder;
  private final LabelOptions options;

  /** The locations of the label files that serve more than one recording. */
  private final Set<String> shared = new HashSet<>();

  private transient @Nullable LabelFolder labelFolder;

  /** For each folder of recordings, its label files by the name of their recording. */
  private transient @Nullable Map<String, Map<String, List<Source>>> listings;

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

    if (labels != null && labels.kind() == Source.Kind.MISSING) {
      throw InputException.of("%s: no such file or folder; check the path", labels.name());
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
      Source file = entry.listedLabelFile() != null ? entry.listedLabelFile() : labels;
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
    Source listed = entry.listedLabelFile();
    if (listed != null || labels == null || !labelsInFolder) {
      return listed != null ? List.of(listed) : labels != null ? List.of(labels) : List.of();
    }
    LabelFolder folder = labelFolder(labels);
    return folder.index.closest(entry.identity()).stream()
        .map(path -> Objects.requireNonNull(folder.files.get(path)))
        .toList();
  }

  /** The label files and transcripts beside a recording, named after it or after its id. */
  List<Source> beside(Source recording, String idName) {
    Source folder = recording.parent();
    Map<String, List<Source>> listing = folder == null ? Map.of() : listing(folder);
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

  /** Reads the stated files of a recording, or else those beside it. */
  FoundLabels read(Entry entry, Source recording, boolean stated) {
    List<Source> files = stated ? stated(entry) : beside(recording, entry.identity().baseName());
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

  private synchronized LabelFolder labelFolder(Source folder) {
    if (labelFolder == null) {
      Map<String, Source> files = new LinkedHashMap<>();
      Folders.labelFiles(folder).forEach(file -> files.put(Folders.pathWithin(folder, file), file));
      labelFolder = new LabelFolder(files, new NameIndex(files.keySet()));
    }
    return labelFolder;
  }

  private synchronized Map<String, List<Source>> listing(Source folder) {
    listings = listings != null ? listings : new HashMap<>();
    return listings.computeIfAbsent(folder.location(), unused -> list(folder));
  }

  /** A folder that cannot be listed has no label files; its recordings report their own faults. */
  private static Map<String, List<Source>> list(Source folder) {
    Map<String, List<Source>> files = new HashMap<>();
    try {
      for (Source file : folder.list()) {
        if (Folders.hasLabelExtension(file) || LabelFile.isUnreadExtension(file.extension())) {
          String name = LabelFile.withoutTableName(file.fileName());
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

  /**
   * A part of a recording's labels. It is a fault to have none, and every fault names the
   * recording.
   */
  <T> T require(Entry entry, Source recording, Function<FoundLabels, T> part) {
    try {
      if (!entry.found().hasLabels() && !entry.found().hasTranscript()) {
        throw missing(entry, recording);
      }
      return part.apply(entry.found());
    } catch (InputException e) {
      throw String.valueOf(e.getMessage()).contains(recording.baseName()) ? e : e.in(entry.name());
    }
  }

  /** What the stated files say is spoken, or else those beside the recording. */
  List<Utterance> utterances(Entry entry, Source recording) {
    List<Utterance> said = Utterances.of(entry.found(), entry);
    said =
        said.isEmpty() && entry.isStated()
            ? Utterances.of(read(entry, recording, false), entry)
            : said;
    if (said.isEmpty()) {
      refuseUnread(recording);
    }
    return said;
  }

  private InputException missing(Entry entry, Source recording) {
    if (recording.kind() == Source.Kind.MISSING) {
      return InputException.of("%s: no such file or folder; check the path", recording.name());
    }
    if (labels != null) {
      return InputException.of(
          "%s: %s has no label file for it; %s",
          recording.name(),
          labels.name(),
          labelFolder(labels).index.hasSharedName(entry.identity())
              ? "several recordings have this name, so arrange the label folder like theirs"
              : "add one called " + TextFiles.quote(entry.id()) + " with a label file's extension");
    }
    refuseUnread(recording);
    return InputException.of(
        "%s: it has no label file; put %s.txt (or .TextGrid, .lab, .rttm, .csv) beside it, or use `labels`",
        recording.name(), recording.baseName());
  }

  /** Names the format of a file beside a recording, if it is one that Earmark does not read. */
  private void refuseUnread(Source recording) {
    Source folder = recording.parent();
    for (Source file :
        folder == null
            ? List.<Source>of()
            : listing(folder).getOrDefault(recording.baseName(), List.of())) {
      if (!Folders.hasLabelExtension(file)) {
        LabelFile.read(file, options);
      }
    }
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
          entry.channel(),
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
