package dev.earmark.internal.matrix;

import dev.earmark.io.Source;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads frame matrices of any length, a block at a time. */
public final class MatrixFiles {
  /** The time between frames where a format needs one and the matrix does not say. */
  public static final double USUAL_HOP_SECONDS = 0.01;

  private static final Set<String> HTK_EXTENSIONS = Set.of("htk", "mfc", "mfcc", "fbk", "plp");

  private MatrixFiles() {}

  /** Whether matrices have this extension, given in lower case. */
  public static boolean isExtension(String extension) {
    return extension.equals("npy")
        || extension.equals("csv")
        || extension.equals("ark")
        || HTK_EXTENSIONS.contains(extension);
  }

  /** Whether a file's extension is that of a matrix. */
  public static boolean isMatrix(Source source) {
    return isExtension(source.extension());
  }

  /** Opens a matrix, which has at least one frame. Each fault names the file. */
  public static FrameStream open(Source source) {
    return open(source, List.of(), Listener.SILENT);
  }

  /**
   * Opens a matrix for a model.
   *
   * @param columns the names of the model's columns, if it has any. A file with a header gives
   *     these in this order, or is refused
   * @param listener hears where the file could be read in two ways
   */
  public static FrameStream open(Source source, List<String> columns, Listener listener) {
    return new FrameStream() {
      private @Nullable BlockReader reader;

      @Override
      public @Nullable Frames next() {
        try {
          reader = reader != null ? reader : reader(source, columns, listener);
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
          if (reader != null) {
            reader.close();
          }
        } catch (IOException e) {
          throw source.failure(e);
        }
      }
    };
  }

  private static BlockReader reader(Source source, List<String> columns, Listener listener)
      throws IOException {
    return switch (source.extension()) {
      case "npy" -> new BinaryReader(source, NpyHeader::read);
      case "ark" -> KaldiArchive.reader(source);
      default ->
          HTK_EXTENSIONS.contains(source.extension())
              ? new BinaryReader(source, HtkHeader::layout)
              : new CsvReader(source, columns, listener);
    };
  }

  /** The names in a matrix's header, or nothing. A fault shows when the file is opened. */
  public static List<String> columns(Source source) {
    try {
      return source.extension().equals("csv") ? CsvReader.layout(source).names() : List.of();
    } catch (InputException reportedLater) {
      return List.of();
    }
  }

  /**
   * The time between a matrix's frames, which only HTK's format records, or 0 for any other file.
   */
  public static double frameSeconds(Source source) {
    if (!HTK_EXTENSIONS.contains(source.extension())) {
      return isMatrix(source) ? USUAL_HOP_SECONDS : 0;
    }
    try (InputStream in = source.open()) {
      int period = HtkHeader.read(in).period();
      return period > 0 ? period / 1e7 : USUAL_HOP_SECONDS;
    } catch (IOException | InputException reportedLater) {
      return USUAL_HOP_SECONDS;
    }
  }

  /**
   * The names of the columns in the first of these files that has a header. Without a model to say
   * how long a frame is, this also refuses files that could be read in two ways, or that lie
   * sideways, as librosa's do.
   */
  public static List<String> checkForFitting(List<Source> matrices, Listener listener) {
    List<String> names =
        matrices.stream()
            .map(MatrixFiles::columns)
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElse(List.of());
    if (names.isEmpty() && !matrices.isEmpty()) {
      requireOneReading(matrices);
      Sideways.check(matrices, listener);
    }
    return names;
  }

  /** Refuses files that all leave a doubt. One that leaves none shows how they were all written. */
  private static void requireOneReading(List<Source> matrices) {
    if (matrices.stream().allMatch(matrix -> evenDoubt(matrix) != null)) {
      throw InputException.of(
          "%s: %s", matrices.get(0).name(), String.valueOf(evenDoubt(matrices.get(0))));
    }
  }

  private static @Nullable String evenDoubt(Source matrix) {
    List<CsvLayout.Doubt> doubts = new ArrayList<>();
    try {
      if (matrix.extension().equals("csv")) {
        CsvReader.layout(matrix, doubts::add);
      }
    } catch (InputException reportedLater) {
      return null;
    }
    return doubts.stream()
        .filter(CsvLayout.Doubt::even)
        .map(CsvLayout.Doubt::cause)
        .findFirst()
        .orElse(null);
  }
}
