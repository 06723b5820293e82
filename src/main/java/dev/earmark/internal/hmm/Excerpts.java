package dev.earmark.internal.hmm;

import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.math.Frames;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A bounded sample of short runs of frames, to start a model from. Which runs are drawn depends on
 * the seed and on each sequence's own ups and downs, not on its place, name, offset or scale.
 */
final class Excerpts {
  private static final int FRAMES = 64;

  /** A run that starts at frame {@code from} of a sequence with {@code total} frames. */
  record Excerpt(long key, Frames frames, int from, int total) implements Serializable {}

  private Excerpts() {}

  /** About {@code wanted} frames, or all if there are no more. */
  static List<Excerpt> draw(Training job, long wanted, long seed) {
    List<Excerpt> drawn = List.of();
    // Few, equal sequences can all miss, so the share grows until enough are drawn.
    double share = (double) wanted / job.survey().frames();
    for (long frames = 0; 2 * frames < Math.min(wanted, job.survey().frames()); share *= 4) {
      double bound = share;
      drawn = job.data().fold(batch -> draw(batch, bound, seed), Excerpts::joined);
      frames = drawn.stream().mapToLong(excerpt -> excerpt.frames.count()).sum();
    }
    return drawn.stream().sorted(Comparator.comparingLong(Excerpt::key)).toList();
  }

  private static List<Excerpt> draw(Batch<Transcript> batch, double share, long seed) {
    List<Excerpt> drawn = new ArrayList<>();
    for (Sequence<Transcript> sequence : batch.sequences()) {
      Frames frames = sequence.frames();
      long signature = mixed(frames.signature() + mixed(seed));
      for (int from = 0; from < frames.count(); from += FRAMES) {
        long key = mixed(signature + from) >>> 11;
        if (key * 0x1p-53 < share) {
          Frames run = frames.slice(from, Math.min(frames.count(), from + FRAMES));
          drawn.add(new Excerpt(key, run.compact(), from, frames.count()));
        }
      }
    }
    return drawn;
  }

  private static List<Excerpt> joined(List<Excerpt> earlier, List<Excerpt> later) {
    earlier.addAll(later);
    return earlier;
  }

  /** The SplitMix64 finaliser. */
  private static long mixed(long value) {
    long z = (value + 1) * 0x9e3779b97f4a7c15L;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
