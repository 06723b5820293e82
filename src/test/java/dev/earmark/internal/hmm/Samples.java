package dev.earmark.internal.hmm;

import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Generated data, and short ways to fit and score it. */
final class Samples {
  static final HmmOptions DEFAULTS = HmmOptions.defaults();

  private Samples() {}

  static double[][] normal(int frames, int dimensions, Random random) {
    double[][] rows = new double[frames][dimensions];
    for (double[] row : rows) {
      Arrays.setAll(row, d -> random.nextGaussian());
    }
    return rows;
  }

  /** Normal frames around a level that jumps now and then. */
  static double[][] stepped(int frames, int dimensions, Random random) {
    double[][] rows = normal(frames, dimensions, random);
    int level = 0;
    for (double[] row : rows) {
      level = random.nextInt(12) == 0 ? random.nextInt(4) : level;
      for (int d = 0; d < dimensions; d++) {
        row[d] += 3 * ((level + d) % 4) + 0.5 * row[0];
      }
    }
    return rows;
  }

  static Shards<Batch<Transcript>> shards(List<double[][]> sequences) {
    List<Sequence<Transcript>> all = new ArrayList<>();
    for (double[][] rows : sequences) {
      all.add(new Sequence<>("s" + all.size(), Frames.ofRows(rows), Transcript.LONE));
    }
    return Shards.of(Batch.pack(all, Transcript::equals));
  }

  static HmmTrainer trainer(double[][]... sequences) {
    return new HmmTrainer(shards(List.of(sequences)), FrameTraits.MATRICES, Listener.SILENT);
  }

  static double score(HmmSet set, double[][]... sequences) {
    Recogniser recogniser = new Recogniser(set, 1);
    return Arrays.stream(sequences)
        .mapToDouble(rows -> recogniser.score(Frames.ofRows(rows).stream()).logLikelihoods()[0])
        .sum();
  }
}
