package dev.earmark.internal.chain;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Joins copies of small HMMs into one {@link Graph}: a transcript, a loop or a dictionary's words.
 * Each copy carries a label of the caller's, which the states of a path lead back to.
 */
public final class GraphBuilder<L> {
  /**
   * The shape of one HMM, in log scores. Minus infinity forbids.
   *
   * @param rows for each state, its row of node scores
   * @param logMoves {@code [from][to]}
   * @param logExits for each state, the score of leaving the unit from there
   */
  public record Unit(int[] rows, double[] logStarts, double[][] logMoves, double[] logExits)
      implements Serializable {
    /** One row, held for at least so many frames and then for each more with this chance. */
    public static Unit held(int row, int frames, double stay) {
      double[][] moves = new double[frames][];
      for (int state = 0; state < frames - 1; state++) {
        moves[state] = only(frames, state + 1, 0);
      }
      moves[frames - 1] = only(frames, frames - 1, Math.log(stay));
      int[] rows = new int[frames];
      Arrays.fill(rows, row);
      return new Unit(rows, only(frames, 0, 0), moves, only(frames, frames - 1, Math.log1p(-stay)));
    }

    private static double[] only(int states, int state, double logScore) {
      double[] scores = new double[states];
      Arrays.fill(scores, Logs.ZERO);
      scores[state] = logScore;
      return scores;
    }
  }

  /** One use of a unit. Its states are the graph's from {@code first} on. */
  public record Copy<L>(Unit unit, int first, L label) {}

  private record End<L>(Copy<L> copy, double logScore) {}

  /** The copy of each state. */
  private final List<Copy<L>> copies = new ArrayList<>();

  private final List<Graph.Edge> moves = new ArrayList<>();
  private final List<Graph.Edge> links = new ArrayList<>();
  private final List<End<L>> firsts = new ArrayList<>();
  private final List<End<L>> lasts = new ArrayList<>();

  /** Adds a copy of a unit, as yet out of reach. */
  public Copy<L> add(Unit unit, L label) {
    Copy<L> copy = new Copy<>(unit, copies.size(), label);
    for (int i = 0; i < unit.rows.length; i++) {
      copies.add(copy);
      for (int j = 0; j < unit.rows.length; j++) {
        if (unit.logMoves[i][j] > Logs.ZERO) {
          moves.add(new Graph.Edge(copy.first + i, copy.first + j, unit.logMoves[i][j], false));
        }
      }
    }
    return copy;
  }

  /** Lets one copy follow another. See {@link Graph.Edge} for {@code opens}. */
  public void link(Copy<L> from, Copy<L> to, double logScore, boolean opens) {
    for (int i = 0; i < from.unit.rows.length; i++) {
      if (from.unit.logExits[i] > Logs.ZERO) {
        enter(from.first + i, from.unit.logExits[i], to, logScore, opens);
      }
    }
  }

  /** Lets a copy be followed by all those that are linked from the junction. */
  public void linkToJunction(Copy<L> from, double logScore) {
    for (int i = 0; i < from.unit.rows.length; i++) {
      if (from.unit.logExits[i] > Logs.ZERO) {
        double total = from.unit.logExits[i] + logScore;
        links.add(new Graph.Edge(from.first + i, Graph.JUNCTION, total, false));
      }
    }
  }

  /** Lets a copy follow all those that are linked to the junction. */
  public void linkFromJunction(Copy<L> to, double logScore, boolean opens) {
    enter(Graph.JUNCTION, 0, to, logScore, opens);
  }

  /** Lets paths start with a copy. */
  public void start(Copy<L> copy, double logScore) {
    firsts.add(new End<>(copy, logScore));
  }

  /** Lets paths end with a copy. */
  public void end(Copy<L> copy, double logScore) {
    lasts.add(new End<>(copy, logScore));
  }

  /** The number of states so far. */
  public int states() {
    return copies.size();
  }

  /** The copy that a state belongs to. */
  public Copy<L> copyOf(int state) {
    return copies.get(state);
  }

  /** So many of the graph's edges, the first ones, are moves within a copy. */
  public int innerEdges() {
    return moves.size();
  }

  /** The graph, given the label of each row of node scores. */
  public Graph build(int[] rowLabels) {
    int[] rows = new int[states()];
    Arrays.setAll(rows, state -> copyOf(state).unit.rows[state - copyOf(state).first]);
    List<Graph.Edge> edges = new ArrayList<>(moves);
    edges.addAll(links);
    return new Graph(rows, rowLabels, scores(firsts, true), edges, scores(lasts, false));
  }

  private void enter(int from, double logExit, Copy<L> to, double logScore, boolean opens) {
    for (int j = 0; j < to.unit.rows.length; j++) {
      if (to.unit.logStarts[j] > Logs.ZERO) {
        double total = logExit + (logScore + to.unit.logStarts[j]);
        links.add(new Graph.Edge(from, to.first + j, total, opens));
      }
    }
  }

  private double[] scores(List<End<L>> ends, boolean starts) {
    double[] scores = new double[states()];
    Arrays.fill(scores, Logs.ZERO);
    for (End<L> end : ends) {
      double[] own = starts ? end.copy.unit.logStarts : end.copy.unit.logExits;
      for (int i = 0; i < own.length; i++) {
        scores[end.copy.first + i] = Math.max(scores[end.copy.first + i], end.logScore + own[i]);
      }
    }
    return scores;
  }
}
