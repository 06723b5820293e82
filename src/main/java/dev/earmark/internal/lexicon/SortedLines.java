package dev.earmark.internal.lexicon;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A table kept as text: lines of a key, a tab and a value, sorted by key. It is searched where it
 * lies, so a table of 130,000 words is ready as soon as it is read.
 */
record SortedLines(String text) implements Serializable {
  /** Sorts lines by key. Those of one key keep their order. */
  static SortedLines of(List<String> lines) {
    List<String> sorted = new ArrayList<>(lines);
    sorted.sort((first, second) -> compare(first, 0, second));
    return new SortedLines(sorted.isEmpty() ? "" : String.join("\n", sorted) + "\n");
  }

  /** The values of a key, in order. */
  List<String> get(String key) {
    String wanted = key + "\t";
    int low = 0;
    int high = text.length();
    while (low < high) {
      int line = text.lastIndexOf('\n', (low + high) / 2 - 1) + 1;
      if (compare(text, line, wanted) < 0) {
        low = endOf(line) + 1;
      } else {
        high = line;
      }
    }
    List<String> values = new ArrayList<>();
    for (int line = low; text.startsWith(wanted, line); line = endOf(line) + 1) {
      values.add(text.substring(line + wanted.length(), endOf(line)));
    }
    return values;
  }

  List<String> lines() {
    return text.lines().toList();
  }

  private int endOf(int line) {
    int end = text.indexOf('\n', line);
    return end < 0 ? text.length() : end;
  }

  /** Compares the key at an offset in some text with the key of a line. */
  private static int compare(String text, int from, String line) {
    for (int i = 0; from + i < text.length(); i++) {
      int difference = text.charAt(from + i) - line.charAt(i);
      if (difference != 0 || line.charAt(i) == '\t') {
        return difference;
      }
    }
    return -1;
  }
}
