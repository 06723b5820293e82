package dev.earmark.internal.io;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** File names made from users' text. */
public final class OutputNames {
  private static final int MAX_BYTES = 200;

  private OutputNames() {}

  /** The place of a path within a corpus, such as {@code anna/take}, under a folder. */
  public static Path mirror(Path folder, String id, String suffix) {
    Path path = folder;
    for (String part : id.split("/", -1)) {
      path = path.resolve(safe(part));
    }
    return path.resolveSibling(path.getFileName() + suffix);
  }

  /** Any text as one file name that every system accepts, and that no program takes for a flag. */
  public static String safe(String name) {
    StringBuilder safe = new StringBuilder();
    int bytes = 0;
    for (int point : name.codePoints().toArray()) {
      bytes += Character.toString(point).getBytes(StandardCharsets.UTF_8).length;
      if (bytes > MAX_BYTES) {
        break;
      }
      String refused = safe.isEmpty() ? "/\\:*?\"<>|.- " : "/\\:*?\"<>|";
      boolean plain = !Character.isISOControl(point) && refused.indexOf(point) < 0;
      safe.appendCodePoint(plain ? point : '_');
    }
    return safe.isEmpty() || isWindowsDevice(safe.toString()) ? "_" + safe : safe.toString();
  }

  private static boolean isWindowsDevice(String name) {
    String stem = name.toLowerCase(Locale.ROOT);
    boolean port = stem.length() == 4 && Character.isDigit(stem.charAt(3));
    return port
        ? stem.startsWith("com") || stem.startsWith("lpt")
        : List.of("con", "prn", "aux", "nul").contains(stem);
  }
}
