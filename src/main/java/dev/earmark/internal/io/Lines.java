package dev.earmark.internal.io;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ObjLongConsumer;

/** The lines and words of text that has a record a line, such as labels or a Kaldi table. */
public final class Lines {
  private Lines() {}

  /** Passes on each line with its number, except for blank lines and comments. */
  public static void forEach(String text, ObjLongConsumer<String> action) {
    Iterator<String> lines = text.lines().iterator();
    for (long number = 1; lines.hasNext(); number++) {
      String line = lines.next();
      String bare = line.trim();
      boolean comment =
          (bare.startsWith("#") && !Csv.startsWithError(bare))
              || bare.startsWith(";;")
              || bare.startsWith("```");
      if (!comment && !isEmptyRow(bare)) {
        action.accept(line, number);
      }
    }
  }

  private static boolean isEmptyRow(String line) {
    int at = 0;
    while (at < line.length() && (isSpace(line.charAt(at)) || ",;".indexOf(line.charAt(at)) >= 0)) {
      at++;
    }
    return at == line.length();
  }

  public static List<String> words(String line) {
    return words(line, Integer.MAX_VALUE);
  }

  /** At most so many words, of which the last keeps the rest of the line. */
  public static List<String> words(String line, int most) {
    List<String> words = new ArrayList<>();
    int at = 0;
    while (at < line.length()) {
      int from = at;
      while (at < line.length() && !isSpace(line.charAt(at))) {
        at = words.size() == most - 1 ? line.length() : at + 1;
      }
      if (at > from) {
        words.add(line.substring(from, at));
      }
      at++;
    }
    return words;
  }

  public static boolean isSpace(int c) {
    return c <= ' ' || Character.isSpaceChar(c) || c == '\uFEFF';
  }
}
