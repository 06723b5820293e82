package dev.earmark.feature;

import dev.earmark.math.FrameStream;

/** A stream of frames that knows their times. It has at least one frame, or it throws. */
public interface TimedFrames extends FrameStream {
  /**
   * The times of the frames. Its end is known once {@link #next} has returned null. Until then it
   * may be endless, and is right for the start of every frame so far.
   */
  Timeline timeline();
}
