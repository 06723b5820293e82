package dev.earmark.internal.screen;

import java.util.ArrayList;
import java.util.List;

/**
 * A run of digital silence. It is a dropout if it cuts into sound at both ends; a pause that was
 * edited or synthesised fades out or in.
 *
 * @param start the position of its first sample in the recording
 * @param before the level of the sound just before it, relative to its block's; NaN if the run
 *     reaches back to the start of the block
 * @param after the same for the sound after it
 */
record Gap(long start, long end, double before, double after) {
  /** Dither leaves this much of a silence. */
  private static final double DITHER = 1.5 / 32768;

  /** In a very quiet recording, silence also lies this far below the level. */
  private static final double FAINT = 0.003;

  private static final double SHORTEST_SECONDS = 0.002;
  private static final double EDGE_SECONDS = 0.005;
  private static final int FEWEST_SAMPLES = 16;

  /** The level at the louder edge of a dropout, and at the other, against that of the block. */
  private static final double LOUD_EDGE = 0.3;

  private static final double FAINT_EDGE = 0.05;

  /**
   * The gaps of a block. The first starts with it and the last ends with it, even if they are
   * empty, so that they join those of its neighbours.
   *
   * @param rms the level of the block
   */
  static List<Gap> find(float[] samples, int count, long position, int rateHz, double rms) {
    int shortest = Math.max(FEWEST_SAMPLES, (int) (SHORTEST_SECONDS * rateHz));
    int edge = Math.max(FEWEST_SAMPLES, (int) (EDGE_SECONDS * rateHz));
    float quiet = (float) Math.min(DITHER, FAINT * rms);
    List<Gap> gaps = new ArrayList<>();
    int at = 0;
    while (true) {
      int from = at - quietRun(samples, at - 1, -1, -1, quiet);
      int to = at + quietRun(samples, at, count, 1, quiet);
      if (to - from >= shortest || from == 0 || to == count) {
        double before = level(samples, Math.max(0, from - edge), from, quiet) / rms;
        double after = level(samples, to, Math.min(count, to + edge), quiet) / rms;
        gaps.add(new Gap(position + from, position + to, before, after));
      }
      if (to == count) {
        return gaps;
      }
      at = Math.min(count, nextQuiet(samples, to + shortest, count, shortest, quiet));
    }
  }

  private static int nextQuiet(float[] samples, int from, int to, int stride, float quiet) {
    int at = from;
    while (at < to && Math.abs(samples[at]) > quiet) {
      at += stride;
    }
    return at;
  }

  /** The number of quiet samples from one position towards another, in a direction. */
  private static int quietRun(float[] samples, int from, int to, int direction, float quiet) {
    int at = from;
    while (at != to && Math.abs(samples[at]) <= quiet) {
      at += direction;
    }
    return Math.abs(at - from);
  }

  /** The root mean square; 0 for sound that is a few steps of its encoding high; NaN for none. */
  private static double level(float[] samples, int from, int to, float quiet) {
    double squares = 0;
    float step = Float.MAX_VALUE;
    for (int i = from; i < to; i++) {
      float size = Math.abs(samples[i]);
      squares += size * size;
      step = size > quiet && size < step ? size : step;
    }
    double rms = Math.sqrt(squares / (to - from));
    return to - from >= FEWEST_SAMPLES && rms < 3.0 * step ? 0 : rms;
  }

  /** Whether the next gap is the rest of this one, in the next block. */
  boolean runsInto(Gap next) {
    return Double.isNaN(after) && end == next.start;
  }

  Gap through(Gap next) {
    return new Gap(start, next.end, before, next.after);
  }

  boolean isDropout(int rateHz) {
    return Math.max(before, after) >= LOUD_EDGE
        && Math.min(before, after) >= FAINT_EDGE
        && end - start >= SHORTEST_SECONDS * rateHz;
  }
}
