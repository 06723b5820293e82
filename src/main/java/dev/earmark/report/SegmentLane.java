package dev.earmark.report;

import dev.earmark.internal.io.Json;
import dev.earmark.label.Segment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/**
 * One lane of segments, which arrive by their start. It keeps every one, or if there are too many,
 * becomes a summary: the commonest label in each cell of an even grid.
 */
final class SegmentLane implements Consumer<Segment> {
  /** How the page draws a lane. */
  enum Style {
    /** Boxes in the colours of their labels. */
    TAGS,
    /** Boxes in one colour, for labels as many as words or phones. */
    TIER,
    /** A row for each label, in which a state path steps up and down. */
    PATH,
    /** The stretches that the keys for marks go to. They may overlap. */
    MARKS
  }

  /** Times go to the page as whole numbers of this share of a second or a frame. */
  private static final int TICKS = 100_000;

  private final String name;
  private final Style style;
  private final List<String> labels;
  private final double duration;
  private final Map<String, Double> timeInCell = new LinkedHashMap<>();
  private List<Segment> segments = new ArrayList<>();
  private int mostSegments;

  /** The length of a cell, or 0 while the lane is exact. */
  private double cellLength;

  private long cell;

  /** The labels are those that must have a number, in order, whether they occur or not. */
  SegmentLane(String name, Style style, List<String> labels, double duration, int mostSegments) {
    this.name = name;
    this.style = style;
    this.labels = labels;
    this.duration = duration;
    this.mostSegments = mostSegments;
  }

  /** The labelled segments, without the phones inside words. */
  static List<Segment> upperTiers(List<Segment> segments) {
    return segments.stream()
        .filter(segment -> !segment.label().isEmpty() && !segment.tier().endsWith(Segment.PHONES))
        .toList();
  }

  @Override
  public void accept(Segment segment) {
    if (cellLength > 0) {
      count(segment);
    } else {
      segments.add(segment);
      limit(mostSegments);
    }
  }

  /** Becomes a summary, or a coarser one, if it holds more segments than this. */
  void limit(int most) {
    if (segments.size() > most) {
      List<Segment> all = segments();
      segments = new ArrayList<>();
      mostSegments = most;
      cellLength = duration / most;
      cell = 0;
      all.forEach(this::count);
    }
  }

  private void count(Segment segment) {
    for (long at = Math.max(cell, (long) (segment.start() / cellLength));
        at * cellLength < segment.end();
        at++) {
      if (at > cell) {
        closeCell();
        cell = at;
      }
      double shared =
          Math.min(segment.end(), (at + 1) * cellLength)
              - Math.max(segment.start(), at * cellLength);
      timeInCell.merge(segment.label(), shared, Double::sum);
    }
  }

  private void closeCell() {
    if (timeInCell.isEmpty()) {
      return;
    }
    String commonest =
        Collections.max(timeInCell.entrySet(), Map.Entry.comparingByValue()).getKey();
    timeInCell.clear();
    double start = cell * cellLength;
    Segment last = segments.isEmpty() ? null : segments.get(segments.size() - 1);
    if (last != null && last.end() == start && last.label().equals(commonest)) {
      start = segments.remove(segments.size() - 1).start();
    }
    segments.add(new Segment(start, (cell + 1) * cellLength, commonest));
  }

  /** Call it after the last segment. */
  List<Segment> segments() {
    closeCell();
    return segments;
  }

  /**
   * Each segment is four numbers: its distance from the end of the one before, its length, its
   * label, and its confidence in thousandths or -1.
   */
  Map<String, Object> data() {
    Map<String, Integer> numbers = new LinkedHashMap<>();
    labels.forEach(label -> numbers.put(label, numbers.size()));
    List<Long> packed = new ArrayList<>();
    long end = 0;
    for (Segment segment : segments()) {
      long start = Math.round(segment.start() * TICKS);
      packed.add(start - end);
      end = Math.round(segment.end() * TICKS);
      packed.add(end - start);
      packed.add((long) numbers.computeIfAbsent(segment.label(), label -> numbers.size()));
      packed.add(Double.isNaN(segment.confidence()) ? -1 : (long) (1000 * segment.confidence()));
    }
    boolean respelt =
        style == Style.TIER
            && segments.stream().anyMatch(word -> !word.text().equals(word.label()));
    return Json.object("name", name)
        .and("style", style.name().toLowerCase(Locale.ROOT))
        .and("labels", numbers.keySet())
        .and("ticks", TICKS)
        .and("segments", packed)
        .and("texts", respelt ? segments.stream().map(Segment::text).toList() : null)
        .and("cell", cellLength > 0 ? cellLength : null);
  }
}
