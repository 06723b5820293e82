package dev.earmark.internal.audio;

import dev.earmark.internal.math.ScratchFile;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Blocks of bytes in a temporary file, for as long as there is room. Threads may share it. */
final class ByteStore {
  private static final long MOST_BYTES = 2L << 30;

  /** It takes at most one part in so many of the free space. */
  private static final int SHARE = 8;

  record Block(long position, int length) {}

  private volatile @Nullable FileChannel channel;
  private long end;
  private long room = MOST_BYTES;

  /** Adds a block to the file and to a list, or returns false if the disk will not take it. */
  boolean append(ByteBuffer bytes, List<Block> blocks) {
    try {
      Block block = reserve(bytes.remaining());
      while (block != null && bytes.hasRemaining()) {
        Objects.requireNonNull(channel).write(bytes, block.position + bytes.position());
      }
      return block != null && blocks.add(block);
    } catch (IOException noRoom) {
      return false;
    }
  }

  private synchronized @Nullable Block reserve(int length) throws IOException {
    if (channel == null && room > 0) {
      room =
          Math.min(room, new File(System.getProperty("java.io.tmpdir")).getUsableSpace() / SHARE);
      channel = ScratchFile.open();
    }
    end += length;
    return end <= room ? new Block(end - length, length) : null;
  }

  /** Fills a buffer with a block, and returns it. */
  ByteBuffer read(Block block, ByteBuffer buffer) throws IOException {
    buffer.clear().limit(block.length);
    while (buffer.hasRemaining()) {
      if (Objects.requireNonNull(channel).read(buffer, block.position + buffer.position()) < 0) {
        throw new EOFException("the temporary file of samples was cut short");
      }
    }
    return buffer.flip();
  }

  /** An interrupted reader or writer also closes the file. */
  boolean isOpen() {
    FileChannel file = channel;
    return file != null && file.isOpen();
  }

  synchronized void close() {
    room = 0;
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
