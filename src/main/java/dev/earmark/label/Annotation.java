package dev.earmark.label;

import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The labels of one recording. They may overlap and leave gaps; {@link #cover} resolves both.
 *
 * @param name what messages call it
 * @param segments by start, and the longer first
 * @param background the label of the time that the segments leave out
 * @param warnings what the user should hear about how it was read
 */
public record Annotation(
    String name, List<Segment> segments, String background, List<String> warnings)
    implements Serializable {
  /** Tools round the last time up, or count whole frames. */
  private static final double ROUNDING_SECONDS = 0.05;

  /** CTM and RTTM files are often rounded to 10 ms. */
  private static final double TOUCHING_SECONDS = 0.0101;

  public Annotation {
    List<Segment> sorted = new ArrayList<>(segments);
    sorted.sort(Segment.BY_TIME);
    segments = List.copyOf(sorted);
    warnings = List.copyOf(warnings);
  }

  /** Segments in any order, on the default background. */
  public static Annotation of(List<Segment> segments) {
    return new Annotation("the annotation", segments, LabelOptions.SILENCE, List.of());
  }

  /** The same segments on another background. */
  public Annotation withBackground(String other) {
    return new Annotation(name, segments, other, warnings);
  }

  /** This with one more thing for the user to hear. */
  public Annotation withWarning(String warning) {
    List<String> all = new ArrayList<>(warnings);
    all.add(warning);
    return new Annotation(name, segments, background, all);
  }

  /** The labels of the spans, without points, unnamed spans and {@code ?}. */
  public SortedSet<String> labels() {
    SortedSet<String> labels = new TreeSet<>();
    for (Segment segment : segments) {
      if (segment.duration() > 0 && !segment.isUnknown() && !segment.label().isEmpty()) {
        labels.add(segment.label());
      }
    }
    return labels;
  }

  /** Where the last span ends, or 0. */
  public double end() {
    return segments.stream()
        .filter(s -> s.duration() > 0)
        .mapToDouble(Segment::end)
        .max()
        .orElse(0);
  }

  /**
   * Gives every moment from 0 to the duration exactly one label. Gaps and unnamed spans get the
   * background. Where spans overlap, the one that starts later wins while it lasts, and two with
   * the same label become one. Spans that only touch stay apart. Points are left out.
   *
   * @param duration of the recording, in the unit of the segments
   * @param listener hears this annotation's warnings, and of labels past the end
   */
  public List<Segment> cover(double duration, Listener listener) {
    warnings.forEach(listener::warn);
    checkEnd(duration, listener);
    List<Segment> cover = new ArrayList<>();
    Deque<Segment> open = new ArrayDeque<>();
    Segment rest = new Segment(0, duration, "");
    open.push(rest);
    Segment previous = rest;
    double at = 0;
    int next = 0;
    while (at < duration) {
      for (; next < segments.size() && isDue(segments.get(next), at); next++) {
        open.push(segments.get(next));
      }
      while (open.element().end() <= at || open.element().duration() == 0) {
        open.pop();
      }
      Segment top = open.element();
      double until = Math.min(top.end(), duration);
      until = next < segments.size() ? Math.min(until, segments.get(next).start()) : until;
      String label = top.label().isEmpty() ? background : top.label();
      boolean joined = overlap(previous, top) || label.equals(background);
      if (joined && !cover.isEmpty() && cover.get(cover.size() - 1).label().equals(label)) {
        at = cover.remove(cover.size() - 1).start();
      }
      cover.add(top.withTimes(at, until).withLabel(label));
      previous = top;
      at = until;
    }
    return cover;
  }

  /** Whether two spans share more time than the rounding of a start and a duration can cause. */
  private static boolean overlap(Segment one, Segment other) {
    double shared = Math.min(one.end(), other.end()) - Math.max(one.start(), other.start());
    return shared > Math.min(TOUCHING_SECONDS, Math.min(one.duration(), other.duration()) / 2);
  }

  private static boolean isDue(Segment segment, double at) {
    return segment.start() <= at || segment.duration() == 0;
  }

  private void checkEnd(double duration, Listener listener) {
    double end = end();
    if (end <= duration + ROUNDING_SECONDS) {
      return;
    }
    Segment last = segments.stream().filter(s -> s.end() == end).findFirst().orElseThrow();
    String fault =
        String.format(
            "%s: %s ends at %s, past the end of its recording at %s",
            name,
            TextFiles.quote(last.label()),
            Numbers.plain(end),
            Numbers.plain(Math.rint(duration * 1000) / 1000));
    InputException.require(
        end <= 10 * duration + 1,
        "%s; check that the labels belong to it, or give their unit with `label-unit`",
        fault);
    listener.warn(fault + "; what lies beyond is left out");
  }
}
