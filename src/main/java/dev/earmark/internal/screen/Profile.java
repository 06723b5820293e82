package dev.earmark.internal.screen;

import dev.earmark.feature.Timeline;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that screening needs to know of one input. Its size is bounded.
 *
 * @param key comes from the frames, whatever their loudness, so that the input knows itself again
 * @param excerpts in order of time
 * @param sound null for a frame matrix
 */
public record Profile(long key, List<Traits> excerpts, Timeline timeline, @Nullable Sound sound)
    implements Serializable {
  /** A passage has at most this many excerpts, about 20 s. */
  private static final int PASSAGE_EXCERPTS = 4;

  /** Twelve excerpts are about a minute. */
  private static final int MINUTE_EXCERPTS = 12;

  /** The excerpts from one index up to another. */
  record Passage(Traits traits, int from, int to) implements Serializable {
    /** The minute in which it starts. */
    int minute() {
      return from / MINUTE_EXCERPTS;
    }
  }

  /** The input as even passages: one, unless it is long. */
  List<Passage> passages() {
    int count = (excerpts.size() + PASSAGE_EXCERPTS - 1) / PASSAGE_EXCERPTS;
    List<Passage> passages = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      passages.add(passage(i * excerpts.size() / count, (i + 1) * excerpts.size() / count));
    }
    return passages;
  }

  Passage passage(int from, int to) {
    Traits joined = to - from == 1 ? excerpts.get(from) : Traits.join(excerpts.subList(from, to));
    return new Passage(joined, from, to);
  }
}
