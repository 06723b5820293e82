package dev.earmark.report;

import java.util.Arrays;

/**
 * Shares the page's size among the recordings that it draws. The shares below come to about 18 MB
 * as text. Short recordings get all that they need, and long ones split the rest evenly.
 *
 * @param soundRateHz the highest rate of the sound
 * @param compactSound whether the sound is mu-law, at one byte a sample, and not 16-bit PCM
 * @param soundSeconds the most sound of one recording
 * @param columns the most columns in one recording's lanes
 * @param fewestColumns what even a short recording may use, if its frames are single samples
 */
record Budget(
    int soundRateHz, boolean compactSound, double soundSeconds, int columns, int fewestColumns) {
  static final int DRAWN_RECORDINGS = 300;
  static final int TABLE_ROWS = 5000;
  static final int MODEL_NUMBERS = 120_000;
  static final int GRID_LABELS = 100;

  private static final int SOUND_BYTES = 7_500_000;
  private static final int COLUMNS = 48_000;
  private static final int FRAMES_A_SECOND = 100;

  /** For the durations of the recordings, in seconds, and of the matrices, in frames. */
  static Budget of(double[] seconds, double[] matrixFrames) {
    double total = Arrays.stream(seconds).sum();
    int rateHz = total * 16_000 <= SOUND_BYTES ? 16_000 : 8000;
    double[] frames = Arrays.copyOf(matrixFrames, matrixFrames.length + seconds.length);
    for (int i = 0; i < seconds.length; i++) {
      frames[matrixFrames.length + i] = frames(seconds[i], true);
    }
    int fewest = Math.min(4000, COLUMNS / 2 / Math.max(1, frames.length));
    Arrays.setAll(frames, i -> Math.max(frames[i], fewest));
    return new Budget(
        rateHz,
        total * 2 * 16_000 > SOUND_BYTES,
        largestShare(seconds, (double) SOUND_BYTES / rateHz),
        (int) largestShare(frames, COLUMNS),
        fewest);
  }

  /** The columns for a recording of this length. */
  int columnsFor(double duration, boolean inSeconds) {
    return (int) Math.min(columns, Math.max(fewestColumns, frames(duration, inSeconds) + 2));
  }

  static double frames(double duration, boolean inSeconds) {
    return inSeconds ? duration * FRAMES_A_SECOND : duration;
  }

  /** The cap at which the needs, each cut to it, add up to the supply. */
  private static double largestShare(double[] needs, double supply) {
    double[] sorted = needs.clone();
    Arrays.sort(sorted);
    double left = supply;
    for (int i = 0; i < sorted.length; i++) {
      if (sorted[i] * (sorted.length - i) > left) {
        return left / (sorted.length - i);
      }
      left -= sorted[i];
    }
    return supply;
  }
}
