package dev.earmark.internal.chain;

/** Node scores that are worked out only where a pruned recursion asks for them. */
public interface LazyScores {
  /** The score of one row at one frame. */
  double node(int row, int frame);

  /** What an edge that opens a segment gains on its way into this frame. */
  double opening(int frame);

  /** What a best path gains for one more frame in a state where it has been for so many. */
  default double lingering(int row, int frames) {
    return 0;
  }
}
