package dev.earmark.internal.crf;

import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into pieces that each carry their context, reading no further than they need. */
final class Pieces implements Iterator<Piece> {
  private static final short[] NO_LABELS = {};

  private final FrameStream stream;
  private final Shape shape;
  private final int longest;
  private @Nullable Frames held;

  /** The held frames before this one have been passed on. */
  private int done;

  private boolean ended;

  Pieces(FrameStream stream, Shape shape) {
    this.stream = stream;
    this.shape = shape;
    longest = Math.max(16, Math.min(1024, (1 << 21) / shape.width()));
  }

  private int ready() {
    return held == null ? 0 : held.count() - done - (ended ? 0 : shape.context());
  }

  @Override
  public boolean hasNext() {
    while (ready() <= 0 && !ended) {
      Frames block = stream.next();
      if (block == null) {
        ended = true;
      } else {
        append(block);
      }
    }
    return ready() > 0;
  }

  private void append(Frames block) {
    shape.requireDimensions(block.dimensions());
    int spent = Math.max(0, done - shape.context());
    held =
        held == null || spent == held.count()
            ? block
            : new Frames.Builder().add(held.slice(spent, held.count())).add(block).build();
    done -= spent;
  }

  @Override
  public Piece next() {
    if (!hasNext() || held == null) {
      throw new NoSuchElementException();
    }
    int from = done;
    // Even lengths spare the context that a short last piece would have to compute again.
    done += ready() / (1 + (ready() - 1) / longest);
    return new Piece(held, NO_LABELS, from, done);
  }
}
