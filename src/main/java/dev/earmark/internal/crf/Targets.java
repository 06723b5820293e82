package dev.earmark.internal.crf;

import dev.earmark.internal.math.Limits;

/**
 * What is known of each frame, in a short: the index of its label, or {@link #UNKNOWN}. The first
 * frame of a segment that touches one of the same label has {@link #touching} of it.
 *
 * <p>An instance walks one sequence, and bends its targets to what a CRF can express: segments join
 * where the CRF does not let them touch, and one with edge states lasts two frames at least.
 */
public final class Targets {
  /** A frame that could have any label. It is summed over. */
  public static final short UNKNOWN = -1;

  private static final int TOUCHES = 2 * Limits.LABELS;

  private final Crf crf;
  private int label = UNKNOWN;
  private boolean begun;

  /** Whether the frame before was the first of a segment that needs a second. */
  private boolean fresh;

  /** Whether a segment's start has been put off by a frame. */
  private boolean postponed;

  Targets(Crf crf) {
    this.crf = crf;
  }

  /** The target of a frame that starts a segment directly after one of the same label. */
  public static short touching(int label) {
    return (short) (label + TOUCHES);
  }

  static boolean touches(int target) {
    return target >= TOUCHES;
  }

  /** The index of the label, or {@link #UNKNOWN}. */
  public static int label(int target) {
    return touches(target) ? target - TOUCHES : target;
  }

  /** Takes the next frame's target, and returns the nearest that the CRF can express. */
  short next(int target) {
    int wanted = label(target);
    boolean starts = wanted != label || ((touches(target) || postponed) && crf.mayTouch(label));
    postponed = starts && fresh && wanted != UNKNOWN;
    if (postponed) {
      fresh = false;
      return (short) label;
    }
    boolean again = starts && wanted == label;
    fresh = begun && starts && wanted != UNKNOWN && crf.shape().states().hasEdges(wanted);
    begun = true;
    label = wanted;
    return again ? touching(wanted) : (short) wanted;
  }

  /** The same for a whole sequence. */
  static short[] expressible(short[] targets, Crf crf) {
    int highest = 0;
    for (short target : targets) {
      highest = Math.max(highest, target);
    }
    if (crf.shape().states().areSingle() && !touches(highest)) {
      return targets;
    }
    Targets walk = new Targets(crf);
    short[] result = new short[targets.length];
    for (int t = 0; t < result.length; t++) {
      result[t] = walk.next(targets[t]);
    }
    return result;
  }
}
