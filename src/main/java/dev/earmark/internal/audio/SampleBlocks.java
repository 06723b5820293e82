package dev.earmark.internal.audio;

import dev.earmark.audio.Recording;
import dev.earmark.internal.kernel.VectorGate;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a recording, in mono at a given rate. Block i starts at sample {@code i * step} and
 * holds {@code step + overlap} samples, or as many as are left.
 */
public final class SampleBlocks implements Iterator<SampleBlock>, AutoCloseable {
  /** A block of a file with many channels or a high rate is kept to about this size. */
  private static final int BLOCK_BYTES = 1 << 20;

  private final Recording recording;
  private final Listener listener;
  private final ReadingLog log;
  private final Pcm pcm;
  private final Downmix downmix;
  private final @Nullable RateFilter filter;
  private final int rateHz;
  private final int step;
  private final int overlap;
  private final int frameBytes;
  private final long expectedSamples;
  private final Queue<byte[]> spare = new ConcurrentLinkedQueue<>();

  /** The frames from {@link #heldFrom} up to {@link #framesRead}, in the file's own form. */
  private byte[] held;

  private long heldFrom;
  private long framesRead;
  private long start;
  private boolean ended;

  public SampleBlocks(
      Recording recording,
      Pcm pcm,
      Downmix downmix,
      int rateHz,
      Cut cut,
      Listener listener,
      ReadingLog log) {
    this.log = log;
    this.listener = listener;
    long fileBytes = recording.fileBytes() + 1;
    this.recording = recording;
    this.pcm = pcm;
    this.downmix = downmix;
    this.rateHz = rateHz;
    int ownRateHz = pcm.format().rateHz();
    filter = rateHz == ownRateHz ? null : RateFilter.between(ownRateHz, rateHz);
    frameBytes = pcm.format().frameBytes();
    double hopBytes = (double) cut.hopSamples() * frameBytes * ownRateHz / rateHz;
    expectedSamples = (long) (fileBytes / hopBytes * cut.hopSamples());
    VectorGate.expect(VectorGate.Job.LARGE, Math.min(fileBytes, expectedSamples * Short.BYTES));
    int fitting = Integer.highestOneBit((int) Math.max(1, BLOCK_BYTES / hopBytes));
    step = cut.hopSamples() * Math.min(cut.hops(), fitting);
    overlap = cut.overlapSamples();
    held = new byte[(int) Math.min(fileBytes, (endFrame(step + overlap) + 1) * frameBytes)];
  }

  /**
   * How to cut a recording. A step is a whole number of hops: as many as given, or fewer for a file
   * with many bytes a second.
   */
  public record Cut(int hopSamples, int hops, int overlapSamples) {
    /** Blocks that follow each other without overlap. */
    public static final Cut BLOCKS = new Cut(1024, 64, 0);
  }

  /** The distance in samples from the start of one block to the start of the next. */
  public int step() {
    return step;
  }

  /** The rate of the samples that a {@link ChannelTap} sees. */
  public int ownRateHz() {
    return pcm.format().rateHz();
  }

  /** The number of channels that a {@link ChannelTap} sees. */
  public int channels() {
    return pcm.format().channels();
  }

  /** The chosen channel, counted from 1, or 0 for the mean. */
  public int channel() {
    return downmix.channel();
  }

  /** After the last block, how much the header promised beyond what was there. */
  public double missingSeconds() {
    return log.missingSeconds();
  }

  long frameAt(long sample) {
    return sample * ownRateHz() / rateHz;
  }

  /** A guess at the length from the file's size: low for compressed audio, and 0 for a pipe. */
  public long expectedSamples() {
    return expectedSamples;
  }

  /** The time read so far. After the last block, this is the recording's duration. */
  public double seconds() {
    return (double) framesRead / ownRateHz();
  }

  @Override
  public boolean hasNext() {
    try {
      fill(endFrame(start + step + overlap));
    } catch (IOException | InputException e) {
      throw recording.fault(e);
    }
    return start < samplesRead();
  }

  @Override
  public SampleBlock next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    int count = (int) Math.min(step + overlap, samplesRead() - start);
    byte[] bytes = held;
    int frames = (int) (framesRead - heldFrom);
    SampleBlock block =
        new SampleBlock(
            this, start, count, bytes, heldFrom, frames, ended && start + step >= samplesRead());
    if (start > 0 && !recording.isLive()) {
      listener.progress("reading", start, start > expectedSamples ? 0 : expectedSamples);
    }
    start += step;
    long nextFrom = filter == null ? start : Math.max(0, filter.firstInput(start));
    int kept = (int) Math.max(0, framesRead - nextFrom) * frameBytes;
    byte[] used = spare.poll();
    held = used != null && used.length >= kept ? used : new byte[ended ? kept : bytes.length];
    System.arraycopy(bytes, frames * frameBytes - kept, held, 0, kept);
    heldFrom = framesRead - kept / frameBytes;
    return block;
  }

  private long endFrame(long endSample) {
    return filter == null ? endSample : filter.endInput(endSample);
  }

  private long samplesRead() {
    return (framesRead * rateHz + ownRateHz() / 2) / ownRateHz();
  }

  /** Reads up to a frame. The buffer grows with what arrives, never by what a header claims. */
  private void fill(long endFrame) throws IOException {
    int wanted = (int) (endFrame - heldFrom) * frameBytes;
    int length = (int) (framesRead - heldFrom) * frameBytes;
    while (!ended && length < wanted) {
      if (length == held.length) {
        held = Arrays.copyOf(held, (int) Math.min(wanted, 2L * length + 4096));
      }
      int count = pcm.data().read(held, length, Math.min(wanted, held.length) - length);
      ended = count < 0;
      length += Math.max(count, 0);
    }
    framesRead = heldFrom + length / frameBytes;
    if (framesRead == 0) {
      throw InputException.of("there are no samples after the header; record or copy it again");
    }
  }

  String name() {
    return recording.name();
  }

  public Pcm pcm() {
    return pcm;
  }

  Downmix downmix() {
    return downmix;
  }

  @Nullable RateFilter filter() {
    return filter;
  }

  void recycle(byte[] bytes) {
    spare.add(bytes);
  }

  @Override
  public void close() {
    try {
      pcm.close();
    } catch (IOException e) {
      throw recording.fault(e);
    }
  }
}
