package dev.earmark.internal.corpus;

import dev.earmark.internal.audio.SoundFiles;
import dev.earmark.internal.io.CsvTable;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.label.LabelFile;
import dev.earmark.internal.label.UnreadFormats;
import dev.earmark.internal.matrix.MatrixFiles;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the files in folders, and tells recordings, matrices and label files apart. */
public final class Folders {
  private Folders() {}

  /** The label files in a folder and below, sorted. */
  public static List<Source> labelFiles(Source folder) {
    return files(folder).stream()
        .filter(file -> hasLabelExtension(file) && !isOtherData(file))
        .toList();
  }

  /** Whether this is a label file by its extension, or a folder that has some and no audio. */
  public static boolean holdsOnlyLabels(Source source) {
    if (source.kind() != Source.Kind.FOLDER) {
      return hasLabelExtension(source) || UnreadFormats.byExtension(source.extension()) != null;
    }
    List<Source> files = files(source);
    return files.stream().anyMatch(Folders::hasLabelExtension)
        && files.stream().noneMatch(file -> isAudio(file) || file.extension().equals("scp"));
  }

  /** Whether a file's extension is that of a recording. */
  public static boolean isAudio(Source file) {
    return SoundFiles.isExtension(file.extension());
  }

  public static boolean hasLabelExtension(Source file) {
    return LabelFile.isExtension(file.extension());
  }

  /** The audio files among these, or else the matrices. */
  public static List<Source> inputs(List<Source> files) {
    List<Source> audio = new ArrayList<>();
    for (Source file : files) {
      if (isAudio(file)) {
        audio.add(file);
      }
    }
    return audio.isEmpty()
        ? files.stream().filter(file -> MatrixFiles.isMatrix(file) && !isTable(file)).toList()
        : audio;
  }

  /** Whether a CSV file is a list, or labels, or results, rather than a matrix. */
  public static boolean isTable(Source file) {
    return file.extension().equals("csv") && (namesFiles(file) || LabelFile.isMarked(file));
  }

  /** Whether a file with a label file's extension is a list, a model, results or settings. */
  public static boolean isOtherData(Source file) {
    boolean general =
        file.extension().equals("json") || (file.extension().equals("csv") && namesFiles(file));
    return general && !LabelFile.isMarked(file);
  }

  /** Whether a table's header has a column of files. */
  public static boolean namesFiles(List<String> header) {
    return header.contains("path") || header.contains("file") || header.contains("filename");
  }

  /** A file that cannot be read is reported when it is used. */
  private static boolean namesFiles(Source file) {
    try {
      return CsvTable.hasHeader(TextFiles.start(file, 1024), Folders::namesFiles);
    } catch (InputException unreadable) {
      return false;
    }
  }

  /** The files in a folder and below, sorted, without hidden ones. */
  public static List<Source> files(Source folder) {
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

  /** The path of a file that was found in a folder, from that folder and with slashes. */
  public static String pathWithin(Source folder, Source file) {
    String path =
        file.location().substring(folder.location().length()).replace(File.separatorChar, '/');
    return path.startsWith("/") ? path.substring(1) : path;
  }
}
