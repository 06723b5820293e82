package dev.earmark.internal.hmm;

import dev.earmark.gmm.Mixture;
import dev.earmark.gmm.Parameter;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.gmm.Floors;
import dev.earmark.internal.gmm.MixtureStatistics;
import dev.earmark.internal.gmm.Probabilities;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The expected counts of some sequences under a set of HMMs. They add up. */
final class HmmStatistics implements Serializable {
  private static final long serialVersionUID = 1;

  /** A state may always be left, and always be held. */
  private static final double LEAST_CHANCE = 1e-6;

  static double bounded(double exit) {
    return Math.max(LEAST_CHANCE, Math.min(1 - LEAST_CHANCE, exit));
  }

  /** The counts of one unit. */
  record Unit(
      double[] starts, double[][] transitions, double[] exits, List<MixtureStatistics> mixtures)
      implements Serializable {
    Unit(List<MixtureStatistics> mixtures) {
      this(
          new double[mixtures.size()],
          new double[mixtures.size()][mixtures.size()],
          new double[mixtures.size()],
          mixtures);
    }

    void add(double scale, Unit other) {
      Probabilities.addScaled(scale, other.starts, starts);
      Probabilities.addScaled(scale, other.exits, exits);
      for (int i = 0; i < starts.length; i++) {
        Probabilities.addScaled(scale, other.transitions[i], transitions[i]);
        mixtures.get(i).add(scale, other.mixtures.get(i));
      }
    }

    Hmm reestimate(Hmm old, Floors floors, Set<Parameter> frozen) {
      double[][] rows = old.transitions();
      List<Mixture> states = new ArrayList<>();
      for (int i = 0; i < starts.length; i++) {
        if (!frozen.contains(Parameter.TRANSITIONS)) {
          rows[i] = Probabilities.estimate(transitions[i], rows[i]);
        }
        states.add(mixtures.get(i).reestimate(old.mixtures().get(i), floors, frozen));
      }
      double[] start =
          frozen.contains(Parameter.START)
              ? old.start()
              : Probabilities.estimate(starts, old.start());
      double[] chances = old.exits();
      for (int i = 0; chances != null && i < chances.length; i++) {
        if (chances[i] > 0 && exits[i] > 0 && !frozen.contains(Parameter.TRANSITIONS)) {
          chances[i] = bounded(exits[i] / Probabilities.sum(leavingOrNot(i)));
        }
      }
      return new Hmm(old.label(), start, rows, old.end(), states).withExits(chances);
    }

    /** How often paths left the unit from a state, and how often they moved within it. */
    double[] leavingOrNot(int state) {
      return new double[] {exits[state], Probabilities.sum(transitions[state])};
    }

    Hmm adapt(Hmm prior, double priorFrames) {
      List<Mixture> states = new ArrayList<>();
      for (int i = 0; i < starts.length; i++) {
        states.add(mixtures.get(i).adapt(prior.mixtures().get(i), priorFrames));
      }
      return prior.withMixtures(states);
    }
  }

  /** Only the units that the sequences can use are here. */
  final Map<Integer, Unit> units = new HashMap<>();

  double logLikelihood;

  /** The name of a sequence that no path explains. */
  @Nullable String impossible;

  /** Adds others to these, and returns these. The others are spent. */
  HmmStatistics merge(HmmStatistics other) {
    for (Map.Entry<Integer, Unit> entry : other.units.entrySet()) {
      Unit own = units.putIfAbsent(entry.getKey(), entry.getValue());
      if (own != null) {
        own.add(1, entry.getValue());
      }
    }
    logLikelihood += other.logLikelihood;
    impossible = impossible == null ? other.impossible : impossible;
    return this;
  }

  /** Adds a multiple of others to these, and returns these. */
  HmmStatistics add(double scale, HmmStatistics other) {
    other.units.forEach(
        (unit, counts) -> {
          var empty = counts.mixtures.stream().map(MixtureStatistics::emptied).toList();
          units.computeIfAbsent(unit, absent -> new Unit(empty)).add(scale, counts);
        });
    logLikelihood += scale * other.logLikelihood;
    impossible = impossible == null ? other.impossible : impossible;
    return this;
  }

  /** Refuses statistics in which some sequence had no path. */
  HmmStatistics checked() {
    if (impossible != null || !Double.isFinite(logLikelihood)) {
      throw InputException.of(
          "%s: no path through the model explains it; start from a model closer to the data",
          impossible == null ? "the data" : impossible);
    }
    return this;
  }

  /** The set with a change made to each unit that has counts. */
  HmmSet update(HmmSet set, BiFunction<Unit, Hmm, Hmm> change) {
    List<Hmm> updated = new ArrayList<>(set.units());
    units.forEach((unit, counts) -> updated.set(unit, change.apply(counts, updated.get(unit))));
    return set.withUnits(updated);
  }
}
