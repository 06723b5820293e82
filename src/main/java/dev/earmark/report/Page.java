package dev.earmark.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.earmark.internal.io.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;

/** Writes the HTML file: the template, its style and scripts, and blocks of data between them. */
final class Page {
  private static final List<String> SCRIPTS =
      List.of(
          "drawing.js",
          "grid.js",
          "lanes.js",
          "segments.js",
          "player.js",
          "viewer.js",
          "table.js",
          "model.js",
          "main.js");

  private final OutputStream out;
  private final String ending;
  private long bytes;

  /** Writes everything up to the data. */
  Page(OutputStream out) throws IOException {
    this.out = out;
    String style = "<style>\n" + resource("page.css") + "</style>";
    String[] halves = resource("page.html").replace("<!--style-->", style).split("<!--data-->", 2);
    write(halves[0].getBytes(UTF_8));
    ending = halves[1];
  }

  /** With no "&lt;" left in it, a user's text cannot end the block that holds it. */
  static String json(Object value) {
    return Json.text(value).replace("<", "\\u003c");
  }

  /** A block of data, which the scripts find by its id. */
  static byte[] block(String id, Object value) {
    return ("<script type=\"application/json\" id=\"" + id + "\">" + json(value) + "</script>\n")
        .getBytes(UTF_8);
  }

  /** Whether a block would leave the page within its size. */
  boolean hasRoomFor(byte[] block) {
    return bytes + block.length <= Budget.PAGE_BYTES;
  }

  void write(byte[] block) throws IOException {
    out.write(block);
    bytes += block.length;
  }

  void finish() throws IOException {
    for (String script : SCRIPTS) {
      write(("<script>\n" + resource(script) + "</script>\n").getBytes(UTF_8));
    }
    write(ending.getBytes(UTF_8));
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
