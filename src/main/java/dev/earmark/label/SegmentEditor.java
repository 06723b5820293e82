package dev.earmark.label;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Applies {@link SegmentControls} to a stream of segments that cover a recording. The result covers
 * it too. Each segment is passed on as soon as nothing later can change it.
 */
public final class SegmentEditor implements Consumer<Segment> {
  /** Times come from divisions, so a length that should equal a limit may fall just beside it. */
  private static final double SLACK = 1e-9;

  private final SegmentControls controls;
  private final @Nullable String background;
  private final Consumer<Segment> sink;
  private final boolean idle;

  /** The given segments that the result has not yet passed, for their confidences. */
  private final Deque<Segment> given = new ArrayDeque<>();

  /** The latest segment, which the next may still join. */
  private @Nullable Segment joining;

  /** The one before. Its start is padded, and its end waits until the next start is known. */
  private @Nullable Segment waiting;

  /** Whether the segment before the one in hand was too short to stand. */
  private boolean absorbed;

  private double written;
  private double read;

  /** The background is null for a model that has none. */
  public SegmentEditor(
      SegmentControls controls, @Nullable String background, Consumer<Segment> sink) {
    controls.requireFor(background);
    this.controls = controls;
    this.background = background;
    this.sink = sink;
    idle =
        controls.minGap() + controls.minSegment() + controls.padding() == 0
            && Double.isInfinite(controls.maxLength());
  }

  @Override
  public void accept(Segment segment) {
    if (idle) {
      sink.accept(segment);
      return;
    }
    given.add(segment);
    read = segment.end();
    if (!segment.label().equals(background)) {
      Segment last = joining;
      if (last != null && joins(last, segment)) {
        Segment named = isShort(last) && !isShort(segment) ? segment : last;
        joining = named.withTimes(last.start(), segment.end());
      } else {
        pad();
        joining = segment;
      }
    }
    absorbed = isShort(segment);
    if (background != null) {
      backgroundUntil(read);
    }
  }

  private boolean joins(Segment last, Segment next) {
    boolean same = last.label().equals(next.label());
    if (background == null) {

      return isShort(last) || isShort(next) || (same && absorbed);
    }
    double gap = next.start() - last.end();
    return same && gap > 0 && gap < controls.minGap() - SLACK;
  }

  private boolean isShort(Segment segment) {
    return segment.duration() < controls.minSegment() - SLACK;
  }

  /** Says that the next segment is background and lasts until this time at least. */
  public void backgroundUntil(double time) {
    if (joining != null && time - joining.end() >= controls.minGap()) {
      pad();
    }
    double nextStart = joining == null ? time : joining.start();
    if (waiting != null && nextStart - waiting.end() >= 2 * controls.padding()) {
      write(waiting.end() + controls.padding());
    }
  }

  /**
   * Pads the start of the joining segment and makes it the waiting one, or drops it if too short.
   */
  private void pad() {
    Segment segment = joining;
    joining = null;
    if (segment == null || (background != null && isShort(segment))) {
      return;
    }
    if (waiting != null) {
      write(Math.min(waiting.end() + controls.padding(), (waiting.end() + segment.start()) / 2));
    }
    double start = segment.start() - controls.padding();
    waiting = segment.withTimes(start < written + SLACK ? written : start, segment.end());
  }

  /** Passes on the waiting segment, up to this end, after the background before it. */
  private void write(double end) {
    Segment segment = waiting;
    waiting = null;
    if (segment != null) {
      fill(segment.start());
      double length = end - segment.start();
      long parts = Math.max(1, (long) Math.ceil(length / controls.maxLength() - SLACK));
      for (long part = 1; part <= parts; part++) {
        emit(part == parts ? end : segment.start() + length * part / parts, segment.label());
      }
    }
  }

  private void fill(double end) {
    if (background != null && end > written) {
      emit(end, background);
    }
  }

  /** The confidence is the mean over time, with 1 - p where the model gave another label with p. */
  private void emit(double end, String label) {
    double mass = 0;
    double time = 0;
    for (Segment segment : given) {
      double overlap = Math.min(end, segment.end()) - Math.max(written, segment.start());
      if (overlap > 0) {
        boolean same = segment.label().equals(label);
        mass += overlap * (same ? segment.confidence() : 1 - segment.confidence());
        time += overlap;
      }
    }
    sink.accept(new Segment(written, end, label, time > 0 ? Math.min(1, mass / time) : 0));
    written = end;
    while (!given.isEmpty() && given.peek().end() <= end) {
      given.remove();
    }
  }

  /** Ends the recording and passes on what is left. */
  public void finish() {
    pad();
    if (waiting != null) {
      double end = waiting.end() + controls.padding();
      write(end > read - SLACK ? read : end);
    }
    fill(read);
  }
}
