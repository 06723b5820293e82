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

  private static final int LONG_SEGMENT = 64;

  /** How often a label gave way to another, and the first place where it did. */
  record Change(long count, String sequence, int frame) implements Serializable {}

  final int dimensions;
  private final String firstName;
  long sequences;

  /** The frames of each label. */
  final long[] frames;

  /** The number of runs of each label. */
  final long[] runs;

  /**
   * For each label, its segments by length in frames, where both ends are known. Long ones count
   * together.
   */
  private final long[][] segmentLengths;

  /** By {@code from * labels + to}. A label follows itself where two of its segments touch. */
  final Map<Integer, Change> changes = new HashMap<>();

  /** The length of each sequence, in order. Mixed copies share their original's name. */
  final Map<String, Integer> lengths = new LinkedHashMap<>();

  private LabelCounts(Batch<short[]> batch, int labels) {
    dimensions = batch.frames().dimensions();
    firstName = batch.sequences().get(0).name();
    sequences = batch.sequences().size();
    frames = new long[labels];
    runs = new long[labels];
    segmentLengths = new long[labels][LONG_SEGMENT + 1];
    for (Sequence<short[]> sequence : batch.sequences()) {
      short[] targets = sequence.target();
      if (targets.length != sequence.frames().count()) {
        throw InputException.of(
            "%s: %d labels for %d frames; give one a frame",
            sequence.name(), targets.length, sequence.frames().count());
      }
      lengths.merge(sequence.name(), targets.length, Math::max);
      count(targets, sequence.name());
    }
  }

  static LabelCounts of(Shards<Batch<short[]>> data, int labels) {
    return data.fold(batch -> new LabelCounts(batch, labels), LabelCounts::merge);
  }

  private void count(short[] targets, String sequence) {
    int previous = Targets.UNKNOWN;
    for (int start = 0, end = 1; start < targets.length; start = end++) {
      int label = Targets.label(targets[start]);
      while (end < targets.length && targets[end] == label) {
        end++;
      }
      InputException.require(
          label >= Targets.UNKNOWN && label < frames.length,
          "%s: frame %d has label %d; use 0 to %d, or -1 for unknown",
          sequence,
          start,
          label,
          frames.length - 1);
      if (label != Targets.UNKNOWN) {
        frames[label] += end - start;
        runs[label]++;
      }
      if (label != Targets.UNKNOWN && previous != Targets.UNKNOWN) {
        note(previous * frames.length + label, new Change(1, sequence, start));
        if (end < targets.length && targets[end] != Targets.UNKNOWN) {
          segmentLengths[label][Math.min(end - start, LONG_SEGMENT)]++;
        }
      }
      previous = label;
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
    for (int label = 0; label < frames.length; label++) {
      for (int length = 0; length <= LONG_SEGMENT; length++) {
        segmentLengths[label][length] += later.segmentLengths[label][length];
      }
    }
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

  /**
   * The length in frames that this share of a label's whole segments do not exceed; 0 if it has
   * none.
   */
  int lengthQuantile(int label, double share) {
    double wanted = share * Arrays.stream(segmentLengths[label]).sum();
    int length = 0;
    for (long seen = 0; seen < wanted; seen += segmentLengths[label][length]) {
      length++;
    }
    return length;
  }

  /** Whether two segments of this label ever touch. */
  boolean touches(int label) {
    return changes.containsKey(label * frames.length + label);
  }

  /**
   * The smoothed log probability that a frame of one label is followed by the start of a segment.
   */
  double logChange(int from, int to) {
    Change change = changes.get(from * frames.length + to);
    return logShare(change == null ? 0 : change.count, from);
  }

  /** The smoothed log probability that a segment goes on after a frame. */
  double logStay(int label) {
    return logShare(frames[label] - runs[label], label);
  }

  private double logShare(long count, int label) {
    return Math.log((count + 0.2) / (frames[label] + 0.2 * frames.length));
  }

  /** Refuses data that takes a transition which the CRF forbids. */
  void requireAllowed(Crf crf) {
    List<String> labels = crf.labels();
    double[][] transitions = crf.transitions();
    for (int from = 0; from < labels.size(); from++) {
      InputException.require(
          transitions[from][from] > Double.NEGATIVE_INFINITY
              || frames[from] == runs[from]
              || crf.shape().states().hasEdges(from),
          "'%s' may not follow itself, but lasts more than a frame in the labels; allow it",
          labels.get(from));
      for (int to = 0; to < labels.size(); to++) {
        Change change = changes.get(from * labels.size() + to);
        if (change != null && from != to && transitions[from][to] == Double.NEGATIVE_INFINITY) {
          throw InputException.of(
              "%s: '%s' follows '%s' at frame %d, which is forbidden; correct the labels or allow it",
              change.sequence, labels.get(to), labels.get(from), change.frame);
        }
      }
    }
  }
}
