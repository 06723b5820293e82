package dev.earmark.internal.model;

import dev.earmark.feature.Input;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.gmm.Densities;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.model.HmmModel;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Frames with a model's scores appended: how far each state's log density lies below the best one,
 * and then that best. All pass through a signed logarithm, since unlikely states lie very far down.
 */
final class HmmScoreFrames implements TimedFrames {
  private final TimedFrames base;
  private final TimedFrames own;
  private final int dimensions;
  private final Densities densities;
  private final Iterator<Frames> blocks;

  // What is left of the latest block of the base, and of the HMMs' own frames.
  private @Nullable Frames unused;
  private @Nullable Frames waiting;

  HmmScoreFrames(TimedFrames base, HmmModel model, Input input) {
    this.base = base;
    dimensions = model.hmms().dimensions();
    densities =
        new Densities(
            model.hmms().units().stream().flatMap(hmm -> hmm.mixtures().stream()).toList());
    own = input.frames(model.frontEnd(), Listener.SILENT);
    blocks = own.blocks(1024);
  }

  @Override
  public @Nullable Frames next() {
    Frames block = unused != null ? unused : base.next();
    if (block == null) {
      return null;
    }
    Frames theirs = take(block.count());
    int count = theirs.count();
    unused = count < block.count() ? block.slice(count, block.count()) : null;
    double[][] scores = Rows.doubles(densities.states(), count);
    densities.score(theirs, scores);
    double[][] columns = new double[block.dimensions() + scores.length + 1][count];
    for (int d = 0; d < block.dimensions(); d++) {
      block.copyColumn(d, 0, count, columns[d], 0);
    }
    double[] best = columns[columns.length - 1];
    Arrays.fill(best, -1e300);
    for (double[] row : scores) {
      Arrays.setAll(best, t -> Math.max(best[t], row[t]));
    }
    for (int state = 0; state < scores.length; state++) {
      double[] row = scores[state];
      Arrays.setAll(columns[block.dimensions() + state], t -> squash(row[t] - best[t]));
    }
    Arrays.setAll(best, t -> squash(best[t] / dimensions));
    return Frames.ofColumns(columns, count);
  }

  private static double squash(double value) {
    return Math.signum(value) * Math.log(1 + Math.min(Math.abs(value), 1e12));
  }

  /** Up to so many of the HMMs' own frames. Both streams have the same framing, so one length. */
  private Frames take(int most) {
    Frames block = waiting != null ? waiting : blocks.next();
    InputException.require(
        block.dimensions() == dimensions,
        "frames have %d dimensions, but the HMMs take %d; give the features they were fitted on",
        block.dimensions(),
        dimensions);
    int count = Math.min(most, block.count());
    waiting = count < block.count() ? block.slice(count, block.count()) : null;
    return block.slice(0, count);
  }

  @Override
  public Timeline timeline() {
    return base.timeline();
  }

  @Override
  public void close() {
    own.close();
    base.close();
  }
}
