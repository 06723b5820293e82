package dev.earmark.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.earmark.internal.io.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.List;
import java.util.Objects;

/** Writes the HTML file: the template, its style and scripts, and blocks of data between them. */
final class Page {
  private static final List<String> SCRIPTS =
      List.of("drawing.js", "lanes.js", "viewer.js", "scores.js", "model.js", "main.js");

  private final Writer out;
  private final String ending;

  /** Writes everything up to the data. */
  Page(Writer out) throws IOException {
    this.out = out;
    String style = "<style>\n" + resource("page.css") + "</style>";
    String[] halves = resource("page.html").replace("<!--style-->", style).split("<!--data-->", 2);
    out.write(halves[0]);
    ending = halves[1];
  }

  /** Adds a JSON block. With no "&lt;" left in it, a user's text cannot end the block. */
  void data(String id, Object value) throws IOException {
    out.write("<script type=\"application/json\" id=\"" + id + "\">");
    out.write(Json.text(value).replace("<", "\\u003c"));
    out.write("</script>\n");
  }

  void finish() throws IOException {
    for (String script : SCRIPTS) {
      out.write("<script>\n" + resource(script) + "</script>\n");
    }
    out.write(ending);
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
