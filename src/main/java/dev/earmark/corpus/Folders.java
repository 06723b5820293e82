package dev.earmark.corpus;

import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.label.LabelFile;
import dev.earmark.internal.matrix.MatrixFiles;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the files in folders. */
public final class Folders {
  private static final Set<String> AUDIO =
      Set.of(
          "wav", "wave", "bwf", "rf64", "w64", "flac", "aif", "aiff", "aifc", "au", "snd", "sph",
          "nist", "mp3", "mp2", "ogg", "oga", "opus", "m4a", "m4b", "aac", "wma", "amr", "caf",
          "wv", "webm", "mka", "mp4", "3gp");

  private Folders() {}

  /** The label files in a folder and below, sorted. */
  public static List<Source> labelFiles(Source folder) {
    return files(folder).stream().filter(file -> isLabelFile(file) && !isList(file)).toList();
  }

  /** Whether this is a label file by its extension, or a folder that has some and no audio. */
  public static boolean holdsOnlyLabels(Source source) {
    if (source.kind() != Source.Kind.FOLDER) {
      return isLabelFile(source) || source.extension().equals("json");
    }
    List<Source> files = files(source);
    return files.stream().anyMatch(Folders::isLabelFile)
        && files.stream().noneMatch(Folders::isAudio);
  }

  /** Whether a file's extension is that of a recording. */
  public static boolean isAudio(Source file) {
    return AUDIO.contains(file.extension());
  }

  static boolean isLabelFile(Source file) {
    return LabelFile.EXTENSIONS.contains(file.extension());
  }

  static boolean hasInputExtension(Source source) {
    return isAudio(source) || MatrixFiles.isMatrix(source);
  }

  /** A file's entry, or those of a folder's audio files, or else of its matrices. */
  static List<Entry> expand(Source input, LabelFinder finder) {
    try {
      List<Source> files = input.kind() == Source.Kind.FOLDER ? inputs(input) : List.of(input);
      return Parallel.map(
          files.size(), i -> Entry.of(files.get(i), folderName(files.get(i)), finder));
    } catch (InputException e) {
      return List.of(Entry.failing(input.name(), e, finder));
    }
  }

  private static @Nullable String folderName(Source file) {
    Source folder = file.parent();
    return folder == null || folder.fileName().isEmpty() ? null : folder.fileName();
  }

  static List<Source> inputs(Source folder) {
    List<Source> files = files(folder);
    List<Source> inputs = new ArrayList<>();
    for (Source file : files) {
      if (isAudio(file)) {
        inputs.add(file);
      }
    }
    if (inputs.isEmpty()) {
      inputs = files.stream().filter(file -> MatrixFiles.isMatrix(file) && !isTable(file)).toList();
    }
    InputException.require(
        !inputs.isEmpty(),
        "%s: the folder holds no audio files and no .npy or .csv matrices; check the path",
        folder.name());
    return inputs;
  }

  /** Whether a CSV file is a list, or labels, or results, rather than a matrix. */
  static boolean isTable(Source file) {
    String head = csvHead(file);
    return ListReader.isList(head) || LabelFile.isSegmentTable(head);
  }

  private static boolean isList(Source file) {
    String head = csvHead(file);
    return ListReader.isList(head) && !LabelFile.isSegmentTable(head);
  }

  /**
   * The start of a CSV file, or nothing. A file that cannot be read is reported when it is used.
   */
  private static String csvHead(Source file) {
    if (!file.extension().equals("csv")) {
      return "";
    }
    try (Reader in = TextFiles.open(file, 1024)) {
      char[] start = new char[1024];
      return new String(start, 0, Math.max(0, in.read(start)));
    } catch (IOException | InputException unreadable) {
      return "";
    }
  }

  private static List<Source> files(Source folder) {
    List<Source> files = new ArrayList<>();
    collect(folder, new HashSet<>(), files);
    files.sort(Comparator.comparing(Source::name));
    return files;
  }

  /** Follows links, except one that leads back to a folder above it. */
  private static void collect(Source folder, Set<String> above, List<Source> files) {
    String identity = identity(folder);
    if (!above.add(identity)) {
      return;
    }
    List<Source> children = folder.list();
    List<Source.Kind> kinds = Parallel.map(children.size(), i -> children.get(i).kind());
    for (int i = 0; i < children.size(); i++) {
      Source child = children.get(i);
      if (child.fileName().startsWith(".")) {
        continue;
      }
      if (kinds.get(i) == Source.Kind.FOLDER) {
        collect(child, above, files);
      } else {
        files.add(child);
      }
    }
    above.remove(identity);
  }

  private static String identity(Source folder) {
    Path local = folder.file();
    try {
      return local == null ? folder.location() : local.toRealPath().toString();
    } catch (IOException e) {
      throw folder.failure(e);
    }
  }
}
