package dev.earmark.internal.hmm;

import dev.earmark.internal.gmm.Moments;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What one pass over the training data shows.
 *
 * @param spoken the number of labels in all the transcripts
 * @param framesByLabel a transcript's frames are shared out equally among its labels
 * @param usesByLabel how often each label was given, without the copies made for training
 * @param silent whether some sequence is all silence
 * @param pauses whether some transcript allows pauses
 * @param connected whether some transcript has several labels
 * @param name the name of the first sequence
 */
record DataSummary(
    Moments moments,
    long sequences,
    long spoken,
    TreeMap<String, Long> framesByLabel,
    TreeMap<String, Long> usesByLabel,
    boolean silent,
    boolean pauses,
    boolean connected,
    String name)
    implements Serializable {

  static DataSummary of(Shards<Batch<Transcript>> data) {
    return data.fold(DataSummary::of, DataSummary::merge);
  }

  private static DataSummary of(Batch<Transcript> batch) {
    Sequence<Transcript> first = batch.sequences().get(0);
    Transcript transcript = first.target();
    TreeMap<String, Long> frames = new TreeMap<>();
    TreeMap<String, Long> uses = new TreeMap<>();
    long given =
        batch.sequences().stream().filter(one -> !one.name().endsWith(HmmTrainer.COPY)).count();
    for (String label : transcript.labels()) {
      uses.merge(label, given, Long::sum);
      frames.merge(label, (long) batch.frames().count() / transcript.labels().size(), Long::sum);
    }
    Moments moments = Moments.of(batch.frames());
    int count = batch.sequences().size();
    return new DataSummary(
        moments,
        count,
        (long) count * transcript.labels().size(),
        frames,
        uses,
        frames.isEmpty(),
        transcript.pauses(),
        transcript.labels().size() > 1,
        first.name());
  }

  private DataSummary merge(DataSummary other) {
    if (other.dimensions() != dimensions()) {
      throw InputException.of(
          "%s: frames have %d dimensions, but those of %s have %d; give inputs of one kind",
          other.name, other.dimensions(), name, dimensions());
    }
    other.framesByLabel.forEach((label, frames) -> framesByLabel.merge(label, frames, Long::sum));
    other.usesByLabel.forEach((label, uses) -> usesByLabel.merge(label, uses, Long::sum));
    return new DataSummary(
        moments.merge(other.moments),
        sequences + other.sequences,
        spoken + other.spoken,
        framesByLabel,
        usesByLabel,
        silent || other.silent,
        pauses || other.pauses,
        connected || other.connected,
        name);
  }

  /** Whether the data is for a lone HMM, whose label is empty. */
  boolean isLone() {
    return framesByLabel.containsKey("");
  }

  /** The label with the fewest frames, and their number. */
  Map.Entry<String, Long> thinnestLabel() {
    return Collections.min(framesByLabel.entrySet(), Map.Entry.comparingByValue());
  }

  long frames() {
    return moments.count();
  }

  int dimensions() {
    return moments.means().length;
  }

  /** The point that statistics are taken from. */
  double[] origin() {
    return moments.means();
  }

  /**
   * Frames overlap, so their evidence is overstated, and a switch must cost enough to make up for
   * it: more for words than for phones, which have few frames to pay with.
   */
  double switchCost() {
    long frames = framesByLabel.values().stream().mapToLong(Long::longValue).sum();
    return dimensions() * Math.min(1.1, 0.03 * frames / spoken);
  }

  /** What a message calls the data. */
  String describe() {
    return sequences == 1 ? name : name + " and " + (sequences - 1) + " more";
  }
}
