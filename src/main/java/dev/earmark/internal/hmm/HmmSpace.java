package dev.earmark.internal.hmm;

import dev.earmark.gmm.Mixture;
import dev.earmark.gmm.Parameter;
import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.gmm.Floors;
import dev.earmark.internal.gmm.MixtureSpace;
import dev.earmark.internal.gmm.Probabilities;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Unconstrained coordinates for the sets of HMMs around a base, which lies at zero. Each unit has
 * its start row, and then for each state a row of transitions and a {@link MixtureSpace}. Last come
 * any exits, each as a row of two chances.
 */
final class HmmSpace {
  private final HmmSet base;
  private final Set<Parameter> frozen;
  private final List<List<MixtureSpace>> mixtures = new ArrayList<>();
  private final int[] firsts;

  HmmSpace(HmmSet base, Floors floors, Set<Parameter> frozen) {
    this.base = base;
    this.frozen = frozen;
    firsts = new int[base.units().size() + 1];
    for (Hmm hmm : base.units()) {
      var spaces =
          hmm.mixtures().stream().map(own -> new MixtureSpace(own, floors, frozen)).toList();
      int size =
          hmm.states() * (hmm.states() + 1)
              + (hmm.exits() == null ? 0 : 2 * hmm.states())
              + spaces.stream().mapToInt(MixtureSpace::size).sum();
      firsts[mixtures.size() + 1] = firsts[mixtures.size()] + size;
      mixtures.add(spaces);
    }
  }

  int size() {
    return firsts[base.units().size()];
  }

  HmmSet at(double[] point) {
    List<Hmm> units = new ArrayList<>();
    for (Hmm hmm : base.units()) {
      int at = firsts[units.size()];
      double[] start = row(Parameter.START, hmm.start(), point, at);
      double[][] transitions = new double[hmm.states()][];
      List<Mixture> states = new ArrayList<>();
      at += hmm.states();
      for (MixtureSpace space : mixtures.get(units.size())) {
        transitions[states.size()] =
            row(Parameter.TRANSITIONS, hmm.transitions(states.size()), point, at);
        states.add(space.at(point, at + hmm.states()));
        at += hmm.states() + space.size();
      }
      double[] exits = hmm.exits();
      for (int i = 0; exits != null && i < exits.length; i++) {
        if (exits[i] > 0) {
          double[] tilted = row(Parameter.TRANSITIONS, orNot(exits[i]), point, at + 2 * i);
          exits[i] = HmmStatistics.bounded(tilted[0]);
        }
      }
      units.add(new Hmm(hmm.label(), start, transitions, hmm.end(), states).withExits(exits));
    }
    return base.withUnits(units);
  }

  private static double[] orNot(double chance) {
    return new double[] {chance, 1 - chance};
  }

  private double[] row(Parameter kind, double[] row, double[] point, int at) {
    return frozen.contains(kind) ? row : Probabilities.tilted(row, point, at);
  }

  /** The gradient of the log-likelihood, from the expected counts of the set at the point. */
  double[] gradient(HmmSet set, HmmStatistics statistics, double[] point) {
    double[] gradient = new double[size()];
    statistics.units.forEach(
        (unit, counts) -> {
          Hmm hmm = set.units().get(unit);
          int at = firsts[unit];
          if (!frozen.contains(Parameter.START)) {
            Probabilities.gradient(counts.starts(), hmm.start(), gradient, at);
          }
          at += hmm.states();
          for (int i = 0; i < hmm.states(); i++) {
            if (!frozen.contains(Parameter.TRANSITIONS)) {
              Probabilities.gradient(counts.transitions()[i], hmm.transitions(i), gradient, at);
            }
            MixtureSpace space = mixtures.get(unit).get(i);
            at += hmm.states();
            space.addGradient(hmm.mixtures().get(i), counts.mixtures().get(i), point, at, gradient);
            at += space.size();
          }
          double[] exits = frozen.contains(Parameter.TRANSITIONS) ? null : hmm.exits();
          for (int i = 0; exits != null && i < exits.length; i++) {
            Probabilities.gradient(counts.leavingOrNot(i), orNot(exits[i]), gradient, at + 2 * i);
          }
        });
    return gradient;
  }
}
