package dev.earmark.internal.audio;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A stream of bytes that are made a block at a time. */
abstract class BlockStream extends InputStream {
  private final Closeable origin;
  private boolean closed;
  private @Nullable ByteBuffer block = ByteBuffer.allocate(0);

  BlockStream(Closeable origin) {
    this.origin = origin;
  }

  /** The next block, which may be empty, or null at the end. */
  abstract @Nullable ByteBuffer nextBlock() throws IOException;

  @Override
  public int read(byte[] target, int at, int length) throws IOException {
    while (block != null && !block.hasRemaining()) {
      block = nextBlock();
    }
    if (block == null) {
      return -1;
    }
    int count = Math.min(length, block.remaining());
    block.get(target, at, count);
    return count;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      origin.close();
    }
  }
}
