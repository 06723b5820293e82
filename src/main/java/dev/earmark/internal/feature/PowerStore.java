package dev.earmark.internal.feature;

import dev.earmark.internal.io.ScratchFile;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The band powers of a recording, held until its level is known, so that it is decoded only once.
 * What does not fit in a share of the heap goes to a temporary file. Once it is filled, threads may
 * read it together.
 */
final class PowerStore implements AutoCloseable {
  private static final long MOST_BYTES = 512L << 20;

  private final int rows;
  private final int blockFrames;
  private final long blocksInMemory;
  private final List<float @Nullable [][]> blocks = new ArrayList<>();
  private @Nullable FileChannel overflow;
  private long frames;
  private int released;

  /** Every block but the last has this many frames. */
  PowerStore(int rows, int blockFrames) {
    this(rows, blockFrames, Runtime.getRuntime().maxMemory() / (6L * Parallel.threads()));
  }

  PowerStore(int rows, int blockFrames, long heapBytes) {
    this.rows = rows;
    this.blockFrames = blockFrames;
    long blockBytes = (long) Float.BYTES * rows * Rows.paddedFloats(blockFrames);
    blocksInMemory = Math.min(MOST_BYTES, heapBytes) / blockBytes;
  }

  long frames() {
    return frames;
  }

  void add(float[][] powers, int count) {
    long index = frames / blockFrames;
    frames += count;
    if (index < blocksInMemory) {
      blocks.add(powers);
      return;
    }
    ByteBuffer bytes = blockBuffer();
    FloatBuffer floats = bytes.asFloatBuffer();
    for (int row = 0; row < rows; row++) {
      floats.put(row * blockFrames, powers[row], 0, count);
    }
    try {
      if (overflow == null) {
        overflow = ScratchFile.open();
      }
      while (bytes.hasRemaining()) {
        overflow.write(bytes);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** A copy of some frames as padded rows. The first and last frames repeat beyond the ends. */
  float[][] read(long from, int count) {
    float[][] copy = Rows.floats(rows, count);
    int first = (int) Math.max(0, -from);
    int end = (int) Math.min(count, frames - from);
    int at = first;
    while (at < end) {
      int offset = (int) ((from + at) % blockFrames);
      int length = Math.min(end - at, blockFrames - offset);
      copy((from + at) / blockFrames, offset, length, copy, at);
      at += length;
    }
    for (float[] row : copy) {
      Arrays.fill(row, 0, first, row[first]);
      Arrays.fill(row, end, count, row[end - 1]);
    }
    return copy;
  }

  private void copy(long index, int offset, int length, float[][] target, int at) {
    if (index < blocksInMemory) {
      float[][] block = Objects.requireNonNull(blocks.get((int) index));
      for (int row = 0; row < rows; row++) {
        System.arraycopy(block[row], offset, target[row], at, length);
      }
      return;
    }
    ByteBuffer bytes = blockBuffer();
    long position = (index - blocksInMemory) * bytes.capacity();
    try {
      while (bytes.hasRemaining()) {
        if (Objects.requireNonNull(overflow).read(bytes, position + bytes.position()) < 0) {
          throw new EOFException();
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    FloatBuffer floats = bytes.flip().asFloatBuffer();
    for (int row = 0; row < rows; row++) {
      floats.get(row * blockFrames + offset, target[row], at, length);
    }
  }

  /** Lets go of the memory of the frames before this one, which will not be read again. */
  void release(long frame) {
    while (released < Math.min(blocks.size(), frame / blockFrames)) {
      blocks.set(released++, null);
    }
  }

  private ByteBuffer blockBuffer() {
    return ByteBuffer.allocate(Float.BYTES * rows * blockFrames).order(ByteOrder.nativeOrder());
  }

  private static InputException failure(IOException cause) {
    return InputException.causedBy(
        cause,
        "a temporary file in %s failed (%s); free space there, or set JAVA_OPTS=-Djava.io.tmpdir=FOLDER",
        System.getProperty("java.io.tmpdir"),
        String.valueOf(cause.getMessage()));
  }

  @Override
  public void close() {
    try {
      if (overflow != null) {
        overflow.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
