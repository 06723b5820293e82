package dev.earmark.internal.io;

import com.glaforge.i18n.io.CharsetToolkit;
import dev.earmark.internal.math.Limits;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.Arrays;

/** Reads label files, lists and config files as text. */
public final class TextFiles {
  private static final Charset LATIN = Charset.forName("windows-1252");

  private TextFiles() {}

  /** The whole text, saved in UTF-8, UTF-16 or Latin-1, without a byte-order mark. */
  public static String read(Source source) {
    requireAtMost(source, Limits.TEXT_FILE_BYTES);
    try (Reader reader = open(source, Limits.TEXT_FILE_BYTES)) {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      return text.toString();
    } catch (IOException e) {
      throw source.failure(e);
    }
  }

  /** Opens text of any length, in the encoding that its first so many bytes show. */
  public static Reader open(Source source, long sampledBytes) throws IOException {
    Charset charset;
    try (InputStream in = source.open()) {
      charset = encoding(in.readNBytes((int) sampledBytes));
    }
    PushbackReader reader = new PushbackReader(new InputStreamReader(source.open(), charset));
    int first = reader.read();
    if (first >= 0 && first != '\uFEFF') {
      reader.unread(first);
    }
    return reader;
  }

  /** At most so many characters from the start. */
  public static String start(Source source, int chars) {
    try (Reader reader = open(source, chars)) {
      CharBuffer text = CharBuffer.allocate((int) Math.min(chars, source.size()));
      int count = 0;
      while (text.hasRemaining() && count >= 0) {
        count = reader.read(text);
      }
      return text.flip().toString();
    } catch (IOException e) {
      throw source.failure(e);
    }
  }

  /** Bytes from within a file as text. */
  public static String decode(byte[] bytes) {
    return new String(bytes, encoding(bytes));
  }

  /**
   * The sample is padded, because the toolkit does not look at the last six bytes of its buffer.
   */
  private static Charset encoding(byte[] sample) {
    return new CharsetToolkit(Arrays.copyOf(sample, sample.length + 7), LATIN).guessEncoding();
  }

  /** A name or label as it is compared: no space or padding around it, and accents composed. */
  public static String tidy(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && isPadding(text.charAt(from))) {
      from++;
    }
    while (from < to && isPadding(text.charAt(to - 1))) {
      to--;
    }
    String bare = text.substring(from, to);
    for (int i = 0; i < bare.length(); i++) {
      if (bare.charAt(i) > 127) {
        return Normalizer.normalize(bare, Normalizer.Form.NFC);
      }
    }
    return bare;
  }

  private static boolean isPadding(char c) {
    return (c <= ' ' && c != 0x1B) || c == '\uFEFF' || Character.isSpaceChar(c);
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
