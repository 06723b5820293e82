package dev.earmark.model;

import dev.earmark.feature.Timeline;
import dev.earmark.internal.chain.Span;
import dev.earmark.label.Segment;
import java.util.List;

/** From runs of frames to segments in time. */
final class Spans {
  private Spans() {}

  /** The span's label is an index into {@code names}. */
  static Segment segment(Span span, List<String> names, Timeline timeline) {
    return new Segment(
        timeline.start(span.start()),
        timeline.start(span.end()),
        names.get(span.label()),
        span.confidence());
  }
}
