package dev.earmark.corpus;

import dev.earmark.internal.corpus.Folders;
import dev.earmark.internal.corpus.PathKeys;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.label.RavenLabels;
import dev.earmark.internal.matrix.KaldiArchive;
import dev.earmark.internal.matrix.MatrixFiles;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes entries of what a user names: files, folders, and Kaldi's data folders and archives. */
final class Inputs {
  private final Listener listener;
  private final LabelFinder finder = new LabelFinder();

  /** The files that were read to find the inputs. */
  private final List<Source> lists = new ArrayList<>();

  /** The recordings that may have a label file beside them. */
  private final List<Source> perhapsLabelled = new ArrayList<>();

  private final Neighbours everyone = new Neighbours(perhapsLabelled);

  Inputs(Listener listener) {
    this.listener = listener;
  }

  List<Source> lists() {
    return lists;
  }

  /**
   * The entries for a row of a list. A plain file is not looked at yet, since a list may name many.
   */
  List<Entry> expandListed(Source input) {
    boolean plain =
        Folders.isAudio(input) || (MatrixFiles.isMatrix(input) && !KaldiArchive.isOne(input));
    return plain
        ? List.of(Entry.of(input, input.baseName(), null, finder))
        : expand(input).stream().map(entry -> entry.inClassFolder(null)).toList();
  }

  /** A fault becomes an entry, so that it is reported in its turn and the rest go on. */
  List<Entry> expand(Source input) {
    try {
      if (input.kind() == Source.Kind.FOLDER) {
        return KaldiFolder.isOne(input) ? KaldiFolder.read(input, finder, lists) : folder(input);
      }
      perhapsLabelled.add(input);
      return file(input, input.baseName(), null, everyone);
    } catch (InputException e) {
      return List.of(Entry.failing(input.name(), e, finder));
    }
  }

  private List<Entry> file(Source file, String id, @Nullable Source folder, Neighbours neighbours) {
    if (file.extension().equals("scp")) {
      return KaldiFolder.readScript(file, finder, lists);
    }
    Entry entry = Entry.of(file, id, folder, finder).inClassFolder(neighbours);
    if (!KaldiArchive.isOne(file)) {
      return List.of(entry);
    }
    List<KaldiArchive.Member> members = KaldiArchive.members(file);
    if (members.size() == 1
        && PathKeys.fold(members.get(0).key()).equals(PathKeys.fold(file.baseName()))) {
      return List.of(entry);
    }
    lists.add(file);
    return members.stream().map(member -> Entry.of(member, member.key(), null, finder)).toList();
  }

  private List<Entry> folder(Source folder) {
    List<Source> files = Folders.files(folder);
    List<Source> inputs = Folders.inputs(files);
    InputException.require(
        !inputs.isEmpty(),
        "%s: the folder holds no audio files and no matrices; check the path",
        folder.name());
    List<Source> labelled =
        inputs.size() < files.size() ? sortOut(folder, files, inputs) : List.of();
    perhapsLabelled.addAll(labelled);
    Neighbours own = new Neighbours(labelled);
    List<Entry> entries = new ArrayList<>(inputs.size());
    for (Source file : inputs) {
      String path = Folders.pathWithin(folder, file);
      String id = path.substring(0, path.length() - file.extension().length() - 1);
      try {
        entries.addAll(file(file, id, folder, path.contains("/") ? own : everyone));
      } catch (InputException e) {
        entries.add(Entry.failing(file.name(), e, finder));
      }
    }
    return entries;
  }

  /** Counts the files that are left out, and returns the inputs that share a label file's name. */
  private List<Source> sortOut(Source folder, List<Source> files, List<Source> inputs) {
    Set<Source> used = Collections.newSetFromMap(new IdentityHashMap<>());
    used.addAll(inputs);
    Set<String> stems = new HashSet<>();
    Map<String, Integer> leftOut = new TreeMap<>();
    for (Source file : files) {
      if (used.contains(file)) {
        continue;
      }
      if (Folders.hasLabelExtension(file)) {
        stems.add(PathKeys.stem(PathKeys.stem(RavenLabels.withoutTableName(file.location()))));
      } else {
        leftOut.merge(
            file.extension().isEmpty() ? "without extension" : "." + file.extension(),
            1,
            Integer::sum);
      }
    }
    if (!leftOut.isEmpty()) {
      int count = leftOut.values().stream().mapToInt(Integer::intValue).sum();
      listener.note(
          String.format(
              Locale.ROOT,
              "%s: left out %d %s (%s); to read one as a recording, name it by itself",
              folder.name(),
              count,
              count == 1 ? "file" : "files",
              Suggestions.some(
                  leftOut.entrySet().stream()
                      .map(kind -> kind.getValue() + " " + kind.getKey())
                      .toList())));
    }
    return inputs.stream()
        .filter(input -> stems.contains(PathKeys.stem(PathKeys.stem(input.location()))))
        .toList();
  }
}
