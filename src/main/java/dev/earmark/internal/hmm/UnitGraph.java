package dev.earmark.internal.hmm;

import dev.earmark.gmm.Mixture;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.chain.Graph;
import dev.earmark.internal.chain.GraphBuilder;
import dev.earmark.internal.chain.GraphBuilder.Copy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  /** Each copy's label is its unit's number. */
  final GraphBuilder<Integer> builder = new GraphBuilder<>();

  private final Map<Integer, GraphBuilder.Unit> shapes = new HashMap<>();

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
      shapes.put(unit, shape(set.units().get(unit), mixtures.size()));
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
    graph = builder.build(rowLabels());
  }

  private static GraphBuilder.Unit shape(Hmm hmm, int firstRow) {
    int states = hmm.states();
    var unit =
        new GraphBuilder.Unit(
            new int[states], new double[states], new double[states][states], new double[states]);
    for (int i = 0; i < states; i++) {
      unit.rows()[i] = firstRow + i;
      unit.logStarts()[i] = Math.log(hmm.start(i));
      unit.logExits()[i] = Math.log(hmm.leaving(i));
      for (int j = 0; j < states; j++) {
        unit.logMoves()[i][j] = Math.log(hmm.moving(i, j));
      }
    }
    return unit;
  }

  /** Each step offers one or more units, with an optional pause before and after. */
  private void layInOrder(List<List<Integer>> steps, boolean pauses) {
    List<Copy<Integer>> previous = new ArrayList<>();
    boolean atStart = true;
    for (List<Integer> step : steps) {
      if (pauses) {
        previous.add(follow(previous, atStart, set.silenceUnit(), -set.switchCost()));
      }
      List<Copy<Integer>> current = new ArrayList<>();
      for (int unit : step) {
        current.add(follow(previous, atStart, unit, 0));
      }
      previous = current;
      atStart = false;
    }
    if (pauses) {
      previous.add(follow(previous, false, set.silenceUnit(), -set.switchCost()));
    }
    previous.forEach(copy -> builder.end(copy, 0));
  }

  private void layLoop(List<Integer> words) {
    double logChance = -set.switchCost() - Math.log(words.size());
    for (int unit : words) {
      Copy<Integer> copy = follow(List.of(), true, unit, logChance);
      builder.linkFromJunction(copy, logChance, unit != set.silenceUnit());
      builder.linkToJunction(copy, 0);
      builder.end(copy, 0);
    }
  }

  /** Adds a copy of a unit after each of some earlier copies. */
  private Copy<Integer> follow(
      List<Copy<Integer>> earlier, boolean mayStart, int unit, double logChance) {
    Copy<Integer> copy = builder.add(Objects.requireNonNull(shapes.get(unit)), unit);
    earlier.forEach(from -> builder.link(from, copy, logChance, unit != set.silenceUnit()));
    if (mayStart) {
      builder.start(copy, logChance);
    }
    return copy;
  }

  private int[] rowLabels() {
    int[] labels = new int[mixtures.size()];
    for (int unit : units) {
      for (int state = 0; state < set.units().get(unit).states(); state++) {
        labels[firstRows[unit] + state] = set.isLone() ? state : unit;
      }
    }
    return labels;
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
