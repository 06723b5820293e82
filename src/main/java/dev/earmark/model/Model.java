package dev.earmark.model;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Input;
import dev.earmark.feature.Timeline;
import dev.earmark.label.Segment;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A fitted model with its front end. Immutable, and safe to share among threads. */
public interface Model extends Serializable {
  /** The labels that its segments can have. */
  List<String> labels();

  /** How it was made. */
  Provenance provenance();

  /** Passes on, in order and in bounded memory, segments that cover the input without gaps. */
  void tag(Input input, Listener listener, Consumer<Segment> sink);

  /**
   * Passes on blocks of a matrix with a row for each frame, which starts with the posterior of each
   * state or label. Returns the times of the frames.
   */
  Timeline trace(Input input, Listener listener, Consumer<Frames> sink);

  /** The segments of an input. */
  default List<Segment> tag(Input input, Listener listener) {
    List<Segment> segments = new ArrayList<>();
    tag(input, listener, segments::add);
    return segments;
  }

  /** The segments of a recording, in seconds. */
  default List<Segment> tag(Recording recording) {
    return tag(Input.of(recording), Listener.SILENT);
  }

  /** The segments of a matrix {@code [frame][dimension]}, in frames. */
  default List<Segment> tag(double[][] frames) {
    return tag(Input.of(Frames.ofRows(frames)), Listener.SILENT);
  }
}
