package dev.earmark.internal.kernel;

import org.jspecify.annotations.Nullable;

/**
 * A dense forward or backward recursion, with states across the lanes. Its arrays hold one padded
 * row of states after another, a row for each frame. A step takes x from one frame, and sets {@code
 * moved = x matrix} and {@code x = moved * gains} at the next. Even and odd states are summed
 * apart, since each step must wait for the last.
 */
public final class Recurrence {
  /** A matrix is cut into strips of this many columns, which lie end to end. */
  static final int STRIP = Rows.padded(1);

  private static final VectorGate GATE = new VectorGate(20_000_000);

  final int states;
  final int stride;
  final double[] matrix;

  /** Starts with a matrix of zeros. */
  public Recurrence(int states) {
    this.states = states;
    stride = Rows.padded(states);
    matrix = new double[stride * (states + 1)];
  }

  /** The distance between the rows of two frames. */
  public int stride() {
    return stride;
  }

  /** The length of a matrix. */
  public int size() {
    return matrix.length;
  }

  /** Where a matrix holds an entry. Each strip has a spare row of zeros, to make up a pair. */
  public int index(int from, int to) {
    return (to / STRIP * (states + 1) + from) * STRIP + to % STRIP;
  }

  public double get(int from, int to) {
    return matrix[index(from, to)];
  }

  public void add(int from, int to, double factor) {
    matrix[index(from, to)] += factor;
  }

  /**
   * The arrays of a run. {@code x} and {@code gains} may be the same.
   *
   * @param pairs if there, a matrix to which each step adds the outer product of its x with the
   *     next frame's {@code partners}
   */
  public record Run(
      double[] x, double[] gains, double[] moved, double[] partners, double @Nullable [] pairs) {}

  /** Steps from one frame to another, up or down. */
  public void run(Run run, int first, int last) {
    if (GATE.admits((long) Math.abs(last - first) * states * (states + 4))) {
      VectorRecurrence.run(this, run, first, last);
    } else {
      plain(run, first, last);
    }
  }

  void plain(Run run, int first, int last) {
    int step = last > first ? stride : -stride;
    for (int at = first * stride; at != last * stride; at += step) {
      for (int j = 0; j < states; j++) {
        plainStep(run, at, at + step + j, index(0, j));
      }
    }
  }

  private void plainStep(Run run, int at, int to, int column) {
    double even = 0;
    double odd = 0;
    for (int i = 0; i < states; i++) {
      int entry = column + i * STRIP;
      if ((i & 1) == 0) {
        even = Hardware.fma(run.x[at + i], matrix[entry], even);
      } else {
        odd = Hardware.fma(run.x[at + i], matrix[entry], odd);
      }
      if (run.pairs != null) {
        run.pairs[entry] = Hardware.fma(run.x[at + i], run.partners[to], run.pairs[entry]);
      }
    }
    run.moved[to] = even + odd;
    run.x[to] = (even + odd) * run.gains[to];
  }
}
