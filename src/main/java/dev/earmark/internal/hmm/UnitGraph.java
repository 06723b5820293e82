package dev.earmark.internal.hmm;

import dev.earmark.gmm.Mixture;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.chain.Graph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;

/**
 * Copies of a set's units joined into one graph: a transcript, a choice of one label, or a loop.
 * The graph's rows are the states of the units in {@link #units}, and its labels are unit numbers.
 */
final class UnitGraph {

  final HmmSet set;
  final List<Integer> units;
  final List<Mixture> mixtures = new ArrayList<>();
  final Graph graph;

  /** The first row of each of the set's units, for those in use. */
  final int[] firstRows;

  /** For each of the graph's states, its unit and its state in that. */
  final List<Place> places = new ArrayList<>();

  /** The first edges are moves within a copy. The rest lead into one, or to the junction. */
  final int innerEdges;

  private final List<Graph.Edge> moves = new ArrayList<>();
  private final List<Graph.Edge> links = new ArrayList<>();
  private final List<Copy> firsts = new ArrayList<>();
  private final List<Copy> lasts = new ArrayList<>();

  record Place(int unit, int state) {}

  /** One use of a unit, with the log chance of taking it. */
  private record Copy(int unit, int first, double logChance) {}

  private enum Shape {
    SEQUENCE,
    CHOICE,
    LOOP
  }

  /** The paths that spell a transcript, over the rows of its own units or of all. */
  static UnitGraph sequence(HmmSet set, Transcript transcript, boolean allRows) {
    List<Integer> words = set.unitsOf(transcript);
    boolean pauses = transcript.pauses() && set.silenceUnit() >= 0;
    TreeSet<Integer> used = new TreeSet<>(allRows ? allUnits(set) : words);
    if (pauses) {
      used.add(set.silenceUnit());
    }
    return new UnitGraph(set, List.copyOf(used), Shape.SEQUENCE, words, pauses);
  }

  /** The paths through any one label. */
  static UnitGraph choice(HmmSet set, boolean pauses) {
    List<Integer> words = allUnits(set).subList(0, set.hmms().size());
    return new UnitGraph(set, allUnits(set), Shape.CHOICE, words, pauses && set.silenceUnit() >= 0);
  }

  /** The paths through any units in any order. */
  static UnitGraph loop(HmmSet set) {
    return new UnitGraph(set, allUnits(set), Shape.LOOP, allUnits(set), false);
  }

  private static List<Integer> allUnits(HmmSet set) {
    List<Integer> all = new ArrayList<>();
    for (int unit = 0; unit < set.units().size(); unit++) {
      all.add(unit);
    }
    return all;
  }

  private UnitGraph(
      HmmSet set, List<Integer> units, Shape shape, List<Integer> words, boolean pauses) {
    this.set = set;
    this.units = units;
    firstRows = new int[set.units().size()];
    for (int unit : units) {
      firstRows[unit] = mixtures.size();
      mixtures.addAll(set.units().get(unit).mixtures());
    }
    if (shape == Shape.LOOP) {
      layLoop(words);
    } else if (shape == Shape.CHOICE) {
      layInOrder(List.of(words), pauses);
    } else {
      List<List<Integer>> steps = new ArrayList<>();
      for (int word : words) {
        steps.add(List.of(word));
      }
      layInOrder(steps, pauses);
    }
    innerEdges = moves.size();
    graph = assemble();
  }

  /** Each step offers one or more units, with an optional pause before and after. */
  private void layInOrder(List<List<Integer>> steps, boolean pauses) {
    List<Copy> previous = new ArrayList<>();
    boolean atStart = true;
    for (List<Integer> step : steps) {
      if (pauses) {
        previous.add(follow(previous, atStart, set.silenceUnit(), -set.switchCost()));
      }
      List<Copy> current = new ArrayList<>();
      for (int unit : step) {
        current.add(follow(previous, atStart, unit, 0));
      }
      previous = current;
      atStart = false;
    }
    if (pauses) {
      previous.add(follow(previous, false, set.silenceUnit(), -set.switchCost()));
    }
    lasts.addAll(previous);
  }

  private void layLoop(List<Integer> words) {
    for (int unit : words) {
      double logChance = -set.switchCost() - Math.log(words.size());
      Copy copy = follow(List.of(), true, unit, logChance);
      enter(Graph.JUNCTION, 0, copy);
      for (int i = 0; i < hmm(copy).states(); i++) {
        if (hmm(copy).endFactor(i) > 0) {
          links.add(new Graph.Edge(copy.first + i, Graph.JUNCTION, logEnd(copy, i), false));
        }
      }
      lasts.add(copy);
    }
  }

  /** Adds a copy of a unit after each of some earlier copies. */
  private Copy follow(List<Copy> earlier, boolean mayStart, int unit, double logChance) {
    Copy copy = new Copy(unit, places.size(), logChance);
    Hmm hmm = hmm(copy);
    for (int i = 0; i < hmm.states(); i++) {
      places.add(new Place(unit, i));
      for (int j = 0; j < hmm.states(); j++) {
        if (hmm.transition(i, j) > 0) {
          double logScore = Math.log(hmm.transition(i, j));
          moves.add(new Graph.Edge(copy.first + i, copy.first + j, logScore, false));
        }
      }
    }
    for (Copy from : earlier) {
      for (int i = 0; i < hmm(from).states(); i++) {
        if (hmm(from).endFactor(i) > 0) {
          enter(from.first + i, logEnd(from, i), copy);
        }
      }
    }
    if (mayStart) {
      firsts.add(copy);
    }
    return copy;
  }

  private void enter(int from, double logExit, Copy copy) {
    boolean opens = copy.unit != set.silenceUnit();
    for (int j = 0; j < hmm(copy).states(); j++) {
      if (hmm(copy).start(j) > 0) {
        links.add(new Graph.Edge(from, copy.first + j, logExit + logStart(copy, j), opens));
      }
    }
  }

  private Hmm hmm(Copy copy) {
    return set.units().get(copy.unit);
  }

  private double logStart(Copy copy, int state) {
    return copy.logChance + Math.log(hmm(copy).start(state));
  }

  private double logEnd(Copy copy, int state) {
    return Math.log(hmm(copy).endFactor(state));
  }

  private Graph assemble() {
    int[] rows = new int[places.size()];
    for (int state = 0; state < rows.length; state++) {
      rows[state] = firstRows[places.get(state).unit] + places.get(state).state;
    }
    int[] labels = new int[mixtures.size()];
    for (int unit : units) {
      for (int state = 0; state < set.units().get(unit).states(); state++) {
        labels[firstRows[unit] + state] = set.isLone() ? state : unit;
      }
    }
    double[] start = new double[rows.length];
    Arrays.fill(start, Double.NEGATIVE_INFINITY);
    double[] end = start.clone();
    for (Copy copy : firsts) {
      for (int j = 0; j < hmm(copy).states(); j++) {
        start[copy.first + j] = logStart(copy, j);
      }
    }
    for (Copy copy : lasts) {
      for (int j = 0; j < hmm(copy).states(); j++) {
        end[copy.first + j] = logEnd(copy, j);
      }
    }
    List<Graph.Edge> edges = new ArrayList<>(moves);
    edges.addAll(links);
    return new Graph(rows, labels, start, edges, end);
  }

  /** This network's rows among node scores that have a row for every state of the set. */
  double[][] select(double[][] nodes, int[] firstRowsOfAll) {
    double[][] own = new double[mixtures.size()][];
    for (int unit : units) {
      System.arraycopy(
          nodes, firstRowsOfAll[unit], own, firstRows[unit], set.units().get(unit).states());
    }
    return own;
  }
}
