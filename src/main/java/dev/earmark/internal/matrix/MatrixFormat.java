package dev.earmark.internal.matrix;

import dev.earmark.internal.io.Suggestions;
import java.nio.file.Path;
import java.util.Locale;

/** The formats in which frames are written. */
public enum MatrixFormat {
  /** NumPy: float32 for frames made from audio, and float64 otherwise. */
  NPY,
  /** A row a frame, with no header. */
  CSV,
  /** An HTK parameter file of the kind USER. */
  HTK,
  /** A binary Kaldi archive with one matrix, whose key is the file's base name. */
  ARK;

  /** The extension, without its dot. */
  public String extension() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The format that a file's extension names. */
  public static MatrixFormat of(Path file) {
    String name = String.valueOf(file.getFileName());
    String extension = name.substring(name.lastIndexOf('.') + 1);
    return Suggestions.choose(file + ": the extension", extension, MatrixFormat.class);
  }
}
