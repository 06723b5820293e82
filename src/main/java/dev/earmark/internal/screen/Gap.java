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
  private static final float QUIET = 1.5f / 32768;

  private static final double SHORTEST_SECONDS = 0.002;
  private static final double EDGE_SECONDS = 0.005;

  /**
   * The gaps that start among the first {@code owned} of {@code count} samples, cut at their end.
   *
   * @param rms the level of the block
   */
  static List<Gap> find(
      float[] samples, int owned, int count, long position, int rateHz, double rms) {
    int shortest = Math.max(16, (int) (SHORTEST_SECONDS * rateHz));
    int edge = Math.max(16, (int) (EDGE_SECONDS * rateHz));
    List<Gap> gaps = new ArrayList<>();
    int at = nextQuiet(samples, 0, owned, shortest);
    while (at < owned) {
      int from = at - quietRun(samples, at - 1, -1, -1);
      at += quietRun(samples, at, owned, 1);
      boolean open = at == owned && (at == count || Math.abs(samples[at]) <= QUIET);
      if (at - from >= shortest || open) {
        double before =
            from == 0 ? Double.NaN : level(samples, Math.max(0, from - edge), from) / rms;
        double after = open ? Double.NaN : level(samples, at, Math.min(count, at + edge)) / rms;
        gaps.add(new Gap(position + from, position + at, before, after));
      }
      at = nextQuiet(samples, at + shortest - 1, owned, shortest);
    }
    return gaps;
  }

  private static int nextQuiet(float[] samples, int from, int to, int stride) {
    int at = from;
    while (at < to && Math.abs(samples[at]) > QUIET) {
      at += stride;
    }
    return at;
  }

  /** The number of quiet samples from one position towards another, in a direction. */
  private static int quietRun(float[] samples, int from, int to, int direction) {
    int at = from;
    while (at != to && Math.abs(samples[at]) <= QUIET) {
      at += direction;
    }
    return Math.abs(at - from);
  }

  /** The root mean square, or 0 for sound that is only a few steps of its encoding high. */
  private static double level(float[] samples, int from, int to) {
    double squares = 0;
    float step = Float.MAX_VALUE;
    for (int i = from; i < to; i++) {
      float size = Math.abs(samples[i]);
      squares += size * size;
      step = size > QUIET && size < step ? size : step;
    }
    double rms = Math.sqrt(squares / (to - from));
    return rms < 3 * step ? 0 : rms;
  }

  /** Whether the next gap is the rest of this one, in the next block. */
  boolean runsInto(Gap next) {
    return Double.isNaN(after) && Double.isNaN(next.before) && end == next.start;
  }

  Gap through(Gap next) {
    return new Gap(start, next.end, before, next.after);
  }

  boolean isDropout(int rateHz) {
    return Math.max(before, after) >= 0.3
        && Math.min(before, after) >= 0.05
        && end - start >= SHORTEST_SECONDS * rateHz;
  }
}
