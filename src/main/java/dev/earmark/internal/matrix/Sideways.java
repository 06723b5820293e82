package dev.earmark.internal.matrix;

import dev.earmark.io.Source;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notices matrices that have a column for each frame: all equally high, and wider than high. */
final class Sideways {
  /** A sideways matrix has at most so many features down it, and at least so many frames across. */
  private static final int MOST_FEATURES = 1025;

  private static final int FEWEST_FRAMES = 30;

  private static final int SAMPLED_FILES = 30;
  private static final double CLEARLY_MORE = 2;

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
    String found =
        matrices.get(0).name() + ": it has " + first.rows + " rows of " + first.columns + " values";
    boolean tooFewFrames = 4 * first.rows * shapes.size() < first.columns;
    InputException.require(
        !ragged && !tooFewFrames && columnsDifferMore(matrices, first),
        "%s, so it seems to lie sideways, as librosa writes; a row must be a frame, so save its transpose"
            + " (x.T), or if the rows are frames, give it as a Kaldi archive, or as CSV with a header",
        found);
    listener.warn(
        found + ", and the rows are taken for frames; if they are not, save its transpose");
  }

  /**
   * Whether the columns' means lie further apart than the rows'. Features differ from each other in
   * level, while the frames at one place in many sequences do not.
   */
  private static boolean columnsDifferMore(List<Source> matrices, Shape shape) {
    double[] rowMeans = new double[(int) shape.rows];
    double[] columnMeans = new double[shape.columns];
    for (Source matrix : matrices.subList(0, Math.min(matrices.size(), SAMPLED_FILES))) {
      try (FrameStream stream = MatrixFiles.open(matrix)) {
        Frames frames = stream.readAll();
        for (int row = 0; row < rowMeans.length; row++) {
          for (int column = 0; column < columnMeans.length; column++) {
            rowMeans[row] += frames.get(row, column) / columnMeans.length;
            columnMeans[column] += frames.get(row, column) / rowMeans.length;
          }
        }
      } catch (InputException reportedLater) {
        return true;
      }
    }
    return variance(columnMeans) > CLEARLY_MORE * variance(rowMeans);
  }

  private static double variance(double[] values) {
    double mean = Arrays.stream(values).average().orElseThrow();
    return Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum()
        / values.length;
  }

  /** HTK's and Kaldi's files always have a row a frame. */
  private static @Nullable Shape shape(Source matrix) {
    try {
      if (matrix.extension().equals("npy")) {
        try (InputStream in = matrix.open()) {
          BinaryLayout layout = NpyHeader.read(in);
          return new Shape(layout.rows(), layout.columns());
        }
      }
      int columns = matrix.extension().equals("csv") ? CsvReader.layout(matrix).columns() : 0;
      if (columns < FEWEST_FRAMES || matrix.size() > 30L * MOST_FEATURES * columns) {
        return null;
      }
      try (FrameStream frames = MatrixFiles.open(matrix)) {
        return new Shape(frames.skipAll(), columns);
      }
    } catch (IOException | InputException reportedLater) {
      return null;
    }
  }
}
