package dev.earmark.math;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The frames of one sequence, in order, a block at a time. */
public interface FrameStream extends AutoCloseable {
  /** The next block, which is never empty and is the caller's to keep, or null at the end. */
  @Nullable Frames next();

  @Override
  default void close() {}

  /** The remaining frames, in blocks of at most {@code most}. */
  default Iterator<Frames> blocks(int most) {
    return new Iterator<>() {
      private @Nullable Frames rest;
      private boolean ended;

      @Override
      public boolean hasNext() {
        if (rest == null && !ended) {
          rest = FrameStream.this.next();
          ended = rest == null;
        }
        return !ended;
      }

      @Override
      public Frames next() {
        Frames whole = hasNext() ? rest : null;
        if (whole == null) {
          throw new NoSuchElementException();
        }
        rest = whole.count() > most ? whole.slice(most, whole.count()) : null;
        return rest == null ? whole : whole.slice(0, most);
      }
    };
  }

  /** Reads the remaining frames without keeping them, and counts them. */
  default long skipAll() {
    long count = 0;
    for (Frames block = next(); block != null; block = next()) {
      count += block.count();
    }
    return count;
  }

  /** Reads the remaining frames into memory. There must be at least one. */
  default Frames readAll() {
    Frames.Builder all = new Frames.Builder();
    for (Frames block = next(); block != null; block = next()) {
      all.add(block);
    }
    return all.build();
  }
}
