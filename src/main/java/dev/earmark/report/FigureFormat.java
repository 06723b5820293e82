package dev.earmark.report;

import dev.earmark.internal.io.Suggestions;
import dev.earmark.io.Source;
import java.nio.file.Path;

/** The formats of a {@link Figure}. */
public enum FigureFormat {
  PNG,
  SVG;

  /** The format that a file's extension names. */
  public static FigureFormat of(Path file) {
    String extension = Source.of(file).extension();
    return Suggestions.choose(file + ": the extension", extension, FigureFormat.class);
  }
}
