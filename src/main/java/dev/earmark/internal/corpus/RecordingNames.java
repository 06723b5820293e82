package dev.earmark.internal.corpus;

import dev.earmark.label.RecordingInfo;
import java.io.File;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives the recordings of a corpus their ids. A file that was found in a folder has its path from
 * there, and any other its base name. Where ids would be the same, even on a disk that ignores
 * letter case, they gain folders, then their extensions, and as a last resort {@code ~2}.
 */
public final class RecordingNames {
  /**
   * How a recording came into its corpus.
   *
   * @param given its path as the user gave it
   * @param path its whole path, with its extension
   * @param id what it is called unless that is taken: an end of the path, or a key of Kaldi's
   * @param folder the one in which it was found, or null. All of a folder's ids grow together
   */
  public record Origin(String given, String path, String id, @Nullable String folder)
      implements Serializable {
    /** An input that has a name and no file. */
    public static Origin of(String name) {
      return new Origin(name, name, RecordingInfo.of(name).id(), null);
    }
  }

  /** A recording while its id is being settled. */
  private static final class Draft {
    final Origin origin;
    final String extension;
    String id;
    boolean special;

    /** The folders above the id. A key of Kaldi's has none. */
    String above;

    Draft(Origin origin) {
      this.origin = origin;
      id = origin.id;
      String path = origin.path.replace(File.separatorChar, '/');
      int dot = path.lastIndexOf('.');
      extension = dot > path.lastIndexOf('/') + 1 ? path.substring(dot) : "";
      String stem = path.substring(0, path.length() - extension.length());
      special = !stem.equals(id) && !stem.endsWith("/" + id);
      above = special ? "" : stem.substring(0, Math.max(0, stem.length() - id.length() - 1));
    }

    boolean grow() {
      int slash = above.lastIndexOf('/');
      String folder = above.substring(slash + 1);
      above = above.substring(0, Math.max(0, slash));
      id = folder.isEmpty() ? id : folder + "/" + id;
      return !folder.isEmpty();
    }

    String key() {
      return PathKeys.key(origin.path.substring(0, origin.path.length() - extension.length()));
    }
  }

  private RecordingNames() {}

  public static List<RecordingName> of(List<Origin> origins) {
    List<Draft> drafts = new ArrayList<>();
    for (Origin origin : origins) {
      drafts.add(new Draft(origin));
    }
    List<Draft> namesakes = new ArrayList<>();
    for (List<Draft> group :
        clashes(drafts, draft -> draft.id.substring(draft.id.lastIndexOf('/') + 1))) {
      namesakes.addAll(group);
    }
    Map<Draft, RecordingName> settled = namesakes.isEmpty() ? Map.of() : settle(namesakes, drafts);
    List<RecordingName> names = new ArrayList<>();
    for (Draft draft : drafts) {
      Origin origin = draft.origin;
      RecordingName name = settled.get(draft);
      names.add(
          name != null
              ? name
              : new RecordingName(draft.id, origin.given, origin.path, 1, draft.special, Set.of()));
    }
    return names;
  }

  private static Map<Draft, RecordingName> settle(List<Draft> namesakes, List<Draft> all) {
    List<List<Draft>> clashes = clashes(namesakes, draft -> draft.id);
    while (addFolders(clashes, all)) {
      clashes = clashes(namesakes, draft -> draft.id);
    }
    if (!clashes.isEmpty()) {
      addSuffixes(clashes, all);
    }
    return describe(namesakes);
  }

  /** The groups of two or more whose names a disk or a label file could confuse. */
  private static List<List<Draft>> clashes(List<Draft> drafts, Function<Draft, String> name) {
    Map<String, List<Draft>> groups = new LinkedHashMap<>();
    for (Draft draft : drafts) {
      groups
          .computeIfAbsent(loose(PathKeys.key(name.apply(draft))), unused -> new ArrayList<>(1))
          .add(draft);
    }
    List<List<Draft>> clashes = new ArrayList<>();
    for (List<Draft> group : groups.values()) {
      if (group.size() > 1) {
        clashes.add(group);
      }
    }
    return clashes;
  }

  private static String loose(String path) {
    return PathKeys.fold(path).toLowerCase(Locale.ROOT);
  }

  private static boolean addFolders(List<List<Draft>> clashes, List<Draft> all) {
    Set<String> folders = new HashSet<>();
    boolean grown = false;
    for (List<Draft> group : clashes) {
      if (group.stream().map(draft -> loose(draft.above)).distinct().count() > 1) {
        for (Draft draft : group) {
          if (draft.origin.folder != null) {
            folders.add(draft.origin.folder);
          } else {
            grown |= draft.grow();
          }
        }
      }
    }
    for (Draft draft : all) {
      grown |= folders.contains(draft.origin.folder) && draft.grow();
    }
    return grown;
  }

  private static void addSuffixes(List<List<Draft>> clashes, List<Draft> all) {
    Set<String> ids = all.stream().map(draft -> loose(draft.id)).collect(Collectors.toSet());
    for (List<Draft> group : clashes) {
      boolean extensions =
          group.stream().map(draft -> loose(draft.id + draft.extension)).distinct().count() > 1;
      Map<String, Integer> uses = new HashMap<>();
      for (Draft draft : group) {
        String id = extensions ? draft.id + draft.extension : draft.id;
        int use = uses.merge(loose(id), 1, Integer::sum);
        while (use > 1 && !ids.add(loose(id + "~" + use))) {
          use++;
        }
        draft.special |= extensions || use > 1;
        draft.id = use > 1 ? id + "~" + use : id;
      }
    }
  }

  private static Map<Draft, RecordingName> describe(List<Draft> namesakes) {
    Map<String, Integer> tailUses = new HashMap<>();
    for (String path : namesakes.stream().map(Draft::key).collect(Collectors.toSet())) {
      PathKeys.tails(path).forEach(tail -> tailUses.merge(tail, 1, Integer::sum));
    }
    // The files that each name stands for, by the name's key.
    Map<String, Map<String, Set<String>>> owners = new HashMap<>();
    for (Draft draft : namesakes) {
      for (String name : List.of(draft.id, draft.origin.given)) {
        Map<String, Set<String>> alike =
            owners.computeIfAbsent(PathKeys.key(name), unused -> new HashMap<>());
        for (String form :
            name.equals(draft.id)
                ? List.of(PathKeys.fold(name))
                : List.of(PathKeys.fold(name), PathKeys.verbatim(name))) {
          alike.computeIfAbsent(form, unused -> new HashSet<>()).add(draft.origin.path);
        }
      }
    }
    Map<Draft, RecordingName> names = new HashMap<>();
    for (Draft draft : namesakes) {
      Origin origin = draft.origin;
      int parts = 1;
      Set<String> taken = new HashSet<>();
      List<String> tails = PathKeys.tails(draft.key());
      for (String tail : tails) {
        parts += tailUses.getOrDefault(tail, 0) > 1 && parts < tails.size() ? 1 : 0;
        for (var owner : owners.getOrDefault(tail, Map.of()).entrySet()) {
          if (!owner.getValue().contains(origin.path)) {
            taken.add(owner.getKey());
          }
        }
      }
      names.put(
          draft,
          new RecordingName(
              draft.id, origin.given, origin.path, parts, draft.special, Set.copyOf(taken)));
    }
    return names;
  }
}
