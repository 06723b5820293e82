package dev.earmark.label;

import java.io.Flushable;
import java.io.IOException;
import java.util.List;

/**
 * Writes segments: {@link #begin} for each recording, {@link #write} for each of its segments,
 * {@link #end} if its duration is known, and {@link #finish} once.
 *
 * <p>Segments without a tier must come in order, and are written at once where the format allows.
 * Those with a tier may come in any order, and wait for the end of their recording.
 */
public interface LabelWriter extends Flushable {
  /** Starts a recording whose id is its base name, or its path if that is taken. */
  default void begin(String name) throws IOException {
    begin(RecordingInfo.of(name));
  }

  /** Starts a recording, and ends the one before. */
  void begin(RecordingInfo recording) throws IOException;

  /** Writes a segment of the current recording. */
  void write(Segment segment) throws IOException;

  /** Writes all of a recording that lasts so long. */
  default void write(RecordingInfo recording, List<Segment> segments, double duration)
      throws IOException {
    begin(recording);
    for (Segment segment : segments) {
      write(segment);
    }
    end(duration);
  }

  /** Ends the current recording, which lasts this long or up to its last segment's end. */
  void end(double duration) throws IOException;

  /**
   * Ends the file, and flushes the writer without closing it. Any thread may call this at any
   * moment: the file is valid, and later calls do nothing.
   */
  void finish() throws IOException;
}
