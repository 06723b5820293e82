package dev.earmark.internal.screen;

import java.util.ArrayList;
import java.util.List;

/**
 * The descriptions of a recording's excerpts, in order. Their number is bounded: after about six
 * hours, neighbours are joined and the excerpts are twice as long.
 */
final class Excerpts {
  /** The frames of an excerpt: 5.12 s at the usual hop. */
  static final int FRAMES = 512;

  private static final int MOST = 4096;

  private final List<Traits> done = new ArrayList<>();
  private final List<Traits> open = new ArrayList<>();
  private int joined = 1;

  /** The last excerpt takes in a rest of less than half the usual length, so it is under this. */
  static int longest(int usualFrames) {
    return usualFrames + usualFrames / 2;
  }

  void add(Traits excerpt) {
    open.add(excerpt);
    if (open.size() == joined) {
      close();
    }
    if (done.size() == MOST) {
      for (int i = 0; i < MOST / 2; i++) {
        done.set(i, Traits.join(done.subList(2 * i, 2 * i + 2)));
      }
      done.subList(MOST / 2, MOST).clear();
      joined *= 2;
    }
  }

  private void close() {
    done.add(open.size() == 1 ? open.get(0) : Traits.join(open));
    open.clear();
  }

  /** All the excerpts, after the last was added. */
  List<Traits> finish() {
    if (!open.isEmpty()) {
      close();
    }
    return List.copyOf(done);
  }
}
