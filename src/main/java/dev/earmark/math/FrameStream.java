package dev.earmark.math;

import org.jspecify.annotations.Nullable;

/** The frames of one sequence, in order, a block at a time. */
public interface FrameStream extends AutoCloseable {
  /** The next block, which is never empty and is the caller's to keep, or null at the end. */
  @Nullable Frames next();

  @Override
  default void close() {}

  /** Reads the remaining frames into memory. There must be at least one. */
  default Frames readAll() {
    Frames.Builder all = new Frames.Builder();
    for (Frames block = next(); block != null; block = next()) {
      all.add(block);
    }
    return all.build();
  }
}
