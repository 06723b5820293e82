package dev.earmark.internal.matrix;

import dev.earmark.io.Source;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads and writes frame matrices of any length, a block at a time. */
public final class MatrixFiles {
  private MatrixFiles() {}

  /** Whether a file's extension is that of a matrix that can be read. */
  public static boolean isMatrix(Source source) {
    String extension = source.extension();
    return extension.equals("npy") || extension.equals("csv");
  }

  /** Opens a NumPy or CSV matrix, which has at least one frame. Each fault names the file. */
  public static FrameStream open(Source source) {
    BlockReader reader =
        source.extension().equals("npy") ? new NpyReader(source) : new CsvReader(source);
    return new FrameStream() {
      @Override
      public @Nullable Frames next() {
        try {
          return reader.next();
        } catch (IOException e) {
          throw source.failure(e);
        } catch (InputException e) {
          throw e.in(source.name());
        }
      }

      @Override
      public void close() {
        try {
          reader.close();
        } catch (IOException e) {
          throw source.failure(e);
        }
      }
    };
  }

  /** Reads a whole matrix into memory. */
  public static Frames read(Source source) {
    try (FrameStream stream = open(source)) {
      return stream.readAll();
    }
  }

  /**
   * Writes the rest of a stream, atomically, and returns the number of frames.
   *
   * @param hopSeconds the time between frames, which only HTK's format records
   */
  public static long write(FrameStream frames, Path file, MatrixFormat format, double hopSeconds) {
    try (MatrixWriter writer = new MatrixWriter(file, format, hopSeconds)) {
      for (Frames block = frames.next(); block != null; block = frames.next()) {
        writer.add(block);
      }
      return writer.commit();
    }
  }

  /** Writes a matrix in the format that the file's extension names, with a hop of 10 ms. */
  public static void write(Frames frames, Path file) {
    write(frames.stream(), file, MatrixFormat.of(file), 0.01);
  }
}
