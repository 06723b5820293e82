package dev.earmark.task;

import dev.earmark.internal.io.ScratchFile;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps batches in memory up to a budget, and the frames of the rest in a temporary file, column
 * after column.
 */
final class BatchStore<A> {
  private static final ThreadLocal<ByteBuffer> BUFFER =
      ThreadLocal.withInitial(
          () -> ByteBuffer.allocateDirect(1 << 18).order(ByteOrder.nativeOrder()));

  private long freeBytes;
  private boolean empty = true;
  private @Nullable FileChannel file;
  private long fileBytes;

  private record Head<A>(String name, int frames, A target) {}

  /** Where a matrix lies in the file. */
  private record Place(FileChannel file, long start, int frames, int dimensions, boolean floats) {
    int width() {
      return floats ? Float.BYTES : Double.BYTES;
    }

    long at(int dimension, int frame) {
      return start + ((long) dimension * frames + frame) * width();
    }
  }

  BatchStore(long memoryBytes) {
    freeBytes = memoryBytes;
  }

  /** Takes a batch, and returns the way to get it back. */
  Supplier<Batch<A>> keep(Batch<A> batch) {
    try {
      Place place = reserve(batch.frames());
      if (place == null) {
        return () -> batch;
      }
      write(batch.frames(), place);
      List<Head<A>> heads = new ArrayList<>();
      batch
          .sequences()
          .forEach(own -> heads.add(new Head<>(own.name(), own.frames().count(), own.target())));
      return () -> read(place, heads);
    } catch (IOException failure) {
      throw InputException.causedBy(
          failure,
          "%s: the frames do not fit in memory, nor here (%s); set JAVA_OPTS=-Djava.io.tmpdir=FOLDER to a larger disk",
          System.getProperty("java.io.tmpdir"),
          String.valueOf(failure.getMessage()));
    }
  }

  /** The first batch always stays: it is in memory already, and would have to be again. */
  private synchronized @Nullable Place reserve(Frames frames) throws IOException {
    long bytes =
        (long) frames.count()
            * frames.dimensions()
            * (frames.isFloat() ? Float.BYTES : Double.BYTES);
    if (empty || bytes <= freeBytes) {
      empty = false;
      freeBytes -= bytes;
      return null;
    }
    if (file == null) {
      file = ScratchFile.open();
    }
    fileBytes += bytes;
    return new Place(
        file, fileBytes - bytes, frames.count(), frames.dimensions(), frames.isFloat());
  }

  private static void write(Frames frames, Place place) throws IOException {
    ByteBuffer buffer = BUFFER.get();
    int most = buffer.capacity() / place.width();
    for (int d = 0; d < place.dimensions; d++) {
      for (int from = 0; from < place.frames; from += most) {
        int count = Math.min(most, place.frames - from);
        frames.putColumn(d, from, count, buffer.clear());
        buffer.limit(count * place.width());
        while (buffer.hasRemaining()) {
          place.file.write(buffer, place.at(d, from) + buffer.position());
        }
      }
    }
  }

  private static <A> Batch<A> read(Place place, List<Head<A>> heads) {
    float[][] floats = new float[place.floats ? place.dimensions : 0][place.frames];
    double[][] doubles = new double[place.floats ? 0 : place.dimensions][place.frames];
    int most = BUFFER.get().capacity() / place.width();
    for (int d = 0; d < place.dimensions; d++) {
      for (int from = 0; from < place.frames; from += most) {
        int count = Math.min(most, place.frames - from);
        ByteBuffer bytes = read(place.file, place.at(d, from), count * place.width());
        if (place.floats) {
          bytes.asFloatBuffer().get(floats[d], from, count);
        } else {
          bytes.asDoubleBuffer().get(doubles[d], from, count);
        }
      }
    }
    Frames frames =
        place.floats
            ? Frames.ofColumns(floats, place.frames)
            : Frames.ofColumns(doubles, place.frames);
    List<Sequence<A>> sequences = new ArrayList<>();
    int at = 0;
    for (Head<A> head : heads) {
      sequences.add(new Sequence<>(head.name, frames.slice(at, at + head.frames), head.target));
      at += head.frames;
    }
    return new Batch<>(frames, sequences);
  }

  private static ByteBuffer read(FileChannel file, long at, int length) {
    ByteBuffer buffer = BUFFER.get().clear().limit(length);
    try {
      while (buffer.hasRemaining()) {
        if (file.read(buffer, at + buffer.position()) < 0) {
          throw new IOException("the file of frames was cut short");
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return buffer.flip();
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

  synchronized void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
