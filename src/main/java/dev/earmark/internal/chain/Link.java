package dev.earmark.internal.chain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The latest segment of a surviving path. Paths with the same past share its links. */
final class Link {
  final int label;
  final long start;
  private final long depth;

  /** The summed posterior of the previous segment's label. */
  private final double previousMass;

  private @Nullable Link previous;

  Link(int label, long start, @Nullable Link previous, double previousMass) {
    this.label = label;
    this.start = start;
    this.previous = previous;
    this.previousMass = previousMass;
    depth = previous == null ? 0 : previous.depth + 1;
  }

  /** The latest link on both paths, if there is one. */
  static @Nullable Link common(@Nullable Link first, @Nullable Link second) {
    Link a = first;
    Link b = second;
    while (a != null && b != null && !a.equals(b)) {
      if (a.depth >= b.depth) {
        a = a.previous;
      } else {
        b = b.previous;
      }
    }
    return b == null ? null : a;
  }

  /** Where this path leaves an earlier link of its own; never, if that is this one. */
  long startAfter(Link ancestor) {
    long left = Long.MAX_VALUE;
    for (Link link = this; link != null && !link.equals(ancestor); link = link.previous) {
      left = link.start;
    }
    return left;
  }

  /** Returns the segments before this one, in order, and forgets them. */
  List<Span> detachPast() {
    List<Span> spans = new ArrayList<>();
    for (Link link = this; link.previous != null; link = link.previous) {
      Link earlier = link.previous;
      double confidence = Math.min(1, link.previousMass / (double) (link.start - earlier.start));
      spans.add(new Span(earlier.start, link.start, earlier.label, confidence));
    }
    previous = null;
    Collections.reverse(spans);
    return spans;
  }
}
