package dev.earmark.internal.feature;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Framing;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.util.Arrays;
import java.util.Iterator;

/** One pass over a recording that gives the band powers of its frames, on all threads. */
final class BandPass implements Iterator<BandPass.Part>, AutoCloseable {
  /** The samples of a part stay in the second-level cache. */
  private static final int PART_FRAMES = 512;

  /**
   * A run of frames.
   *
   * @param powers {@code [band][frame]}, in padded rows
   * @param cells the moments of its samples, in runs of {@link #cellFrames} hops
   */
  record Part(float[][] powers, int frames, SampleMoments[] cells) {}

  private record Tapped(Part part, Tap.Decoded decoded) {}

  private final Recording recording;
  private final Filterbank filterbank;
  private final Framing framing;
  private final SampleBlocks blocks;
  private final int cellFrames;
  private final Tap tap;
  private final Iterator<Tapped> parts;
  private long frames;

  /** A cell lasts at most so long, and never more than a part. */
  BandPass(
      Recording recording,
      Filterbank filterbank,
      Framing framing,
      double cellSeconds,
      Tap.Maker taps,
      Listener listener) {
    this.recording = recording;
    this.filterbank = filterbank;
    this.framing = framing;
    blocks = recording.spans(framing.rateHz(), filterbank.cut(PART_FRAMES), listener);
    cellFrames = Math.min(partFrames(), Loudness.cellLength(cellSeconds / framing.hopSeconds()));

    tap = taps.tap(blocks, framing.rateHz(), filterbank);
    parts = Parallel.mapOrdered(blocks, this::analyse);
  }

  /** The frames in every part but the last. */
  int partFrames() {
    return blocks.step() / framing.hopSamples();
  }

  int cellFrames() {
    return cellFrames;
  }

  private Tapped analyse(SampleBlock block) {
    Tap.Decoded decoded = tap.decode(block);
    float[] samples = decoded.samples();
    int count = (int) framing.frameCount(block.count());
    SampleMoments[] cells =
        SampleMoments.ofCells(
            samples, Math.min(blocks.step(), block.count()), cellFrames * framing.hopSamples());
    if (SampleMoments.sum(cells, 0, cells.length).isConstant()
        && SampleMoments.of(samples, 0, block.count()).isConstant()) {
      // Nothing but rounding would be left of it, and normalising would blow that up.
      Arrays.fill(samples, 0, block.count(), 0);
    }
    return new Tapped(new Part(filterbank.powers(samples, count), count, cells), decoded);
  }

  @Override
  public boolean hasNext() {
    if (parts.hasNext()) {
      return true;
    }
    if (frames == 0) {
      throw filterbank.tooShort(recording.name(), blocks.seconds());
    }
    return false;
  }

  /** The last part may have samples but no frame. */
  @Override
  public Part next() {
    Tapped next = parts.next();
    Part part = next.part;
    next.decoded.framed(part.powers, part.frames);
    frames += part.frames;
    return part;
  }

  /** The times of the frames, once there are no more parts. */
  Timeline timeline() {
    return new Timeline(framing, frames, blocks.seconds());
  }

  @Override
  public void close() {
    blocks.close();
  }
}
