package dev.earmark.internal.label;

import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the name that stands for a recording: the one whose path, without the extension, ends most
 * like the recording's. So {@code a}, {@code anna/a.lab} and {@code /old/anna/a.wav} all stand for
 * {@code data/anna/a.flac}. A look-up takes time in proportion to the path's depth.
 */
public final class NameIndex {
  private static final Set<String> EXTENSIONS =
      Set.of(
          "wav",
          "wave",
          "flac",
          "aif",
          "aiff",
          "aifc",
          "au",
          "sph",
          "mp3",
          "ogg",
          "opus",
          "m4a",
          "npy",
          "csv",
          "tsv",
          "txt",
          "lab",
          "rec",
          "textgrid",
          "phn",
          "wrd",
          "rttm",
          "ctm",
          "mlf",
          "json",
          "mfc",
          "htk");

  /** The names by each tail of their paths. */
  private final Map<String, List<String>> byTail = new HashMap<>();

  public NameIndex(Iterable<String> names) {
    for (String name : names) {
      for (String tail : tails(name)) {
        byTail.computeIfAbsent(tail, unused -> new ArrayList<>(1)).add(name);
      }
    }
  }

  /** The names that share the longest tail of at least so many parts with this path. */
  public List<String> closest(String path, int leastParts) {
    List<String> tails = tails(path);
    for (int parts = tails.size(); parts >= Math.max(1, leastParts); parts--) {
      List<String> names = byTail.get(tails.get(parts - 1));
      if (names != null) {
        return names;
      }
    }
    return List.of();
  }

  /** The one name that stands for this path, or null if none does. Several are a fault. */
  public @Nullable String find(String path, int leastParts) {
    List<String> names = closest(path, leastParts);
    if (names.size() > 1) {
      int parts = tails(path).size();
      List<String> whole =
          names.stream()
              .filter(name -> tails(name).size() <= parts && tails(path).containsAll(tails(name)))
              .toList();
      InputException.require(
          whole.size() == 1,
          "%s could be any of %s; give the recordings distinct names",
          path,
          Suggestions.some(names));
      return whole.get(0);
    }
    return names.isEmpty() ? null : names.get(0);
  }

  /** How many parts, from the end, tell this path from the other paths in this index. */
  public int distinguishingParts(String path) {
    List<String> tails = tails(path);
    int parts = 1;
    while (parts < tails.size()
        && byTail.getOrDefault(tails.get(parts - 1), List.of()).size() > 1) {
      parts++;
    }
    return parts;
  }

  /** A path without any extension of a recording or a label file. */
  public static String stem(String path) {
    int dot = path.lastIndexOf('.');
    boolean known =
        dot > 0 && EXTENSIONS.contains(path.substring(dot + 1).toLowerCase(Locale.ROOT));
    return known ? path.substring(0, dot) : path;
  }

  /** The last part, the last two, and so on. Spaces count as the underscores that RTTM needs. */
  private static List<String> tails(String name) {
    String path = stem(stem(TextFiles.tidy(name))).replace('\\', '/').replace(' ', '_');
    List<String> tails = new ArrayList<>();
    int slash = path.length();
    do {
      slash = path.lastIndexOf('/', slash - 1);
      tails.add(path.substring(slash + 1));
    } while (slash > 0 && tails.size() < 64);
    return tails;
  }
}
