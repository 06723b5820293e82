package dev.earmark.internal.corpus;

import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.label.RavenLabels;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the names that stand for a recording: those whose paths end most like the recording's, and
 * like no other's. So {@code a}, {@code anna/a.lab} and {@code /old/anna/a.wav} all stand for
 * {@code data/anna/a.flac}. A look-up takes time in proportion to the path's depth.
 */
public final class NameIndex {
  private final Map<String, List<String>> byTail = new HashMap<>();

  /** The names by their folded forms, with and without their last extension. */
  private final Map<String, List<String>> byForm = new HashMap<>();

  /** The folders that the names mention. */
  private final Set<String> folders = new HashSet<>();

  public NameIndex(Iterable<String> names) {
    for (String name : names) {
      List<String> parts = List.of(PathKeys.key(path(name)).split("/", -1));
      folders.addAll(parts.subList(0, parts.size() - 1));
      for (String tail : PathKeys.tails(PathKeys.key(path(name)))) {
        byTail.computeIfAbsent(tail, unused -> new ArrayList<>(1)).add(name);
      }
      for (String form : forms(name)) {
        byForm.computeIfAbsent(form, unused -> new ArrayList<>(1)).add(name);
      }
    }
  }

  /** HTK writes a star for any folders. */
  private static String path(String name) {
    return RavenLabels.withoutTableName(name.startsWith("*/") ? name.substring(2) : name);
  }

  private static Set<String> forms(String name) {
    return new HashSet<>(
        List.of(
            PathKeys.fold(path(name)),
            PathKeys.fold(PathKeys.stem(path(name))),
            PathKeys.verbatim(name)));
  }

  /** The names that fit a recording best. They differ in their extensions, or else are in doubt. */
  public List<String> closest(RecordingName recording) {
    // The names that are exactly its id, or else exactly its path as it was given.
    List<String> exact = List.of();
    for (String form :
        List.of(
            PathKeys.fold(recording.given()),
            PathKeys.verbatim(recording.given()),
            PathKeys.fold(recording.id()))) {
      List<String> names = byForm.getOrDefault(form, List.of());
      names =
          names.stream()
              .filter(name -> !recording.taken().contains(PathKeys.verbatim(name)))
              .toList();
      exact = names.isEmpty() ? exact : names;
    }
    if (recording.special() && !exact.isEmpty()) {
      return exact;
    }
    List<String> tails = tails(recording);
    for (int parts = tails.size(); parts >= recording.parts(); parts--) {
      List<String> names = free(byTail.getOrDefault(tails.get(parts - 1), List.of()), recording);
      String tail = tails.get(parts - 1);
      // For anna/a, the name a beats bob/a.
      List<String> whole =
          names.stream().filter(name -> PathKeys.key(path(name)).equals(tail)).toList();
      if (!whole.isEmpty()) {
        return whole;
      }
      // bob/a does not stand for anna/a if other names show that the folder anna is known.
      if (!names.isEmpty()
          && (parts == tails.size() || !folders.contains(tails.get(parts).split("/", 2)[0]))) {
        return names;
      }
    }
    return exact;
  }

  /** The one name that stands for a recording, or null if none does. Several are a fault. */
  public @Nullable String find(RecordingName recording) {
    List<String> names = closest(recording);
    if (names.size() > 1) {
      String extension = recording.path().substring(PathKeys.stem(recording.path()).length());
      List<String> alike = names.stream().filter(name -> name.endsWith(extension)).toList();
      InputException.require(
          alike.size() == 1,
          "%s could be any of %s; give the recordings distinct names",
          recording.given(),
          Suggestions.some(names));
      return alike.get(0);
    }
    return names.isEmpty() ? null : names.get(0);
  }

  /** Whether a name fits this recording and another of its corpus equally well. */
  public boolean hasSharedName(RecordingName recording) {
    List<String> tails = tails(recording);
    return tails.subList(0, Math.min(tails.size(), recording.parts() - 1)).stream()
        .anyMatch(tail -> !free(byForm.getOrDefault(tail, List.of()), recording).isEmpty());
  }

  private static List<String> tails(RecordingName recording) {
    String path = recording.path();
    boolean unknownExtension =
        PathKeys.stem(path).equals(path) && path.contains("/" + recording.baseName() + ".");
    return PathKeys.tails(
        PathKeys.key(unknownExtension ? path.substring(0, path.lastIndexOf('.')) : path));
  }

  private static List<String> free(List<String> names, RecordingName recording) {
    return recording.taken().isEmpty()
        ? names
        : names.stream()
            .filter(name -> Collections.disjoint(forms(name), recording.taken()))
            .toList();
  }
}
