package dev.earmark.internal.task;

import dev.earmark.internal.math.Sequence;
import dev.earmark.task.Engine;
import java.util.List;

/**
 * Turns an entry into training sequences with targets of type A. A sequence that is a small part of
 * its entry must be a copy, not a view.
 */
@FunctionalInterface
public interface Loader<A> extends Engine.Work<List<Sequence<A>>> {
  /** Sequences share a batch only if their targets give equal keys. */
  default Object batchKey(A target) {
    return true;
  }
}
