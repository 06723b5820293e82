package dev.earmark.feature;

import dev.earmark.audio.Recording;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import java.io.Serializable;

/** Turns recordings into frames. Every model that reads sound holds one, and is saved with it. */
public interface FeatureExtractor extends Serializable {
  /** The rate, the window and the hop. */
  Framing framing();

  /** The number of values in a frame. */
  int dimensions();

  /** Starts to read the frames of a recording of any length, in bounded memory. */
  TimedFrames frames(Recording recording, Listener listener);

  /** Whether both make the same frames of every recording, so that their scores compare. */
  default boolean agreesWith(FeatureExtractor other) {
    return equals(other);
  }

  /** All the frames of a recording. */
  default Frames read(Recording recording) {
    try (TimedFrames frames = frames(recording, Listener.SILENT)) {
      return frames.readAll();
    }
  }
}
