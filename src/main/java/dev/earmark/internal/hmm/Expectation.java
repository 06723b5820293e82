package dev.earmark.internal.hmm;

import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.chain.Graph;
import dev.earmark.internal.chain.Posteriors;
import dev.earmark.internal.chain.Window;
import dev.earmark.internal.gmm.Densities;
import dev.earmark.internal.gmm.MixtureStatistics;
import dev.earmark.internal.gmm.ScoredFrames;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.Frames;
import dev.earmark.math.Parallel;
import java.util.List;
import java.util.Objects;

/** The E step: from frames and a network to expected counts. Every trainer shares it. */
final class Expectation {
  private final UnitGraph network;
  private final Densities densities;
  private final double scale;

  /** All log scores are multiplied by {@code scale}; statistics are relative to {@code origin}. */
  Expectation(UnitGraph network, double[] origin, double scale) {
    this.network = network;
    this.densities = new Densities(network.mixtures, origin);
    this.scale = scale;
  }

  /** The counts of all the data, each sequence held to its transcript. */
  static HmmStatistics of(HmmSet set, Shards<Batch<Transcript>> data, double[] origin) {
    return data.fold(batch -> of(set, batch, origin, 1), HmmStatistics::merge);
  }

  static HmmStatistics of(HmmSet set, Batch<Transcript> batch, double[] origin, double scale) {
    UnitGraph network = UnitGraph.sequence(set, batch.sequences().get(0).target(), false);
    return new Expectation(network, origin, scale).over(batch);
  }

  HmmStatistics over(Batch<Transcript> batch) {
    int[] lengths = new int[batch.sequences().size()];
    for (int index = 0; index < lengths.length; index++) {
      lengths[index] = batch.sequences().get(index).frames().count();
    }
    Frames frames = batch.frames();
    return Window.fold(
        network.graph.scaled(scale),
        lengths,
        densities.gaussians(),
        (from, count) -> scaled(densities.score(frames.slice(from, from + count)), count),
        window -> over(batch, window),
        HmmStatistics::merge);
  }

  private HmmStatistics over(Batch<Transcript> batch, Window window) {
    Frames frames = batch.frames().slice(window.from(), window.from() + window.count());
    ScoredFrames evaluation = densities.evaluate(frames);
    Posteriors posteriors = window.smooth(scaled(evaluation.nodes(), frames.count()));
    HmmStatistics statistics = byUnit(evaluation.statistics(posteriors.rows()));
    countMoves(posteriors, statistics);
    statistics.logLikelihood = posteriors.logTotal();
    for (int index = posteriors.logTotals().length - 1; index >= 0; index--) {
      if (!Double.isFinite(posteriors.logTotals()[index])) {
        statistics.impossible = batch.sequences().get(window.sequence() + index).name();
      }
    }
    return statistics;
  }

  /** The counts of frames that are each given to one row outright. Moves are not counted. */
  HmmStatistics assigned(Frames frames, int[] rows) {
    int block = Math.max(16, Math.min(1024, (1 << 21) / densities.gaussians()));
    return Parallel.fold(
        (frames.count() - 1) / block + 1,
        index -> {
          int from = index * block;
          int count = Math.min(block, frames.count() - from);
          double[][] certain = Rows.doubles(densities.states(), count);
          for (int t = 0; t < count; t++) {
            certain[rows[from + t]][t] = 1;
          }
          return byUnit(densities.evaluate(frames.slice(from, from + count)).statistics(certain));
        },
        HmmStatistics::merge);
  }

  private double[][] scaled(double[][] nodes, int count) {
    for (int row = 0; row < densities.states() && scale != 1; row++) {
      for (int t = 0; t < count; t++) {
        nodes[row][t] *= scale;
      }
    }
    return nodes;
  }

  private HmmStatistics byUnit(List<MixtureStatistics> rows) {
    HmmStatistics statistics = new HmmStatistics();
    for (int unit : network.units) {
      int first = network.firstRows[unit];
      int end = first + network.set.units().get(unit).states();
      statistics.units.put(unit, new HmmStatistics.Unit(List.copyOf(rows.subList(first, end))));
    }
    return statistics;
  }

  /** Entering a unit from another counts as starting it, and as an exit from the other. */
  private void countMoves(Posteriors posteriors, HmmStatistics statistics) {
    for (int state = 0; state < network.builder.states(); state++) {
      unit(statistics, state).starts()[own(state)] += posteriors.starts()[state];
      unit(statistics, state).exits()[own(state)] += posteriors.ends()[state];
    }
    List<Graph.Edge> edges = network.graph.edges();
    for (int id = 0; id < edges.size(); id++) {
      int from = edges.get(id).from();
      int to = edges.get(id).to();
      double count = posteriors.edges()[id];
      if (id < network.builder.innerEdges()) {
        unit(statistics, from).transitions()[own(from)][own(to)] += count;
        continue;
      }
      if (from != Graph.JUNCTION) {
        unit(statistics, from).exits()[own(from)] += count;
      }
      if (to != Graph.JUNCTION) {
        unit(statistics, to).starts()[own(to)] += count;
      }
    }
  }

  /** The number that a state of the graph has in its unit. */
  private int own(int state) {
    return state - network.builder.copyOf(state).first();
  }

  private HmmStatistics.Unit unit(HmmStatistics statistics, int state) {
    return Objects.requireNonNull(statistics.units.get(network.builder.copyOf(state).label()));
  }
}
