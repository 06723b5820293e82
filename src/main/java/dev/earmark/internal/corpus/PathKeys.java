package dev.earmark.internal.corpus;

import dev.earmark.internal.audio.SoundFiles;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.label.LabelFile;
import dev.earmark.internal.matrix.MatrixFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Paths as they are compared. Writing one into RTTM, or as a file name, changes some characters, so
 * both sides of a comparison are folded in the same way first.
 */
public final class PathKeys {
  private static final int DEEPEST = 64;

  /** A longer name may have been shortened to become a file's. */
  private static final int SURELY_SHORT = 50;

  private PathKeys() {}

  /** A path with slashes, and with underscores for what RTTM or a file name cannot hold. */
  public static String fold(String path) {
    char[] chars = TextFiles.tidy(path).toCharArray();
    StringBuilder folded = new StringBuilder(chars.length);
    int from = 0;
    for (int at = 0; at <= chars.length; at++) {
      char c = at == chars.length ? '/' : chars[at];
      if (c == '/' || c == '\\') {
        folded.append(from == 0 ? "" : "/").append(foldName(new String(chars, from, at - from)));
        from = at + 1;
      } else if ((c < 'a' || c > 'z')
          && (isSpace(c) || ":*?\"<>|".indexOf(c) >= 0 || (at == from && (c == '-' || c == '.')))) {
        chars[at] = '_';
      }
    }
    return folded.toString();
  }

  private static boolean isSpace(char c) {
    return c <= ' ' || (c > '~' && (Character.isSpaceChar(c) || Character.isISOControl(c)));
  }

  /** A name such as {@code aux}, which Windows keeps for itself, is written with an underscore. */
  private static String foldName(String name) {
    if (name.length() > SURELY_SHORT) {
      return OutputNames.safe(name);
    }
    boolean marked = name.length() > 1 && name.startsWith("_");
    return marked && OutputNames.safe(name.substring(1)).equals(name) ? name.substring(1) : name;
  }

  /** A key that tells "a b" from "a_b", which fold alike. No folded path holds a question mark. */
  static String verbatim(String path) {
    return "?" + path;
  }

  /** A folded path without the extensions of recordings, matrices and label files. */
  public static String key(String path) {
    String stem = path;
    for (String shorter = stem(stem); shorter.length() < stem.length(); shorter = stem(stem)) {
      stem = shorter;
    }
    return fold(stem);
  }

  /** A path without one such extension. */
  public static String stem(String path) {
    int dot = path.lastIndexOf('.');
    String extension = path.substring(dot + 1).toLowerCase(Locale.ROOT);
    boolean known =
        dot > 0
            && (SoundFiles.isExtension(extension)
                || MatrixFiles.isExtension(extension)
                || LabelFile.isExtension(extension));
    return known ? path.substring(0, dot) : path;
  }

  /** Whether two paths have the same file name, but for their extensions. */
  public static boolean sameBaseName(String one, String other) {
    return tails(key(one)).get(0).equals(tails(key(other)).get(0));
  }

  /** The last part of a path, the last two, and so on. */
  static List<String> tails(String path) {
    List<String> tails = new ArrayList<>();
    int slash = path.length();
    do {
      slash = path.lastIndexOf('/', slash - 1);
      tails.add(path.substring(slash + 1));
    } while (slash > 0 && tails.size() < DEEPEST);
    return tails;
  }
}
