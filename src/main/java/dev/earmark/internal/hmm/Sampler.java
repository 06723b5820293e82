package dev.earmark.internal.hmm;

import dev.earmark.hmm.Hmm;
import dev.earmark.internal.gmm.Probabilities;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One sequence drawn from an HMM. With end states, it is drawn given that it stops in one. */
public final class Sampler implements FrameStream {
  private static final int BLOCK = 4096;

  /**
   * Further than this many numbers' worth of frames from the end, the end is taken to look alike.
   */
  private static final int HORIZON = 1 << 22;

  private final Hmm hmm;
  private final Random random;

  /** Entry n holds, in proportion, each state's chance to stop after exactly n more frames. */
  private final List<double[]> chances = new ArrayList<>();

  private long remaining;
  private int state = -1;

  /** Draws {@code frames} frames as they are asked for. */
  public Sampler(Hmm hmm, long frames, Random random) {
    this.hmm = hmm;
    this.random = random;
    remaining = frames;
    InputException.require(
        frames >= hmm.shortest(),
        "%d frames, but this model needs %d; ask for more frames",
        frames,
        hmm.shortest());
    double[] latest = new double[hmm.states()];
    Arrays.setAll(latest, hmm::leaving);
    chances.add(latest);
    while (hmm.end() != null && chances.size() < Math.min(frames, HORIZON / hmm.states())) {
      double[] later = latest;
      double total = Math.max(Probabilities.sum(later), Double.MIN_NORMAL);
      latest = new double[hmm.states()];
      Arrays.setAll(latest, i -> Probabilities.sum(times(moves(i), later)) / total);
      chances.add(latest);
    }
  }

  private double[] moves(int from) {
    return IntStream.range(0, hmm.states()).mapToDouble(to -> hmm.moving(from, to)).toArray();
  }

  private static double[] times(double[] a, double[] b) {
    double[] product = new double[a.length];
    for (int i = 0; i < a.length; i++) {
      product[i] = a[i] * b[i];
    }
    return product;
  }

  @Override
  public @Nullable Frames next() {
    if (remaining == 0) {
      return null;
    }
    double[][] rows = new double[(int) Math.min(BLOCK, remaining)][];
    for (int t = 0; t < rows.length; t++) {
      remaining--;
      double[] ahead = chances.get((int) Math.min(remaining, chances.size() - 1));
      double[] weights = times(state < 0 ? hmm.start() : moves(state), ahead);
      if (Probabilities.sum(weights) == 0) {
        throw InputException.of("no path of this length reaches an end state; change the length");
      }
      state = Probabilities.draw(weights, random);
      rows[t] = hmm.mixtures().get(state).sample(random);
    }
    return Frames.ofRows(rows);
  }
}
