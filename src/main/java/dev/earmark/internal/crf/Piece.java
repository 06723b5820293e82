package dev.earmark.internal.crf;

import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.math.Frames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The frames from {@code from} up to {@code to} of a sequence. The rest of it is their context.
 *
 * @param labels a {@link Targets target} for each frame of the whole sequence, or none when only
 *     scores are wanted
 */
record Piece(Frames frames, short[] labels, int from, int to) {
  static Piece whole(Sequence<short[]> sequence, Crf crf) {
    short[] targets = Targets.expressible(sequence.target(), crf);
    return new Piece(sequence.frames(), targets, 0, targets.length);
  }

  /** The sequences of a batch. Without context they can share its frames, and be read as one. */
  static List<Piece> of(Batch<short[]> batch, Crf crf) {
    if (crf.shape().context() > 0
        || !crf.shape().states().areSingle()
        || batch.sequences().size() == 1) {
      return batch.sequences().stream().map(sequence -> whole(sequence, crf)).toList();
    }
    List<Piece> pieces = new ArrayList<>();
    short[] labels = new short[batch.frames().count()];
    int at = 0;
    for (Sequence<short[]> sequence : batch.sequences()) {
      int count = sequence.target().length;
      System.arraycopy(Targets.expressible(sequence.target(), crf), 0, labels, at, count);
      pieces.add(new Piece(batch.frames(), labels, at, at + count));
      at += count;
    }
    return pieces;
  }

  /** The same frames in fewer pieces, where neighbours go on in the same matrix. */
  static List<Piece> joined(List<Piece> pieces) {
    List<Piece> runs = new ArrayList<>();
    for (Piece piece : pieces) {
      Piece last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
      if (last != null && last.frames.equals(piece.frames) && last.to == piece.from) {
        runs.set(runs.size() - 1, last.part(0, last.count() + piece.count()));
      } else {
        runs.add(piece);
      }
    }
    return runs;
  }

  int count() {
    return to - from;
  }

  /** A part of this piece, counted from its first frame. */
  Piece part(int start, int end) {
    return new Piece(frames, labels, from + start, from + end);
  }

  /** Copies values from {@code offset} frames into the piece. Past an end, the edge repeats. */
  void copyColumn(int dimension, int offset, int length, double[] target, int at) {
    int start = from + offset;
    int first = Math.min(Math.max(-start, 0), length);
    int last = Math.max(Math.min(frames.count() - start, length), first);
    if (first > 0) {
      Arrays.fill(target, at, at + first, frames.get(0, dimension));
    }
    if (last > first) {
      frames.copyColumn(dimension, start + first, last - first, target, at + first);
    }
    if (last < length) {
      Arrays.fill(target, at + last, at + length, frames.get(frames.count() - 1, dimension));
    }
  }

  static int frames(List<Piece> pieces) {
    int count = 0;
    for (Piece piece : pieces) {
      count += piece.count();
    }
    return count;
  }

  /** The parts that hold {@code count} frames from {@code from}, with the pieces end to end. */
  static List<Piece> within(List<Piece> pieces, int from, int count) {
    List<Piece> parts = new ArrayList<>();
    int at = 0;
    for (Piece piece : pieces) {
      int start = Math.max(from - at, 0);
      int end = Math.min(from + count - at, piece.count());
      if (start < end) {
        parts.add(piece.part(start, end));
      }
      at += piece.count();
    }
    return parts;
  }
}
