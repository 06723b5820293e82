package dev.earmark.internal.audio;

import dev.earmark.math.InputException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A stretch of a recording that has been read but not decoded, so that any thread can do that. */
public final class SampleBlock {
  private static final ThreadLocal<float[][]> BUFFERS = new ThreadLocal<>();

  private final SampleBlocks blocks;
  private final long start;
  private final int count;
  private final byte[] bytes;
  private final long firstFrame;
  private final int frames;
  private final boolean last;

  SampleBlock(
      SampleBlocks blocks,
      long start,
      int count,
      byte[] bytes,
      long firstFrame,
      int frames,
      boolean last) {
    this.last = last;
    this.blocks = blocks;
    this.start = start;
    this.count = count;
    this.bytes = bytes;
    this.firstFrame = firstFrame;
    this.frames = frames;
  }

  /** The position of the first sample in the recording. */
  public long start() {
    return start;
  }

  /** The number of samples, with the overlap. */
  public int count() {
    return count;
  }

  /**
   * Decodes the block, once. The array is at least {@link #count} long, and this thread will use it
   * again for its next block.
   */
  public float[] samples() {
    return samples(null);
  }

  /**
   * The same, while a tap sees this block's share of the file: over all blocks, each frame once.
   */
  public float[] samples(@Nullable ChannelTap tap) {
    Downmix.Watch watch =
        tap == null
            ? null
            : new Downmix.Watch(
                tap,
                (int) (blocks.frameAt(start) - firstFrame),
                last ? frames : (int) (blocks.frameAt(start + blocks.step()) - firstFrame));
    try {
      RateFilter filter = blocks.filter();
      if (filter != null) {
        return resample(filter, watch);
      }
      float[] samples = buffer(0, count);
      blocks.downmix().apply(bytes, frames, samples, 0, watch);
      return samples;
    } catch (InputException e) {
      throw e.in(blocks.name());
    } finally {
      blocks.recycle(bytes);
    }
  }

  private float[] resample(RateFilter filter, Downmix.@Nullable Watch watch) {
    long alignedStart = filter.alignedStart(start);
    int alignedCount = filter.alignedCount(start + count - alignedStart);
    long from = filter.firstInput(alignedStart);
    int length = (int) (filter.endInput(alignedStart + alignedCount) - from);
    int at = (int) (firstFrame - from);
    float[] in = buffer(1, length);
    blocks.downmix().apply(bytes, frames, in, at, watch);
    // The edge values go on beyond the recording, so that an offset makes no click there.
    Arrays.fill(in, 0, at, in[at]);
    Arrays.fill(in, at + frames, length, in[at + frames - 1]);
    float[] out = buffer(0, alignedCount);
    filter.apply(in, out, alignedCount);
    if (start > alignedStart) {
      System.arraycopy(out, (int) (start - alignedStart), out, 0, count);
    }
    return out;
  }

  private static float[] buffer(int index, int length) {
    float[][] buffers = BUFFERS.get();
    if (buffers == null) {
      buffers = new float[2][0];
      BUFFERS.set(buffers);
    }
    if (buffers[index].length < length) {
      buffers[index] = new float[length + length / 4];
    }
    return buffers[index];
  }
}
