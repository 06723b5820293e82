package dev.earmark.report;

import dev.earmark.feature.Timeline;
import dev.earmark.internal.io.Json;
import dev.earmark.math.Frames;
import java.util.Arrays;
import java.util.Map;

/**
 * A stream of frames of unknown length, averaged into a bounded number of columns. Whenever they
 * run out, neighbours are merged.
 */
final class Pooled {
  private final int capacity;

  /** Indexed by row and then column. */
  private final double[][] sums;

  private long frames;
  private long stride = 1;

  Pooled(int rows, int mostColumns) {
    capacity = mostColumns + mostColumns % 2;
    sums = new double[rows][capacity];
  }

  /** Adds the frames, whose dimensions from {@code firstDimension} on become the rows. */
  void add(Frames block, int firstDimension) {
    while (frames + block.count() > capacity * stride) {
      for (double[] row : sums) {
        for (int c = 0; c < capacity; c++) {
          row[c] = 2 * c < capacity ? row[2 * c] + row[2 * c + 1] : 0;
        }
      }
      stride *= 2;
    }
    int shift = Long.numberOfTrailingZeros(stride);
    double[] values = new double[block.count()];
    for (int row = 0; row < sums.length; row++) {
      block.copyColumn(firstDimension + row, 0, values.length, values, 0);
      for (int t = 0; t < values.length; t++) {
        sums[row][(int) ((frames + t) >> shift)] += values[t];
      }
    }
    frames += block.count();
  }

  int rows() {
    return sums.length;
  }

  int columns() {
    return (int) ((frames + stride - 1) / stride);
  }

  /** When the first column starts, how long each lasts, and whether that is several frames. */
  Map<String, Object> grid(Timeline timeline) {
    double hop = timeline.framing().hopSeconds();
    return Json.object("start", timeline.centre(0) - hop / 2)
        .and("step", hop * (double) stride)
        .and("averaged", stride > 1);
  }

  double[] means(int row) {
    double[] means = new double[columns()];
    Arrays.setAll(means, c -> sums[row][c] / Math.min(stride, frames - c * stride));
    return means;
  }
}
