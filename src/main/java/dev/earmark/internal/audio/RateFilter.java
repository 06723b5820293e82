package dev.earmark.internal.audio;

import static dev.earmark.internal.kernel.Polyphase.PERIODS;
import static dev.earmark.internal.kernel.Polyphase.TAPS;
import static dev.earmark.internal.kernel.Polyphase.WIDTH;

import dev.earmark.internal.kernel.Polyphase;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A Kaiser-windowed sinc that converts between two rates in a simple ratio. It keeps no state, so
 * any stretch of the output can be made from the input around it.
 */
public final class RateFilter {
  /** The middle and the width of the transition, as shares of the lower rate's Nyquist limit. */
  private static final double CUTOFF = 0.955;

  private static final double TRANSITION = 0.14;
  private static final double STOP_DB = 90;
  private static final int MOST_TAPS = 1 << 20;

  /** The periods made at once, so that their input stays in the cache. */
  private static final int TILE = 256;

  private static final int KEPT = 8;
  private static final Map<Long, RateFilter> MADE = new ConcurrentHashMap<>();

  /** The phases repeat after this many outputs, which take {@link #inputs} samples. */
  private final int outputs;

  private final int inputs;

  /** An output depends on the samples this far to each side. */
  private final int reach;

  /** A table for each run of {@code WIDTH} outputs in a period. */
  private final float[][] tables;

  private RateFilter(int fromHz, int toHz) {
    outputs = period(fromHz, toHz);
    inputs = (int) ((long) outputs * fromHz / toHz);
    reach = reach(fromHz, toHz);
    double band = CUTOFF * Math.min(1, (double) toHz / fromHz);
    tables = new float[outputs / WIDTH][];
    for (int run = 0; run < tables.length; run++) {
      long first = firstInput((long) run * WIDTH);
      int span = (int) (endInput((run + 1L) * WIDTH) - first);
      tables[run] = new float[span / TAPS * TAPS * WIDTH];
      for (int n = 0; n < WIDTH; n++) {
        fill(tables[run], n, (double) (run * WIDTH + n) * inputs / outputs - first, band);
      }
    }
  }

  /** Whether the ratio is simple enough for tables of a modest size. */
  public static boolean converts(int fromHz, int toHz) {
    return 2L * reach(fromHz, toHz) * period(fromHz, toHz) <= MOST_TAPS;
  }

  static RateFilter between(int fromHz, int toHz) {
    if (MADE.size() > KEPT) {
      MADE.clear();
    }
    return MADE.computeIfAbsent((long) fromHz << 32 | toHz, key -> new RateFilter(fromHz, toHz));
  }

  private static int period(int fromHz, int toHz) {
    int phases = toHz / greatestDivisor(fromHz, toHz);
    return phases * (WIDTH / greatestDivisor(phases, WIDTH));
  }

  private static int greatestDivisor(int a, int b) {
    return b == 0 ? a : greatestDivisor(b, a % b);
  }

  /** Half of Kaiser's estimate of the length. */
  private static int reach(int fromHz, int toHz) {
    double radians = Math.PI * TRANSITION * Math.min(1, (double) toHz / fromHz);
    return (int) Math.ceil((STOP_DB - 8) / (2.285 * radians) / 2);
  }

  /** Sets the taps of one output, which lies at {@code centre}, so that a constant passes as is. */
  private void fill(float[] table, int n, double centre, double band) {
    double[] taps = new double[table.length / WIDTH];
    double sum = 0;
    for (int k = 0; k < taps.length; k++) {
      double distance = k - centre;
      double inside = 1 - distance * distance / ((double) reach * reach);
      if (inside > 0) {
        double angle = Math.PI * band * distance;
        taps[k] = kaiser(inside) * (angle == 0 ? 1 : StrictMath.sin(angle) / angle);
        sum += taps[k];
      }
    }
    for (int k = 0; k < taps.length; k++) {
      table[k * WIDTH + n] = (float) (taps[k] / sum);
    }
  }

  /** The Bessel function I0 of beta times the root of the argument. */
  private static double kaiser(double inside) {
    double beta = 0.1102 * (STOP_DB - 8.7);
    double quarter = beta * beta * inside / 4;
    double sum = 1;
    double term = 1;
    for (int k = 1; term > 1e-9 * sum; k++) {
      term *= quarter / (k * k);
      sum += term;
    }
    return sum;
  }

  /** The first sample that an output needs. It is negative near the start. */
  long firstInput(long output) {
    return output * inputs / outputs - reach + 1;
  }

  /**
   * The end of the samples that the outputs before {@code endOutput} need, with room to round a
   * table up.
   */
  long endInput(long endOutput) {
    return (endOutput - 1) * inputs / outputs + reach + TAPS;
  }

  /** Work starts at a whole period: this is its first output. */
  long alignedStart(long output) {
    return output - output % outputs;
  }

  /** The number of outputs that work on at least so many makes. */
  int alignedCount(long count) {
    int unit = PERIODS * outputs;
    return (int) ((count + unit - 1) / unit * unit);
  }

  /** Makes an aligned count of outputs, from input that begins at the first sample they need. */
  void apply(float[] in, float[] out, int count) {
    int periods = count / outputs;
    for (int period = 0; period < periods; period += TILE) {
      int tile = Math.min(TILE, periods - period);
      for (int run = 0; run < tables.length; run++) {
        int from = period * inputs + (int) (firstInput((long) run * WIDTH) - firstInput(0));
        int to = period * outputs + run * WIDTH;
        Polyphase.filter(tables[run], in, from, inputs, out, to, outputs, tile);
      }
    }
  }
}
