package dev.earmark.matrix;

import dev.earmark.internal.matrix.MatrixWriter;
import dev.earmark.io.Source;
import java.nio.file.Path;
import java.util.Locale;

/** The formats in which frames are read and written. */
public enum MatrixFormat {
  /** NumPy: float32 for frames made from audio, and float64 otherwise. */
  NPY,
  /** A row a frame, written with no header. */
  CSV,
  /** An HTK parameter file, written with the kind USER. */
  HTK,
  /** A Kaldi archive, written in binary with one matrix, whose key is the file's base name. */
  ARK;

  /** The extension, without its dot. */
  public String extension() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether a file is empty, or is of this format and laid out as Earmark writes it. */
  public boolean isOutput(Path file) {
    return MatrixWriter.wrote(Source.of(file), this);
  }
}
