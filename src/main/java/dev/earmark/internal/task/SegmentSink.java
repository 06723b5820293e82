package dev.earmark.internal.task;

import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import java.io.Flushable;
import java.io.IOException;
import java.util.List;

/**
 * Where segments go. It takes {@link #begin}, the segments and {@link #end} for each recording, and
 * {@link #finish} once. Any thread may call {@link #finish} at any moment.
 */
public interface SegmentSink extends Flushable {
  void begin(RecordingInfo recording) throws IOException;

  void write(Segment segment) throws IOException;

  default void end(double duration) throws IOException {}

  void finish() throws IOException;

  /** Writes all of a recording that lasts so long. */
  default void write(RecordingInfo recording, List<Segment> segments, double duration)
      throws IOException {
    begin(recording);
    for (Segment segment : segments) {
      write(segment);
    }
    end(duration);
  }
}
