package dev.earmark.internal.math;

import dev.earmark.math.Frames;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * Sequences laid end to end, so that kernels run over full vectors however short each one is.
 *
 * @param frames the frames of all the sequences
 * @param sequences the sequences in order, as views of those frames
 */
public record Batch<A>(Frames frames, List<Sequence<A>> sequences) implements Serializable {
  /** A batch holds at most this many frames, unless it is one longer sequence. */
  public static final int FRAMES = 4096;

  /** Packs sequences in order. Neighbours share a batch if they fit and their targets allow. */
  public static <A> List<Batch<A>> pack(List<Sequence<A>> sequences, BiPredicate<A, A> mayShare) {
    List<Batch<A>> batches = new ArrayList<>();
    int from = 0;
    while (from < sequences.size()) {
      Sequence<A> first = sequences.get(from);
      long frames = first.frames().count();
      int to = from + 1;
      for (; to < sequences.size(); to++) {
        frames += sequences.get(to).frames().count();
        if (frames > FRAMES || !mayShare.test(first.target(), sequences.get(to).target())) {
          break;
        }
      }
      batches.add(of(sequences.subList(from, to)));
      from = to;
    }
    return batches;
  }

  /** Joins sequences into one batch. */
  public static <A> Batch<A> of(List<Sequence<A>> sequences) {
    if (sequences.size() == 1) {
      return new Batch<>(sequences.get(0).frames(), List.copyOf(sequences));
    }
    Frames.Builder builder = new Frames.Builder();
    sequences.forEach(sequence -> builder.add(sequence.frames()));
    Frames joined = builder.build();
    List<Sequence<A>> views = new ArrayList<>();
    int at = 0;
    for (Sequence<A> sequence : sequences) {
      int end = at + sequence.frames().count();
      views.add(new Sequence<>(sequence.name(), joined.slice(at, end), sequence.target()));
      at = end;
    }
    return new Batch<>(joined, List.copyOf(views));
  }
}
