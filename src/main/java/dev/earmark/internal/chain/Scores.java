package dev.earmark.internal.chain;

/** Makes the node scores of any run of frames. It may be called from several threads. */
@FunctionalInterface
public interface Scores {
  /**
   * The scores of {@code count} frames from {@code from}, as {@code [row][0..count)} in padded
   * rows. The matrix may be a buffer that this thread's next call overwrites. It is only read.
   */
  double[][] nodes(int from, int count);
}
