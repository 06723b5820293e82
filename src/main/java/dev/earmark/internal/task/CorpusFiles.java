package dev.earmark.internal.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.corpus.Folders;
import dev.earmark.internal.io.OutputKind;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.internal.io.Outputs;
import dev.earmark.io.Source;
import dev.earmark.label.LabelFormat;
import dev.earmark.math.InputException;
import dev.earmark.matrix.MatrixFormat;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The files that a run writes for the entries of a corpus, in folders that mirror theirs. */
public final class CorpusFiles {
  private CorpusFiles() {}

  /** Claims {@code folder/ID.extension} for each entry, and returns the paths by id. */
  public static Map<String, Path> claim(
      Outputs outputs, Corpus corpus, Path folder, String extension, OutputKind kind) {
    Map<String, Path> paths = new HashMap<>();
    for (Entry entry : corpus.entries()) {
      paths.put(
          entry.id(), outputs.claim(OutputNames.mirror(folder, entry.id(), "." + extension), kind));
    }
    return paths;
  }

  /** Matrices of one format. */
  public static OutputKind matrices(MatrixFormat format) {
    return new OutputKind("a matrix", format::isOutput);
  }

  /**
   * Label files of one format. One that has the base name of a recording beside it holds that
   * recording's labels, which someone may have corrected, whoever wrote it first.
   */
  public static OutputKind labels(LabelFormat format) {
    Map<Path, Set<String>> recordings = new HashMap<>();
    return new OutputKind(
        "a file of segments in this format",
        file -> {
          Path folder = file.toAbsolutePath().resolveSibling("");
          InputException.require(
              !recordings
                  .computeIfAbsent(folder, CorpusFiles::recordingsIn)
                  .contains(Source.of(file).baseName()),
              "%s: it holds the labels of the recording beside it; choose another output, or remove it",
              file);
          return format.isOutput(file);
        });
  }

  private static Set<String> recordingsIn(Path folder) {
    return Source.of(folder).list().stream()
        .filter(Folders::isAudio)
        .map(Source::baseName)
        .collect(Collectors.toSet());
  }

  /** The files in a folder, if it is there, whose names match a pattern. */
  public static List<Path> matching(Path folder, Pattern name) {
    String[] names = folder.toAbsolutePath().toFile().list();
    return names == null
        ? List.of()
        : Arrays.stream(names).filter(name.asMatchPredicate()).map(folder::resolve).toList();
  }
}
