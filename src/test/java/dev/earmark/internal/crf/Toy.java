package dev.earmark.internal.crf;

import dev.earmark.crf.CrfOptions;
import dev.earmark.internal.chain.BestPaths;
import dev.earmark.internal.chain.Span;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Generated sequences whose labels come in runs, and shift one column each. */
final class Toy {
  private Toy() {}

  static List<String> labels(int count) {
    return IntStream.range(0, count).mapToObj(label -> "label " + label).toList();
  }

  static short[] runs(int frames, int labels, Random random) {
    short[] targets = new short[frames];
    for (int t = 0; t < frames; t++) {
      targets[t] =
          t == 0 || random.nextInt(12) == 0 ? (short) random.nextInt(labels) : targets[t - 1];
    }
    return targets;
  }

  static double[][] rows(short[] targets, int dimensions, double shift, Random random) {
    double[][] rows = new double[targets.length][dimensions];
    for (int t = 0; t < rows.length; t++) {
      Arrays.setAll(rows[t], d -> random.nextGaussian());
      rows[t][targets[t] % dimensions] += shift;
    }
    return rows;
  }

  static Sequence<short[]> sequence(int frames, int dimensions, int labels, Random random) {
    short[] targets = runs(frames, labels, random);
    return of(rows(targets, dimensions, 2, random), targets);
  }

  static Sequence<short[]> of(double[][] rows, short[] targets) {
    return new Sequence<>("toy " + Arrays.hashCode(targets), Frames.ofRows(rows), targets);
  }

  static CrfTrainer trainer(List<Sequence<short[]>> sequences, CrfOptions options) {
    return new CrfTrainer(
        Shards.of(Batch.pack(sequences, (a, b) -> true)), options, Listener.SILENT);
  }

  static Crf random(Shape shape, Random random) {
    double[] weights = random.doubles(shape.weightCount(), -0.6, 0.6).toArray();
    double[] means = random.doubles(shape.dimensions()).toArray();
    double[] gains = random.doubles(shape.dimensions(), 0.5, 2).toArray();
    return new Crf(labels(shape.labels()), shape, new Scaling(means, gains, 30), weights);
  }

  /** The state scores as {@code [frame][label]}, from a stream in blocks of some size. */
  static List<double[]> scores(Crf crf, Frames frames, int block) {
    var blocks = frames.stream().blocks(block);
    List<double[]> rows = new ArrayList<>();
    crf.score(
        () -> blocks.hasNext() ? blocks.next() : null,
        block < 100,
        (scores, count) -> {
          for (int t = 0; t < count; t++) {
            int frame = t;
            rows.add(Arrays.stream(scores).mapToDouble(row -> row[frame]).toArray());
          }
        });
    return rows;
  }

  static int[] tags(Crf crf, Frames frames) {
    var best = new BestPaths(crf.graph(), 1);
    crf.score(frames.stream(), false, best::accept);
    int[] tags = new int[frames.count()];
    for (Span span : crf.shape().states().spans(best.finish().get(0))) {
      Arrays.fill(tags, (int) span.start(), (int) span.end(), span.label());
    }
    return tags;
  }

  static double error(Crf crf, Sequence<short[]> sequence) {
    int[] tags = tags(crf, sequence.frames());
    return IntStream.range(0, tags.length).filter(t -> tags[t] != sequence.target()[t]).count()
        / (double) tags.length;
  }
}
