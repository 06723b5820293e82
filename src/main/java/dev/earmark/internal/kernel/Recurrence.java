package dev.earmark.internal.kernel;

/**
 * A dense forward or backward recursion, with states across the lanes. Its arrays hold one padded
 * row of states after another, a row for each frame. A step takes x from one frame, and sets {@code
 * moved = x matrix} and {@code x = moved * gains} at the next. Even and odd states are summed
 * apart, since each step must wait for the last.
 */
public final class Recurrence {
  /** A matrix is cut into strips of this many columns, which lie end to end. */
  static final int STRIP = Rows.padded(1);

  private static final VectorGate GATE = new VectorGate(80_000_000, VectorGate.Job.LARGE_FIT);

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

  /** Where the matrix holds an entry. Each strip has a spare row of zeros, to make up a pair. */
  private int index(int from, int to) {
    return (to / STRIP * (states + 1) + from) * STRIP + to % STRIP;
  }

  public double get(int from, int to) {
    return matrix[index(from, to)];
  }

  public void add(int from, int to, double factor) {
    matrix[index(from, to)] += factor;
  }

  /** Steps from one frame to another, up or down. {@code x} and {@code gains} may be the same. */
  public void run(double[] x, double[] gains, double[] moved, int first, int last) {
    if (states == 2) {
      pair(x, gains, moved, first, last);
    } else if (GATE.admits((long) Math.abs(last - first) * states * (states + 4))) {
      VectorRecurrence.run(this, x, gains, moved, first, last);
    } else {
      plain(x, gains, moved, first, last);
    }
  }

  /** Two states stay in registers, which is three times as fast as either twin. */
  private void pair(double[] x, double[] gains, double[] moved, int first, int last) {
    int step = last > first ? STRIP : -STRIP;
    double left = x[first * STRIP];
    double right = x[first * STRIP + 1];
    for (int at = first * STRIP + step; at != last * STRIP + step; at += step) {
      double toLeft = left * matrix[0] + right * matrix[STRIP];
      double toRight = left * matrix[1] + right * matrix[STRIP + 1];
      left = toLeft * gains[at];
      right = toRight * gains[at + 1];
      moved[at + 1] = toRight;
      moved[at] = toLeft;
      x[at + 1] = right;
      x[at] = left;
    }
  }

  void plain(double[] x, double[] gains, double[] moved, int first, int last) {
    int step = last > first ? stride : -stride;
    for (int at = first * stride; at != last * stride; at += step) {
      for (int j = 0; j < states; j++) {
        moved[at + step + j] = sum(x, at, index(0, j));
        x[at + step + j] = moved[at + step + j] * gains[at + step + j];
      }
    }
  }

  private double sum(double[] x, int at, int column) {
    double even = 0;
    double odd = 0;
    for (int i = 0; i < states; i += 2) {
      even = Hardware.fma(x[at + i], matrix[column + i * STRIP], even);
      odd =
          Hardware.fma(x[at + Math.min(i + 1, states - 1)], matrix[column + (i + 1) * STRIP], odd);
    }
    return even + odd;
  }
}
