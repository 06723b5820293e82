package dev.earmark.report;

import dev.earmark.corpus.Entry;
import dev.earmark.feature.Input;
import dev.earmark.feature.TimedFrames;
import dev.earmark.label.Confusion;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import dev.earmark.model.Model;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** One recording's row of the table, and the results that opening it shows. */
final class Row {
  final Entry entry;

  /** In seconds, or for a matrix in frames. */
  final double duration;

  /** The tags or the alignment. */
  final List<Segment> segments;

  /** One for each column. */
  final List<Object> cells = new ArrayList<>();

  /** The stretches to listen to, the most pressing first. A label says why. */
  final List<Segment> marks = new ArrayList<>();

  /** Sentences about the whole recording. */
  final List<String> findings = new ArrayList<>();

  /** The reference's words and the answer's, with those that differ. */
  final List<Map<String, Object>> transcripts = new ArrayList<>();

  /** Its share of the confusion matrix. */
  final Confusion confusion = new Confusion();

  /** Why it needs a look, in a word or two, or empty. */
  String flag = "";

  /** Orders the flagged rows: the highest comes first. */
  double urgency;

  /** Segments reach to the end of their input. Without any, the input is read for its length. */
  Row(Entry entry, List<Segment> segments) {
    this.entry = entry;
    this.segments = segments;
    duration =
        segments.stream().mapToDouble(Segment::end).max().orElseGet(() -> length(entry.input()));
    with(entry.name(), duration);
  }

  private static double length(Input input) {
    if (input.isRecording()) {
      return input.recording().describe(Listener.SILENT).seconds();
    }
    try (TimedFrames frames = input.frames(null, Listener.SILENT)) {
      return (double) frames.skipAll();
    }
  }

  /** Adds cells after the name and the duration. */
  Row with(Object... more) {
    Collections.addAll(cells, more);
    return this;
  }

  Row flaggedIf(boolean needed, String why, double howUrgently) {
    if (needed) {
      flag = why;
      urgency = howUrgently;
    }
    return this;
  }

  /** The segments that are neither phones nor a model's background. */
  List<Segment> words(Model model) {
    return SegmentLane.upperTiers(segments).stream()
        .filter(word -> !word.label().equals(model.background()))
        .toList();
  }

  boolean isFlagged() {
    return !flag.isEmpty();
  }

  boolean isRecording() {
    return entry.input().isRecording();
  }

  /** The last cell, by which rows are compared. */
  double measure() {
    return ((Number) cells.get(cells.size() - 1)).doubleValue();
  }
}
