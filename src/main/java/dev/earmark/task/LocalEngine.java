package dev.earmark.task;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.kernel.VectorGate;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.task.BatchGroup;
import dev.earmark.internal.task.Loader;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Runs on this machine's threads. */
final class LocalEngine implements Engine {
  /** The share of the heap that training frames may fill before the rest go to disk. */
  private static final double HEAP_SHARE = 0.4;

  private static final int RUN_ENTRIES = 24;

  private final long memoryBytes;

  private record Kept<A>(List<Supplier<Batch<A>>> batches, BatchGroup.Summary summary) {}

  LocalEngine() {
    this((long) (HEAP_SHARE * (double) Runtime.getRuntime().maxMemory()));
  }

  LocalEngine(long memoryBytes) {
    this.memoryBytes = memoryBytes;
  }

  @Override
  public <R> Iterator<Result<R>> map(List<Entry> entries, Work<R> work) {
    expect(VectorGate.Job.LARGE, entries);
    // A clip takes about as long as handing it to another thread, so many go in runs.
    int length = Math.max(1, Math.min(RUN_ENTRIES, entries.size() / (32 * Parallel.threads())));
    List<List<Entry>> runs = new ArrayList<>();
    for (int from = 0; from < entries.size(); from += length) {
      runs.add(entries.subList(from, Math.min(entries.size(), from + length)));
    }
    Iterator<List<Result<R>>> done =
        Parallel.mapOrdered(
            runs.iterator(),
            run -> Parallel.map(run.size(), index -> Result.of(run.get(index), work)));
    return new Iterator<>() {
      private Iterator<Result<R>> current = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        return current.hasNext() || done.hasNext();
      }

      @Override
      public Result<R> next() {
        current = current.hasNext() ? current : done.next().iterator();
        return current.next();
      }
    };
  }

  @Override
  public <A> Shards<Batch<A>> load(
      List<Entry> entries, Loader<A> loader, boolean skipBad, Listener listener) {
    expect(VectorGate.Job.LARGE_FIT, entries);
    List<List<Entry>> groups = BatchGroup.groups(entries);
    BatchStore<A> store = new BatchStore<>(memoryBytes);
    AtomicInteger firstBad = new AtomicInteger(groups.size());
    AtomicInteger done = new AtomicInteger();
    try {
      List<Kept<A>> kept =
          Parallel.map(
              groups.size(),
              index -> {
                BatchGroup<A> loaded =
                    BatchGroup.of(index > firstBad.get() ? List.of() : groups.get(index), loader);
                if (!skipBad && !loaded.summary().faults().isEmpty()) {
                  firstBad.accumulateAndGet(index, Math::min);
                }
                listener.progress(
                    "reading", done.addAndGet(groups.get(index).size()), entries.size());
                return new Kept<>(
                    loaded.batches().stream().map(store::keep).toList(), loaded.summary());
              });
      BatchGroup.Summary.report(kept.stream().map(Kept::summary).toList(), skipBad, listener);
      List<Supplier<Batch<A>>> all = new ArrayList<>();
      kept.forEach(group -> all.addAll(group.batches));
      return store.shards(all);
    } catch (RuntimeException | Error failure) {
      store.close();
      throw failure;
    }
  }

  /** Tells the kernels about how large the inputs are, from the sizes of a few. */
  private static void expect(VectorGate.Job job, List<Entry> entries) {
    int step = 1 + entries.size() / 16;
    long bytes = 0;
    for (int index = 0; index < entries.size(); index += step) {
      bytes += step * BatchGroup.bytes(entries.get(index));
    }
    VectorGate.expect(job, bytes);
  }
}
