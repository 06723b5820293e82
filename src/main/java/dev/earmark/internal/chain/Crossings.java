package dev.earmark.internal.chain;

/**
 * When a path passes from each state of a fixed sequence to the next, averaged over all paths near
 * a given one. The mean errs less than the single best path does, and is not held to whole frames.
 *
 * <pre>
 * enter[k][t] = sum over s of enter[k-1][s] * (the nodes of state k-1 from s up to t) * opening[t]
 * </pre>
 */
public final class Crossings {
  /**
   * One state of the sequence.
   *
   * @param start the frame at which the given path enters it
   * @param logStay what each frame in it adds to its node score
   * @param opens whether entering it gains {@link LazyScores#opening}
   */
  public record Stay(int row, int start, double logStay, boolean opens) {}

  private final Stay[] stays;
  private final LazyScores scores;

  // State k may be entered at the frames from first[k] to last[k]. One more state marks the end.
  private final int[] first;
  private final int[] last;

  private Crossings(Stay[] stays, int end, LazyScores scores, int reach) {
    this.stays = stays;
    this.scores = scores;
    first = new int[stays.length + 1];
    last = new int[stays.length + 1];
    for (int k = 0; k < stays.length; k++) {
      first[k] = Math.max(stays[0].start + k, stays[k].start - reach);
      last[k] = k == 0 ? first[k] : Math.min(end - (stays.length - k), stays[k].start + reach);
    }
    first[stays.length] = end;
    last[stays.length] = end;
  }

  /** The expected frame at which each state is entered, among paths within reach of the given. */
  public static double[] expected(Stay[] stays, int end, LazyScores scores, int reach) {
    return new Crossings(stays, end, scores, reach).expected();
  }

  private double[] expected() {
    double[][] entries = new double[stays.length + 1][];
    double[][] shares = new double[stays.length][];
    entries[0] = new double[1];
    for (int k = 0; k < stays.length; k++) {
      shares[k] = new double[last[k] - first[k] + 1];
      entries[k + 1] = forward(k, entries[k], shares[k]);
    }
    double[] means = new double[stays.length];
    double[] later = {1};
    for (int k = stays.length - 1; k >= 0; k--) {
      double[] own = new double[shares[k].length];
      double inState = 0;
      for (int t = last[k + 1] - 1; t >= first[k]; t--) {
        inState += t + 1 >= first[k + 1] ? later[t + 1 - first[k + 1]] : 0;
        if (t <= last[k]) {
          own[t - first[k]] = inState * shares[k][t - first[k]];
          inState -= own[t - first[k]];
          means[k] += t * own[t - first[k]];
        }
      }
      later = own;
    }
    return means;
  }

  /**
   * The log scores of entering the next state, from those of entering this one. Also sets, for each
   * frame, the share of the paths in this state that have just entered it.
   */
  private double[] forward(int k, double[] entries, double[] shares) {
    double[] next = new double[last[k + 1] - first[k + 1] + 1];
    boolean opens = k + 1 < stays.length && stays[k + 1].opens;
    double inState = Logs.ZERO;
    for (int t = first[k]; t < last[k + 1]; t++) {
      if (t <= last[k]) {
        double entry = entries[t - first[k]];
        double lesser = Math.exp(-Math.abs(entry - inState));
        shares[t - first[k]] = (entry > inState ? 1 : lesser) / (1 + lesser);
        inState = Math.max(entry, inState) + Math.log(1 + lesser);
      }
      inState += scores.node(stays[k].row, t) + stays[k].logStay;
      if (t + 1 >= first[k + 1]) {
        next[t + 1 - first[k + 1]] = inState + (opens ? scores.opening(t + 1) : 0);
      }
    }
    return next;
  }
}
