package dev.earmark.internal.crf;

import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a first pass over the training data counts. */
final class LabelCounts implements Serializable {
  private static final long serialVersionUID = 1;

  /** How often a label gave way to another, and the first place where it did. */
  record Change(long count, String sequence, int frame) implements Serializable {}

  final int dimensions;
  private final String firstName;
  long sequences;

  /** The frames of each label. */
  final long[] frames;

  /** The number of runs of each label. */
  final long[] runs;

  /** By {@code from * labels + to}, for different labels. */
  final Map<Integer, Change> changes = new HashMap<>();

  /** The length of each sequence, in order. Mixed copies share their original's name. */
  final Map<String, Integer> lengths = new LinkedHashMap<>();

  private LabelCounts(Batch<short[]> batch, int labels) {
    dimensions = batch.frames().dimensions();
    firstName = batch.sequences().get(0).name();
    sequences = batch.sequences().size();
    frames = new long[labels];
    runs = new long[labels];
    for (Sequence<short[]> sequence : batch.sequences()) {
      short[] targets = sequence.target();
      if (targets.length != sequence.frames().count()) {
        throw InputException.of(
            "%s: %d labels for %d frames; give one a frame",
            sequence.name(), targets.length, sequence.frames().count());
      }
      lengths.merge(sequence.name(), targets.length, Math::max);
      for (int t = 0; t < targets.length; t++) {
        count(t == 0 ? Crf.UNKNOWN : targets[t - 1], targets[t], sequence.name(), t);
      }
    }
  }

  static LabelCounts of(Shards<Batch<short[]>> data, int labels) {
    return data.fold(batch -> new LabelCounts(batch, labels), LabelCounts::merge);
  }

  private void count(int previous, int label, String sequence, int frame) {
    if (label == Crf.UNKNOWN) {
      return;
    }
    if (label < 0 || label >= frames.length) {
      throw InputException.of(
          "%s: frame %d has label %d; use 0 to %d, or -1 for unknown",
          sequence, frame, label, frames.length - 1);
    }
    frames[label]++;
    if (label != previous) {
      runs[label]++;
      if (previous != Crf.UNKNOWN) {
        note(previous * frames.length + label, new Change(1, sequence, frame));
      }
    }
  }

  private void note(int pair, Change change) {
    changes.merge(pair, change, (a, b) -> new Change(a.count + b.count, a.sequence, a.frame));
  }

  private LabelCounts merge(LabelCounts later) {
    if (later.dimensions != dimensions) {
      throw InputException.of(
          "%s: frames have %d dimensions, but those of %s have %d; give inputs of one kind",
          later.firstName, later.dimensions, firstName, dimensions);
    }
    sequences += later.sequences;
    Arrays.setAll(frames, label -> frames[label] + later.frames[label]);
    Arrays.setAll(runs, label -> runs[label] + later.runs[label]);
    later.changes.forEach(this::note);
    later.lengths.forEach((name, length) -> lengths.merge(name, length, Math::max));
    return this;
  }

  long knownFrames() {
    return Arrays.stream(frames).sum();
  }

  /** The frames in a run of one label, on average. */
  double meanRun() {
    return (double) knownFrames() / Arrays.stream(runs).sum();
  }

  /** The smoothed log probability that one label follows another. */
  double logTransition(int from, int to) {
    Change change = changes.get(from * frames.length + to);
    long count = from == to ? frames[from] - runs[from] : change == null ? 0 : change.count;
    return Math.log((count + 0.2) / (frames[from] + 0.2 * frames.length));
  }

  /** Refuses data that takes a transition which the CRF forbids. */
  void requireAllowed(Crf crf) {
    List<String> labels = crf.labels();
    double[][] transitions = crf.transitions();
    for (int from = 0; from < labels.size(); from++) {
      InputException.require(
          transitions[from][from] > Double.NEGATIVE_INFINITY || frames[from] == runs[from],
          "'%s' may not follow itself, but lasts more than a frame in the labels; allow it",
          labels.get(from));
      for (int to = 0; to < labels.size(); to++) {
        Change change = changes.get(from * labels.size() + to);
        if (change != null && transitions[from][to] == Double.NEGATIVE_INFINITY) {
          throw InputException.of(
              "%s: '%s' follows '%s' at frame %d, which is forbidden; correct the labels or allow it",
              change.sequence, labels.get(to), labels.get(from), change.frame);
        }
      }
    }
  }
}
