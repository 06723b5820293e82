package dev.earmark.internal.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A kind of file that Earmark writes.
 *
 * @param name what a message calls one, such as "a model"
 * @param isOwn whether an existing file is an earlier output of this kind, and so may be replaced
 */
public record OutputKind(String name, Predicate<Path> isOwn) {
  private static final int HEAD_BYTES = 4096;

  /** The kind of the files whose first bytes, read as Latin-1, match a pattern. */
  public static OutputKind starting(String name, String pattern) {
    return new OutputKind(
        name, file -> Pattern.compile(pattern, Pattern.DOTALL).matcher(head(file)).lookingAt());
  }

  private static String head(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
    } catch (IOException unreadable) {
      return "";
    }
  }
}
