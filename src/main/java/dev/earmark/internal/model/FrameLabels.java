package dev.earmark.internal.model;

import dev.earmark.feature.Timeline;
import dev.earmark.internal.crf.Targets;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.util.Iterator;
import java.util.List;

/** Walks an annotation frame by frame. A frame has the label at its centre. */
public final class FrameLabels {
  /** Stands for the end of a recording that is still being read. */
  private static final double ENDLESS = 1e12;

  private final List<String> labels;
  private final Timeline timeline;
  private final Iterator<Segment> spans;
  private long end;
  private short label;

  /** The timeline's end need not be known. */
  public FrameLabels(Annotation annotation, List<String> labels, Timeline timeline) {
    this.labels = labels;
    this.timeline = timeline;
    spans = annotation.cover(ENDLESS, Listener.SILENT).iterator();
  }

  /** A frame's {@link Targets target}. Frames must be asked for in order. */
  public short at(long frame) {
    short previous = label;
    boolean starts = frame >= end && frame > 0;
    while (frame >= end) {
      Segment span = spans.next();
      end = timeline.frameAt(span.end());
      label = span.isUnknown() ? Targets.UNKNOWN : (short) labels.indexOf(span.label());
      if (frame < end && label < 0 && !span.isUnknown()) {
        throw InputException.of(
            "the model has no label '%s'; %s, or rename it with `map-label`",
            span.label(), Suggestions.remedy(span.label(), labels));
      }
    }
    return starts && label == previous && label != Targets.UNKNOWN
        ? Targets.touching(label)
        : label;
  }
}
