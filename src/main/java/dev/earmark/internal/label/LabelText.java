package dev.earmark.internal.label;

import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.io.Source;
import java.nio.charset.StandardCharsets;

/**
 * A label file as text, with a line feed for every kind of line end.
 *
 * @param head its first few hundred characters, without leading space
 */
record LabelText(Source source, String text, String head) {
  private static final int HEAD_CHARS = 1000;
  private static final int START_CHARS = 1 << 16;

  static LabelText of(Source source) {
    return of(source, TextFiles.read(source));
  }

  /** As many whole lines as tell the format and its layout. */
  static LabelText startOf(Source source) {
    String start = TextFiles.start(source, START_CHARS);
    int lastEnd = start.lastIndexOf('\n');
    return of(
        source, start.length() < START_CHARS || lastEnd < 0 ? start : start.substring(0, lastEnd));
  }

  private static LabelText of(Source source, String raw) {
    String text = raw.replace("\r\n", "\n").replace('\r', '\n');
    String stripped = text.stripLeading();
    return new LabelText(
        source, text, stripped.substring(0, Math.min(HEAD_CHARS, stripped.length())));
  }

  String extension() {
    return source.extension();
  }

  /** Some of its text as JSON, whose faults name the file. */
  Json json(String part) {
    return Json.read(Source.of(source.name(), part.getBytes(StandardCharsets.UTF_8)));
  }
}
