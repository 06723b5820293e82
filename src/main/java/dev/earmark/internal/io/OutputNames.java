package dev.earmark.internal.io;

import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Names the outputs of one run, so that none replaces an input or another output, and none leaves
 * its folder. Ask for the names in input order, and they are the same in every run.
 */
public final class OutputNames {
  private static final int MAX_BYTES = 200;

  private final List<Source> inputs;
  private final Map<String, Integer> uses = new HashMap<>();
  private @Nullable Set<Object> inputFiles;

  /** Protects these inputs. */
  public OutputNames(Collection<? extends Source> inputs) {
    this.inputs = List.copyOf(inputs);
  }

  /** {@code folder/NAME.extension}, or {@code NAME-2} and so on if this run has used the name. */
  public synchronized Path next(Path folder, String name, String extension) {
    String stem = safe(name);
    Path path = folder.resolve(stem + "." + extension);
    String wanted = key(path);
    while (uses.putIfAbsent(key(path), 1) != null) {
      path = folder.resolve(stem + "-" + uses.merge(wanted, 1, Integer::sum) + "." + extension);
    }
    return check(path);
  }

  /** Returns the path, or refuses it if it is one of the inputs under any name. */
  public synchronized Path check(Path output) {
    if (!output.toFile().isFile()) {
      return output;
    }
    if (inputFiles == null) {
      inputFiles = new HashSet<>();
      for (Source input : inputs) {
        Path file = input.isLive() ? null : input.file();
        if (file != null) {
          inputFiles.add(identity(file));
        }
      }
    }
    InputException.require(
        !inputFiles.contains(identity(output)),
        "%s: this is also an input or holds an input's labels, and would be overwritten;"
            + " choose another output",
        output);
    return output;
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

  /** Some file systems ignore letter case, and how an accent is encoded. */
  private static String key(Path path) {
    return Normalizer.normalize(path.toString(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  private static Object identity(Path file) {
    try {
      Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
      return key != null ? key : file.toRealPath();
    } catch (IOException missing) {
      return file;
    }
  }
}
