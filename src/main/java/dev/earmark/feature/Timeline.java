package dev.earmark.feature;

import java.io.Serializable;

/**
 * Converts between frames and time: seconds for a recording, frames for a matrix. A frame owns the
 * hop around its centre. The first also owns the time back to 0, and the last the time to the end.
 * Times come from sample positions, so they do not drift.
 *
 * @param frames the number of frames, or {@link Long#MAX_VALUE} while the end is not known
 * @param duration the time at which the input ends, or infinity while that is not known
 */
public record Timeline(Framing framing, long frames, double duration) implements Serializable {
  private static final Framing ROWS = new Framing(1, 1, 1);

  /** The timeline of a recording that is still being read. */
  public static Timeline endless(Framing framing) {
    return new Timeline(framing, Long.MAX_VALUE, Double.POSITIVE_INFINITY);
  }

  /** The timeline of a matrix that is still being read. */
  public static Timeline ofMatrix() {
    return endless(ROWS);
  }

  /** The timeline of a matrix. */
  public static Timeline ofMatrix(long frames) {
    return new Timeline(ROWS, frames, (double) frames);
  }

  /** Whether times are seconds, and not the frames of a matrix. */
  public boolean inSeconds() {
    return framing.rateHz() != ROWS.rateHz();
  }

  /** The time at which a frame starts, and the one before it ends. */
  public double start(long frame) {
    if (frame <= 0 || frame >= frames) {
      return frame <= 0 ? 0 : duration;
    }
    return Math.min(duration, (frame * framing.hopSamples() + leadSamples()) / framing.rateHz());
  }

  /** The time of the middle of a frame's window. */
  public double centre(long frame) {
    return (frame * framing.hopSamples() + framing.windowSamples() / 2.0) / framing.rateHz();
  }

  /**
   * The number of frames whose centre lies before a time. A segment thus holds the frames from that
   * of its start up to that of its end.
   */
  public long frameAt(double time) {
    double hops = (time * framing.rateHz() - framing.windowSamples() / 2.0) / framing.hopSamples();
    return Math.max(0, Math.min(frames, (long) Math.ceil(hops - 1e-6)));
  }

  private double leadSamples() {
    return (framing.windowSamples() - framing.hopSamples()) / 2.0;
  }
}
