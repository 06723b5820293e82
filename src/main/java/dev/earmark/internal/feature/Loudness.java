package dev.earmark.internal.feature;

/**
 * The level against which each moment of a recording is measured. Time is cut into cells, and a
 * window is a run of cells that lasts a few seconds. A cell is measured against the window centred
 * on it, so a recording shorter than a window has one level throughout.
 *
 * <p>A bang, or a much louder speaker, would make the words beside it look faint. So if another
 * window that holds the cell is far quieter, and has sounds of its own, that one is used. Digital
 * silence counts nowhere.
 */
final class Loudness {
  static final double CELL_SECONDS = 0.1;

  /** A window is far quieter than another if its peak is 12 dB lower. */
  private static final double FAR = 16;

  /** A window has sounds of its own if its peak is 10 dB over its floor, and not near an end. */
  private static final double STRUCTURED = 10;

  private static final double END_SECONDS = 0.3;

  /**
   * A window's peak counts as at least 15 dB over its floor. Otherwise the noise of a long pause
   * would look as loud as speech.
   */
  private static final double LEAST_LOG_RANGE = 1.5 * Math.log(10);

  private final SampleMoments[] cells;
  private final int window;

  /** The share of a whole window that the cells fill. */
  private final double fullness;

  /** For each cell, the first cell of its window. */
  private final int[] chosen;

  Loudness(SampleMoments[] cells, double cellSeconds, double spanSeconds) {
    int whole = windowCells(cellSeconds, spanSeconds);
    this.cells = cells;
    window = Math.min(cells.length, whole);
    fullness = (double) window / whole;
    chosen = new int[cells.length];
    if (cells.length > window) {
      choose((int) Math.round(END_SECONDS / cellSeconds));
    }
  }

  static int windowCells(double cellSeconds, double spanSeconds) {
    return (int) Math.ceil(spanSeconds / cellSeconds);
  }

  /** The largest power of two up to a length, so that whole cells fill a block of samples. */
  static int cellLength(double most) {
    return Integer.highestOneBit((int) Math.max(1, most));
  }

  private void choose(int endCells) {
    double[] powers = new double[cells.length];
    for (int cell = 0; cell < powers.length; cell++) {
      powers[cell] = cells[cell].isConstant() ? 0 : cells[cell].variance();
    }
    double[] peaks = new double[cells.length - window + 1];
    double[] rivals = new double[peaks.length];
    for (int first = 0; first < peaks.length; first++) {
      int top = highest(powers, first, first + window);
      peaks[first] = powers[top];
      boolean own =
          peaks[first] > STRUCTURED * powers[lowest(powers, first, first + window)]
              && top >= first + endCells
              && top < first + window - endCells;
      rivals[first] = own ? FAR * peaks[first] : Double.POSITIVE_INFINITY;
    }
    for (int cell = 0; cell < cells.length; cell++) {
      int from = inside(cell + 2 - window);
      int rival = lowest(rivals, from, inside(cell - 1) + 1);
      chosen[cell] =
          from <= inside(cell - 1) && rivals[rival] < peaks[centred(cell)] ? rival : centred(cell);
    }
  }

  private static int highest(double[] values, int from, int to) {
    int best = from;
    for (int i = from + 1; i < to; i++) {
      best = values[i] > values[best] ? i : best;
    }
    return best;
  }

  private static int lowest(double[] values, int from, int to) {
    int best = from;
    for (int i = from + 1; i < to; i++) {
      best = values[i] < values[best] ? i : best;
    }
    return best;
  }

  /** The moments of the samples in a cell's window. */
  SampleMoments around(int cell) {
    return SampleMoments.sum(cells, chosen[cell], chosen[cell] + window).withoutSilence();
  }

  /**
   * The peak of a cell's window, from the peaks of all the cells. These are natural logarithms of
   * power, and infinite for digital silence.
   */
  double peakAround(int cell, double[] peaks) {
    double most = Double.NEGATIVE_INFINITY;
    double least = Double.POSITIVE_INFINITY;
    for (int near = chosen[cell]; near < chosen[cell] + window; near++) {
      if (Double.isFinite(peaks[near])) {
        most = Math.max(most, peaks[near]);
        least = Math.min(least, peaks[near]);
      }
    }
    // A short clip may well be all word, so its range says nothing.
    return Math.max(most, least + LEAST_LOG_RANGE * Math.max(0, 2 * fullness - 1));
  }

  /** The first cell of the window centred on a cell, or of the nearest whole one. */
  int centred(int cell) {
    return inside(cell - window / 2);
  }

  int window() {
    return window;
  }

  private int inside(int first) {
    return Math.max(0, Math.min(cells.length - window, first));
  }
}
