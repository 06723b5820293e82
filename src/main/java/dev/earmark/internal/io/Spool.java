package dev.earmark.internal.io;

import dev.earmark.internal.math.ScratchFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds the contents of unfinished files in one file without a name, so that even a killed run
 * leaves nothing behind. It lies beside the first of them, on the disk that must hold them anyway.
 */
final class Spool implements Closeable {
  private @Nullable FileChannel file;
  private long size;

  /** The bytes of one file, as runs within the spool. One thread at a time writes them. */
  final class Content {
    final Path target;

    /** The start and the end of each run. */
    private final List<long[]> runs = new ArrayList<>();

    private Content(Path target) {
      this.target = target;
    }

    void write(byte[] bytes, int from, int length) throws IOException {
      long start = reserve(target, length);
      put(ByteBuffer.wrap(bytes, from, length), start);
      if (!runs.isEmpty() && end() == start) {
        runs.get(runs.size() - 1)[1] += length;
      } else {
        runs.add(new long[] {start, start + length});
      }
    }

    void rewriteStart(ByteBuffer header) throws IOException {
      for (int index = 0; header.hasRemaining(); index++) {
        long[] run = runs.get(index);
        int length = (int) Math.min(header.remaining(), run[1] - run[0]);
        put(header.slice().limit(length), run[0]);
        header.position(header.position() + length);
      }
    }

    /** Where its last byte ends in the spool. */
    long end() {
      return runs.isEmpty() ? 0 : runs.get(runs.size() - 1)[1];
    }

    void copyTo(FileChannel out) throws IOException {
      for (long[] run : runs) {
        for (long at = run[0]; at < run[1]; ) {
          at += channel().transferTo(at, run[1] - at, out);
        }
      }
    }
  }

  Content newContent(Path target) {
    return new Content(target);
  }

  /** The deepest folder above a path that exists, or the file that stands in a folder's way. */
  static Path existingAncestor(Path path) {
    Path above = path.toAbsolutePath().getParent();
    return above == null ? path : Files.exists(above) ? above : existingAncestor(above);
  }

  private synchronized long reserve(Path target, int length) throws IOException {
    if (file == null) {
      file =
          ScratchFile.open(existingAncestor(Files.exists(target) ? target.toRealPath() : target));
    }
    size += length;
    return size - length;
  }

  private void put(ByteBuffer bytes, long start) throws IOException {
    for (long at = start; bytes.hasRemaining(); ) {
      at += channel().write(bytes, at);
    }
  }

  private synchronized FileChannel channel() {
    return Objects.requireNonNull(file);
  }

  /** Gives back the room past a position, once that is worth a call. */
  synchronized void shrink(long end) throws IOException {
    if (size - end > 1 << 24) {
      channel().truncate(end);
      size = end;
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
