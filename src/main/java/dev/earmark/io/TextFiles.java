package dev.earmark.io;

import dev.earmark.math.InputException;
import dev.earmark.math.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.mozilla.universalchardet.UniversalDetector;

/** Reads label files, lists and config files as text. */
public final class TextFiles {
  private TextFiles() {}

  /** The whole text, in whatever encoding it was saved, without a byte-order mark. */
  public static String read(Source source) {
    requireAtMost(source, Limits.TEXT_FILE_BYTES);
    try (InputStream in = source.open()) {
      byte[] bytes = in.readAllBytes();
      String found = UniversalDetector.detectCharset(new ByteArrayInputStream(bytes));
      boolean known = found != null && Charset.isSupported(found);
      String text = new String(bytes, known ? Charset.forName(found) : StandardCharsets.UTF_8);
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (IOException e) {
      throw source.failure(e);
    }
  }

  /** Shortens a piece of a user's file to fit a one-line message, and puts it in quotes. */
  public static String quote(String text) {
    StringBuilder shown = new StringBuilder("\"");
    text.codePoints()
        .limit(60)
        .forEach(point -> shown.appendCodePoint(Character.isISOControl(point) ? ' ' : point));
    return shown.append(text.length() > 60 ? "...\"" : "\"").toString();
  }

  static void requireAtMost(Source source, long bytes) {
    InputException.require(
        source.size() <= bytes,
        "%s: larger than the limit of %d MB for such a file; check the path, or split the file",
        source.name(),
        bytes >> 20);
  }
}
