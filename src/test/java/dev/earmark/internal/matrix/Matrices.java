package dev.earmark.internal.matrix;

import dev.earmark.internal.io.AtomicFile;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.io.Source;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.matrix.MatrixFormat;
import java.nio.file.Path;

/** Whole matrices, to and from files. */
public final class Matrices {
  private Matrices() {}

  public static Frames read(Source source) {
    try (FrameStream stream = MatrixFiles.open(source)) {
      return stream.readAll();
    }
  }

  /** Writes the format that the file's extension names. */
  public static void write(Frames frames, Path file) {
    MatrixFormat format =
        Suggestions.choose("the extension", Source.of(file).extension(), MatrixFormat.class);
    try (MatrixWriter writer = new MatrixWriter(AtomicFile.create(file), format, 0)) {
      writer.add(frames);
      writer.commit();
    }
  }
}
