package dev.earmark.task;

import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.FrameFile;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Keeps batches in memory up to a budget, and the frames of the rest in a temporary file. */
final class BatchStore<A> {
  private final FrameFile file = new FrameFile();
  private long freeBytes;

  private record Head<A>(String name, int frames, A target) {}

  BatchStore(long memoryBytes) {
    freeBytes = memoryBytes;
  }

  /** Takes a batch, and returns the way to get it back. */
  Supplier<Batch<A>> keep(Batch<A> batch) {
    if (reserve(batch.frames().heapBytes())) {
      return () -> batch;
    }
    Frames stored = Frames.ofPages(List.of(file.write(batch.frames())));
    List<Head<A>> heads = new ArrayList<>();
    batch
        .sequences()
        .forEach(own -> heads.add(new Head<>(own.name(), own.frames().count(), own.target())));
    return () -> restore(stored.slice(0, stored.count()), heads);
  }

  private synchronized boolean reserve(long bytes) {
    boolean fits = bytes <= freeBytes;
    freeBytes -= fits ? bytes : 0;
    return fits;
  }

  private static <A> Batch<A> restore(Frames frames, List<Head<A>> heads) {
    List<Sequence<A>> sequences = new ArrayList<>();
    int at = 0;
    for (Head<A> head : heads) {
      sequences.add(new Sequence<>(head.name, frames.slice(at, at + head.frames), head.target));
      at += head.frames;
    }
    return new Batch<>(frames, sequences);
  }

  /** The batches as shards. Closing those closes this store. */
  Shards<Batch<A>> shards(List<Supplier<Batch<A>>> batches) {
    return new Shards<>() {
      @Override
      public int count() {
        return batches.size();
      }

      @Override
      public Batch<A> get(int index) {
        return batches.get(index).get();
      }

      @Override
      public void close() {
        BatchStore.this.close();
      }
    };
  }

  void close() {
    file.close();
  }
}
