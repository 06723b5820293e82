package dev.earmark.task;

import dev.earmark.corpus.Entry;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A way to find an entry's segments: by tagging it, or by aligning its transcript. */
@FunctionalInterface
public interface Segmenter extends Serializable {

  /** Passes the segments on in order. They cover the entry without gaps. */
  void segments(Entry entry, Listener listener, Consumer<Segment> sink);

  /** The segments as a list. */
  default List<Segment> all(Entry entry, Listener listener) {
    List<Segment> segments = new ArrayList<>();
    segments(entry, listener, segments::add);
    return segments;
  }
}
