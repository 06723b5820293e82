package dev.earmark.hmm;

import static dev.earmark.math.InputException.require;

import dev.earmark.gmm.Mixture;
import dev.earmark.internal.gmm.Probabilities;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A hidden Markov model with a Gaussian mixture in each state. Immutable, and valid once made. */
public final class Hmm implements Serializable {
  private static final long serialVersionUID = 1;

  private final String label;
  private final double[] start;
  private final double[][] transitions;
  private final double @Nullable [] end;
  private final double @Nullable [] exits;
  private final List<Mixture> mixtures;
  private final int shortest;

  /**
   * Checks and wraps the arrays, which must not change afterwards.
   *
   * @param label what it models, or empty for a lone HMM
   * @param end a factor for stopping in each state, usually 0 or 1; null allows any state
   */
  public Hmm(
      String label,
      double[] start,
      double[][] transitions,
      double @Nullable [] end,
      List<Mixture> mixtures) {
    this(label, start, transitions, end, null, mixtures);
  }

  private Hmm(
      String label,
      double[] start,
      double[][] transitions,
      double @Nullable [] end,
      double @Nullable [] exits,
      List<Mixture> mixtures) {
    this.exits = exits;
    this.label = label;
    this.start = start;
    this.transitions = transitions;
    this.end = end;
    this.mixtures = List.copyOf(mixtures);
    int states = Limits.within("states", mixtures.size(), 1, Limits.STATES);
    Probabilities.check("start", start, states);
    require(
        transitions.length == states,
        "transitions has %d rows for %d states",
        transitions.length,
        states);
    for (int i = 0; i < states; i++) {
      Probabilities.check("transitions[" + i + "]", transitions[i], states);
      Mixture mixture = mixtures.get(i);
      require(
          mixture.dimensions() == dimensions() && mixture.type() == mixtures.get(0).type(),
          "means[%d] differs from means[0] in its dimensions or covariance type",
          i);
      require(
          endFactor(i) >= 0 && endFactor(i) <= 1, "end must hold %d values from 0 to 1", states);
      require(
          exits == null || (exits.length == states && exits[i] >= 0 && exits[i] < 1),
          "exits must hold %d values of at least 0 and under 1",
          states);
    }
    shortest = search();
  }

  /** The factor for stopping in one state. */
  public double endFactor(int state) {
    return end == null ? 1 : end.length == start.length ? end[state] : Double.NaN;
  }

  /** A copy of the chance of leaving from each state, or null if leaving costs nothing. */
  public double @Nullable [] exits() {
    return exits == null ? null : exits.clone();
  }

  /** What a path is multiplied by for leaving from a state. */
  public double leaving(int state) {
    return endFactor(state) * (exits == null ? 1 : exits[state]);
  }

  /** What a path is multiplied by for a move: the chance of not leaving, times the transition. */
  public double moving(int from, int to) {
    return transitions[from][to] * (exits == null ? 1 : 1 - exits[from]);
  }

  /** This HMM with other {@link #exits}. Its transitions share out the chance of not leaving. */
  public Hmm withExits(double @Nullable [] chances) {
    return new Hmm(label, start, transitions, end, chances, mixtures);
  }

  /** Breadth first, from the start states to the nearest end state. */
  private int search() {
    int[] frames = new int[states()];
    Deque<Integer> queue = new ArrayDeque<>();
    double[] row = start;
    for (int reached = 0; ; ) {
      for (int j = 0; j < frames.length; j++) {
        if (row[j] > 0 && frames[j] == 0) {
          frames[j] = reached + 1;
          queue.add(j);
        }
      }
      Integer state = queue.poll();
      if (state == null) {
        throw InputException.of("end allows no state that can be reached from the start");
      }
      reached = frames[state];
      if (leaving(state) > 0) {
        return reached;
      }
      row = transitions[state];
    }
  }

  /** What it models, or empty for a lone HMM. */
  public String label() {
    return label;
  }

  /** The number of states. */
  public int states() {
    return mixtures.size();
  }

  /** The number of values in a frame. */
  public int dimensions() {
    return mixtures.get(0).dimensions();
  }

  /** A copy of the start probabilities. */
  public double[] start() {
    return start.clone();
  }

  /** A copy of the transition probabilities, {@code [from][to]}. */
  public double[][] transitions() {
    return Arrays.stream(transitions).map(double[]::clone).toArray(double[][]::new);
  }

  /** The probability of starting in one state. */
  public double start(int state) {
    return start[state];
  }

  /** A copy of the probabilities of the moves from one state. */
  public double[] transitions(int from) {
    return transitions[from].clone();
  }

  /** The probability of one move. */
  public double transition(int from, int to) {
    return transitions[from][to];
  }

  /** A copy of the factors for stopping in each state, or null if any state may stop. */
  public double @Nullable [] end() {
    return end == null ? null : end.clone();
  }

  /** The mixture of each state. */
  public List<Mixture> mixtures() {
    return mixtures;
  }

  /** The fewest frames that it can explain. */
  public int shortest() {
    return shortest;
  }

  /** The number of free parameters. Forbidden moves are not among them. */
  public long parameters() {
    long free = freeIn(start);
    for (int i = 0; i < states(); i++) {
      free += freeIn(transitions[i]) + mixtures.get(i).parameters();
      free += exits != null && exits[i] > 0 ? 1 : 0;
    }
    return free;
  }

  private static long freeIn(double[] row) {
    return Arrays.stream(row).filter(probability -> probability > 0).count() - 1;
  }

  /** This HMM under another label. */
  public Hmm withLabel(String other) {
    return new Hmm(other, start, transitions, end, exits, mixtures);
  }

  /** This HMM with other mixtures, one for each state. */
  public Hmm withMixtures(List<Mixture> others) {
    return new Hmm(label, start, transitions, end, exits, others);
  }

  /** This HMM with a change made to each mixture. */
  public Hmm mapMixtures(UnaryOperator<Mixture> change) {
    return withMixtures(mixtures.stream().map(change).toList());
  }
}
