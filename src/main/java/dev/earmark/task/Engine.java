package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.internal.Internal;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.task.Loader;
import dev.earmark.math.Listener;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the work on a corpus runs: on this machine's threads, or on a cluster. */
public interface Engine extends AutoCloseable {
  /** Work on one entry. What it captures and returns must be serializable. */
  @FunctionalInterface
  interface Work<R> extends Serializable {
    R apply(Entry entry, Listener listener);
  }

  /** This machine's threads. Training frames that do not fit in the heap wait on disk. */
  static Engine local() {
    return new LocalEngine();
  }

  /** Whether the work runs in this process. */
  default boolean isLocal() {
    return true;
  }

  /** Works on each entry, and gives the results in order, not far ahead of the reader. */
  <R> Iterator<Result<R>> map(List<Entry> entries, Work<R> work);

  /**
   * As {@link #map}, for a stage of a job. The listener hears of its progress, its warnings and the
   * entries that fail, while the rest go on. The work is done as the results are read, once.
   */
  default <R> Iterable<Result<R>> run(
      String stage, Corpus corpus, Work<R> work, Listener listener) {
    return () -> new Stage<>(this, stage, corpus.entries(), work, listener);
  }

  /**
   * Makes the training sequences of the entries once, and keeps them for many passes. Close the
   * result. The shards depend on the entries alone, so every engine gives the same.
   *
   * @param skipBad whether a bad entry is only a warning
   * @hidden
   */
  @Internal
  <A> Shards<Batch<A>> load(
      List<Entry> entries, Loader<A> loader, boolean skipBad, Listener listener);

  /**
   * The front end for the entries, or null if they are all matrices. Unless the options give a
   * rate, the lowest among the recordings decides.
   */
  default @Nullable FrontEnd resolve(
      FrontEndOptions options, List<Entry> entries, Listener listener) {
    boolean recordings = entries.stream().anyMatch(Rates::isRecording);
    options.requireUsed(recordings);
    if (!recordings) {
      return null;
    }
    int rateHz =
        options.rateHz() != 0
            ? options.rateHz()
            : Rates.lowest(this, entries, options.highestRateHz(), listener);
    return new FrontEnd(options.withRateHz(rateHz));
  }

  @Override
  default void close() {}
}
