package dev.earmark.internal.crf;

import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The stretches of the data that judge training and take no part in it. They are spread over all
 * the sequences, so one long recording does as well as many short ones.
 */
final class HoldOut implements Serializable {
  private static final long serialVersionUID = 1;

  /** More held-out frames than this would tell no more. */
  private static final int MOST_FRAMES = 200_000;

  private record Stretch(String sequence, int index) implements Serializable {}

  private final int stretchFrames;
  private final Map<String, BitSet> held = new HashMap<>();

  /** Picks stretches at random, up to a share of the frames and a third of any label's. */
  HoldOut(Shards<Batch<short[]>> data, LabelCounts labels, double share, long seed) {
    long distinct = labels.lengths.values().stream().mapToLong(length -> length).sum();
    int frames = (int) Math.max(20, Math.min(3000, distinct / 80));
    stretchFrames = frames;
    if (share == 0) {
      return;
    }
    Map<Stretch, Map<Short, Long>> counts =
        data.fold(batch -> count(batch, frames), HoldOut::merge);
    List<Stretch> order = new ArrayList<>(counts.keySet());
    Collections.shuffle(order, new Random(seed));
    double wanted = Math.min(MOST_FRAMES, share * labels.knownFrames());
    long[] taken = new long[labels.frames.length];
    for (Stretch stretch : order) {
      var own = counts.getOrDefault(stretch, Map.of()).entrySet();
      double most = Math.max(share, 1 / 3.0);
      if (wanted > 0
          && own.stream()
              .allMatch(
                  e -> taken[e.getKey()] + e.getValue() <= most * labels.frames[e.getKey()])) {
        held.computeIfAbsent(stretch.sequence, name -> new BitSet()).set(stretch.index);
        for (var entry : own) {
          taken[entry.getKey()] += entry.getValue();
          wanted -= entry.getValue();
        }
      }
    }
  }

  /** The frames of each label in each stretch that has any. */
  private static Map<Stretch, Map<Short, Long>> count(Batch<short[]> batch, int stretchFrames) {
    Map<Stretch, Map<Short, Long>> counts = new LinkedHashMap<>();
    for (Sequence<short[]> sequence : batch.sequences()) {
      short[] labels = sequence.target();
      for (int from = 0, to = 1; from < labels.length; to++) {
        if (to == labels.length || to % stretchFrames == 0 || labels[to] != labels[from]) {
          if (labels[from] != Targets.UNKNOWN) {
            counts
                .computeIfAbsent(
                    new Stretch(sequence.name(), from / stretchFrames), key -> new HashMap<>())
                .merge((short) Targets.label(labels[from]), (long) (to - from), Long::sum);
          }
          from = to;
        }
      }
    }
    return counts;
  }

  private static Map<Stretch, Map<Short, Long>> merge(
      Map<Stretch, Map<Short, Long>> earlier, Map<Stretch, Map<Short, Long>> later) {
    later.forEach(
        (stretch, counts) -> {
          Map<Short, Long> sums = earlier.computeIfAbsent(stretch, key -> new HashMap<>());
          counts.forEach((label, count) -> sums.merge(label, count, Long::sum));
        });
    return earlier;
  }

  boolean isEmpty() {
    return held.isEmpty();
  }

  /** The longest pieces of a batch that are held out, or that are not. */
  List<Piece> pieces(Batch<short[]> batch, Crf crf, boolean heldOut) {
    List<Piece> pieces = new ArrayList<>();
    for (Sequence<short[]> sequence : batch.sequences()) {
      Piece whole = Piece.whole(sequence, crf);
      BitSet marks = held.getOrDefault(sequence.name(), new BitSet());
      for (int first = 0; (long) first * stretchFrames < whole.count(); ) {
        int next = marks.get(first) ? marks.nextClearBit(first) : marks.nextSetBit(first);
        next = next < 0 ? whole.count() / stretchFrames + 1 : next;
        if (marks.get(first) == heldOut) {
          int end = (int) Math.min(whole.count(), (long) next * stretchFrames);
          pieces.add(whole.part(first * stretchFrames, end));
        }
        first = next;
      }
    }
    return pieces;
  }
}
