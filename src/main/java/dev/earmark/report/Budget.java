package dev.earmark.report;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Shares the page's size among the recordings that it draws. Short recordings get all that they
 * need, and long ones split the rest evenly. The shares come to about 16 MB as text.
 *
 * @param soundRateHz the highest rate of the sound
 * @param compactSound whether the sound is mu-law, at one byte a sample, and not 16-bit PCM
 * @param soundSeconds the most sound of one recording
 * @param columns the most columns in one recording's lanes
 * @param fewestColumns what even a short recording may use, if its frames are single samples
 * @param segments the most segments in all the lanes of one recording
 */
record Budget(
    int soundRateHz,
    boolean compactSound,
    double soundSeconds,
    int columns,
    int fewestColumns,
    int segments) {
  static final int PAGE_BYTES = 19_500_000;
  static final int TABLE_BYTES = 2_000_000;
  static final int TABLE_ROWS = 5000;
  static final int FAILURES = 1000;
  static final int MODEL_NUMBERS = 120_000;
  static final int GRID_LABELS = 100;

  /** For a recording that is listed but not drawn. */
  static final int LISTED_SEGMENTS = 5000;

  private static final int FEWEST_DRAWN = 10;
  private static final int MOST_DRAWN = 300;
  private static final int SOUND_BYTES = 7_200_000;
  private static final int COLUMNS = 48_000;
  private static final int SEGMENTS = 150_000;
  private static final int FRAMES_A_SECOND = 100;
  private static final int LOW_RATE_HZ = 8000;
  private static final int HIGH_RATE_HZ = 16_000;

  /**
   * How many of the rows, from the first on, get pictures and sound. That is all of them if their
   * sound fits. Otherwise the flagged ones may fill the page, and a sample of the others half of
   * it, which also bounds the time that drawing takes.
   */
  static int drawable(List<Row> ranked) {
    double room = frames((double) SOUND_BYTES / LOW_RATE_HZ, true);
    double[] needs =
        ranked.stream()
            .limit(MOST_DRAWN)
            .mapToDouble(row -> frames(row.duration, row.isRecording()))
            .toArray();
    boolean allFit = Arrays.stream(needs).sum() <= room;
    double used = 0;
    for (int count = 0; count < needs.length; count++) {
      used += needs[count];
      if (count >= FEWEST_DRAWN
          && used > (allFit || ranked.get(count).isFlagged() ? room : room / 2)) {
        return count;
      }
    }
    return needs.length;
  }

  /** For the durations of the recordings, in seconds, and of the matrices, in frames. */
  static Budget of(double[] seconds, double[] matrixFrames) {
    double total = Arrays.stream(seconds).sum();
    int rateHz = total * HIGH_RATE_HZ <= SOUND_BYTES ? HIGH_RATE_HZ : LOW_RATE_HZ;
    int fewest = Math.min(4000, COLUMNS / 2 / Math.max(1, seconds.length + matrixFrames.length));
    double[] frames =
        DoubleStream.concat(
                Arrays.stream(seconds).map(length -> frames(length, true)),
                Arrays.stream(matrixFrames))
            .map(count -> Math.max(count, fewest))
            .toArray();
    return new Budget(
        rateHz,
        total * 2 * HIGH_RATE_HZ > SOUND_BYTES,
        largestShare(seconds, (double) SOUND_BYTES / rateHz),
        (int) largestShare(frames, COLUMNS),
        fewest,
        (int) largestShare(frames, SEGMENTS));
  }

  /** The columns for a recording of this length. */
  int columnsFor(double duration, boolean inSeconds) {
    return (int) Math.min(columns, Math.max(fewestColumns, frames(duration, inSeconds) + 2));
  }

  private static double frames(double duration, boolean inSeconds) {
    return inSeconds ? duration * FRAMES_A_SECOND : duration;
  }

  /** The cap at which the needs, each cut to it, add up to the supply. */
  static double largestShare(double[] needs, double supply) {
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
