package dev.earmark.report;

import dev.earmark.internal.io.Json;
import dev.earmark.label.Segment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * One lane of segments, which arrive in order. Once there are too many, it keeps only those that
 * cover a point of an even grid, and lets each stand for the ones dropped before it.
 */
final class Track implements Consumer<Segment> {
  private final String name;
  private final List<String> states;
  private final int mostSegments;
  private final double duration;
  private List<Segment> segments = new ArrayList<>();
  private double gridStep;

  /** With {@code states}, the lane has a row for each of them. Without, it shows labelled boxes. */
  Track(String name, List<String> states, double duration, int mostSegments) {
    this.name = name;
    this.states = states;
    this.duration = duration;
    this.mostSegments = mostSegments;
  }

  @Override
  public void accept(Segment segment) {
    if (isThinned()) {
      sample(segment);
      return;
    }
    segments.add(segment);
    if (segments.size() > mostSegments) {
      List<Segment> all = segments;
      segments = new ArrayList<>();
      gridStep = duration / mostSegments;
      all.forEach(this::sample);
    }
  }

  boolean isThinned() {
    return gridStep > 0;
  }

  List<Segment> segments() {
    return segments;
  }

  Map<String, Object> data() {
    Map<String, Integer> labels = new LinkedHashMap<>();
    states.forEach(state -> labels.put(state, labels.size()));
    List<List<Number>> rows = new ArrayList<>();
    for (Segment segment : segments) {
      labels.putIfAbsent(segment.label(), labels.size());
      List<Number> row = new ArrayList<>();
      row.add(Math.rint(segment.start() * 1e4) / 1e4);
      row.add(Math.rint(segment.end() * 1e4) / 1e4);
      row.add(labels.get(segment.label()));
      if (!Double.isNaN(segment.confidence())) {
        row.add(Math.rint(segment.confidence() * 1e3) / 1e3);
      }
      rows.add(row);
    }
    return Json.object(
        "name", name, "rows", states.size(), "labels", labels.keySet(), "segments", rows);
  }

  private void sample(Segment segment) {
    if (Math.ceil(segment.start() / gridStep) * gridStep >= segment.end()) {
      return;
    }
    int last = segments.size() - 1;
    if (last >= 0 && segments.get(last).label().equals(segment.label())) {
      segments.set(last, segment.withTimes(segments.get(last).start(), segment.end()));
    } else {
      segments.add(segment.withTimes(last < 0 ? 0 : segments.get(last).end(), segment.end()));
    }
  }
}
