package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.math.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The settings of some work on a corpus, and where it runs. A job may be run any number of times.
 *
 * @param <J> the subclass
 */
public abstract class Job<J extends Job<J>> extends Options<J> {
  private static final long serialVersionUID = 1;

  private transient @Nullable Engine engine;

  Job() {}

  /** This job on a cluster, or on any other engine. */
  public J on(Engine other) {
    return with("spark", copy -> ((Job<J>) copy).engine = other);
  }

  Engine engine() {
    return engine != null ? engine : Engine.local();
  }

  /** The entries, with the columns of their matrices in one order. */
  static List<Entry> withColumns(Corpus corpus, List<String> columns) {
    List<Entry> entries = new ArrayList<>(corpus.entries());
    if (!columns.isEmpty()) {
      entries.replaceAll(
          entry ->
              entry.source() == null ? entry : entry.withInput(entry.input().withColumns(columns)));
    }
    return entries;
  }

  /** At most so many entries, evenly spaced. */
  static List<Entry> evenSample(List<Entry> entries, int most) {
    int count = Math.min(most, entries.size());
    return IntStream.range(0, count)
        .mapToObj(index -> entries.get((int) ((long) index * entries.size() / count)))
        .toList();
  }
}
