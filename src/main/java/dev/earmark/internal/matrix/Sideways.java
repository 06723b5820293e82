package dev.earmark.internal.matrix;

import dev.earmark.io.Source;
import dev.earmark.math.FrameStream;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Notices matrices that have a column for each frame: all equally high, and wider than high. */
final class Sideways {
  /** No usual set of features has more rows than this, nor a sequence fewer columns. */
  private static final int MOST_FEATURES = 1025;

  private static final int FEWEST_FRAMES = 30;

  private record Shape(long rows, int columns) {}

  private Sideways() {}

  static void check(List<Source> matrices, Listener listener) {
    List<Shape> shapes = new ArrayList<>();
    for (Source matrix : matrices) {
      Shape shape = shape(matrix);
      if (shape == null
          || shape.rows > MOST_FEATURES
          || (!shapes.isEmpty() && shape.rows != shapes.get(0).rows)) {
        return;
      }
      shapes.add(shape);
    }
    Shape first = shapes.get(0);
    boolean ragged = shapes.stream().distinct().count() > 1;
    if (!ragged && (first.columns <= first.rows || first.columns < FEWEST_FRAMES)) {
      return;
    }
    String doubt =
        String.format(
            Locale.ROOT,
            "%s: it has %d rows of %d values, so it seems to lie sideways, as librosa writes; a row must"
                + " be a frame, so save its transpose (x.T)",
            matrices.get(0).name(),
            first.rows,
            first.columns);
    // Many short sequences of one length may be just that, and so may a few frames of many
    // features.
    boolean tooFewFrames = 4 * first.rows * shapes.size() < first.columns;
    InputException.require(
        !(ragged && 2 * first.rows < first.columns) && !tooFewFrames,
        "%s, or give more frames",
        doubt);
    listener.warn(doubt + " unless it is");
  }

  /** HTK's and Kaldi's files always have a row a frame. */
  private static @Nullable Shape shape(Source matrix) {
    try {
      if (matrix.extension().equals("npy")) {
        BinaryLayout layout = BinaryLayout.of(matrix, NpyHeader::read);
        return new Shape(layout.rows(), layout.columns());
      }
      int columns = matrix.extension().equals("csv") ? CsvReader.layout(matrix).columns() : 0;
      if (columns < FEWEST_FRAMES || matrix.size() > 30L * MOST_FEATURES * columns) {
        return null;
      }
      try (FrameStream frames = MatrixFiles.open(matrix)) {
        return new Shape(frames.skipAll(), columns);
      }
    } catch (InputException reportedLater) {
      return null;
    }
  }
}
