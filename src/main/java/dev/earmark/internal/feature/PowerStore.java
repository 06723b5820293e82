package dev.earmark.internal.feature;

import dev.earmark.internal.kernel.Rows;
import dev.earmark.internal.math.FrameFile;
import dev.earmark.math.Frames;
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
  private final int rows;
  private final int blockFrames;
  private final long blocksInMemory;
  private final List<float @Nullable [][]> blocks = new ArrayList<>();
  private final FrameFile overflow = new FrameFile();
  private final List<FrameFile.Page> pages = new ArrayList<>();
  private long frames;
  private int released;

  /** Every block but the last has this many frames. */
  PowerStore(int rows, int blockFrames) {
    this(rows, blockFrames, FrameFile.heapShare());
  }

  /** For the powers of a stretch, which are in memory already. */
  PowerStore(int blockFrames, List<BandPass.Part> parts) {
    this(parts.get(0).powers().length, blockFrames, Long.MAX_VALUE);
    for (BandPass.Part part : parts) {
      add(part.powers(), part.frames());
    }
  }

  PowerStore(int rows, int blockFrames, long heapBytes) {
    this.rows = rows;
    this.blockFrames = blockFrames;
    blocksInMemory = heapBytes / ((long) Float.BYTES * rows * Rows.paddedFloats(blockFrames));
  }

  long frames() {
    return frames;
  }

  void add(float[][] powers, int count) {
    frames += count;
    if (blocks.size() < blocksInMemory) {
      blocks.add(powers);
    } else {
      pages.add(overflow.write(Frames.ofColumns(powers, count)));
    }
  }

  /** A copy of some frames as padded rows. The first and last frames repeat beyond the ends. */
  float[][] read(long from, int count) {
    float[][] copy = Rows.floats(rows, count);
    int first = (int) Math.max(0, -from);
    int end = (int) Math.min(count, frames - from);
    for (int at = first; at < end; ) {
      int index = (int) ((from + at) / blockFrames);
      int offset = (int) ((from + at) % blockFrames);
      int length = Math.min(end - at, blockFrames - offset);
      for (int row = 0; row < rows; row++) {
        if (index < blocks.size()) {
          System.arraycopy(
              Objects.requireNonNull(blocks.get(index))[row], offset, copy[row], at, length);
        } else {
          pages.get(index - blocks.size()).read(row, offset, length, copy[row], at);
        }
      }
      at += length;
    }
    for (float[] row : copy) {
      Arrays.fill(row, 0, first, row[first]);
      Arrays.fill(row, end, count, row[end - 1]);
    }
    return copy;
  }

  /** Lets go of the memory of the frames before this one, which will not be read again. */
  void release(long frame) {
    while (released < Math.min(blocks.size(), frame / blockFrames)) {
      blocks.set(released++, null);
    }
  }

  @Override
  public void close() {
    overflow.close();
  }
}
