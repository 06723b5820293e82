package dev.earmark.internal.feature;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * The mean and variance of samples, in a form that merges.
 *
 * @param silent how many of the samples lie in runs of digital silence
 */
record SampleMoments(long count, long silent, double sum, double squares) {
  static final SampleMoments NONE = new SampleMoments(0, 0, 0, 0);

  /** This many samples are summed in floats. */
  private static final int RUN = 64;

  /** Quiet sound crosses zero too, but not for this many samples. */
  private static final int SILENT_RUN = 32;

  /** Variation under this share of an offset's power is rounding, as in a resampled constant. */
  private static final double ROUNDING = 1e-10;

  /** The reciprocal of this is still a float. */
  private static final double LEAST_VARIANCE = 1e-30;

  static SampleMoments of(float[] samples, int from, int to) {
    SampleMoments moments = new SampleMoments(0, silent(samples, from, to), 0, 0);
    for (int at = from; at < to; at += RUN) {
      moments = moments.plus(ofRun(samples, at, Math.min(at + RUN, to)));
    }
    return moments;
  }

  /** The moments of each run of {@code length} among the first {@code count} samples. */
  static SampleMoments[] ofCells(float[] samples, int count, int length) {
    SampleMoments[] cells = new SampleMoments[(count - 1) / length + 1];
    for (int cell = 0; cell < cells.length; cell++) {
      cells[cell] = of(samples, cell * length, Math.min(count, (cell + 1) * length));
    }
    return cells;
  }

  /** The cells of some parts, end to end. */
  static <P> SampleMoments[] joined(List<P> parts, Function<P, SampleMoments[]> cells) {
    List<SampleMoments> all = new ArrayList<>();
    for (P part : parts) {
      Collections.addAll(all, cells.apply(part));
    }
    return all.toArray(new SampleMoments[0]);
  }

  static SampleMoments sum(SampleMoments[] cells, int from, int to) {
    long count = 0;
    long silent = 0;
    double sum = 0;
    double squares = 0;
    for (int cell = from; cell < to; cell++) {
      count += cells[cell].count;
      silent += cells[cell].silent;
      sum += cells[cell].sum;
      squares += cells[cell].squares;
    }
    return new SampleMoments(count, silent, sum, squares);
  }

  /**
   * Sums around the first sample, so that an offset costs no precision, in two overlapping sets.
   */
  private static SampleMoments ofRun(float[] samples, int from, int to) {
    float origin = samples[from];
    float evenSum = 0;
    float evenSquares = 0;
    float oddSum = 0;
    float oddSquares = 0;
    for (int i = from + (to - from) % 2; i < to; i += 2) {
      float even = samples[i] - origin;
      float odd = samples[i + 1] - origin;
      evenSum += even;
      oddSum += odd;
      evenSquares += even * even;
      oddSquares += odd * odd;
    }
    int count = to - from;
    double sum = (double) evenSum + oddSum;
    double shift = (double) count * origin;
    return new SampleMoments(
        count, 0, sum + shift, (2 * sum + shift) * origin + evenSquares + oddSquares);
  }

  private static int silent(float[] samples, int first, int end) {
    int silent = 0;
    int i = first;
    while (i < end) {
      if (samples[i] == 0) {
        int from = i;
        while (from > first && samples[from - 1] == 0) {
          from--;
        }
        while (i < end && samples[i] == 0) {
          i++;
        }
        silent += i - from >= SILENT_RUN ? i - from : 0;
      }
      i += SILENT_RUN;
    }
    return silent;
  }

  SampleMoments plus(SampleMoments other) {
    return new SampleMoments(
        count + other.count, silent + other.silent, sum + other.sum, squares + other.squares);
  }

  SampleMoments withoutSilence() {
    return new SampleMoments(Math.max(1, count - silent), 0, sum, squares);
  }

  /** The same, where digital silence counts as any sound does. */
  SampleMoments withSilence() {
    return new SampleMoments(count, 0, sum, squares);
  }

  double mean() {
    return sum / count;
  }

  boolean isConstant() {
    return squares / count <= (1 + ROUNDING) * mean() * mean();
  }

  /** The variance to divide by: 1 for a constant. */
  double variance() {
    return isConstant() ? 1 : Math.max(LEAST_VARIANCE, squares / count - mean() * mean());
  }
}
