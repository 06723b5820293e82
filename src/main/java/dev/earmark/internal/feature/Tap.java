package dev.earmark.internal.feature;

import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import org.jspecify.annotations.Nullable;

/** Watches the pass in which a front end decodes a recording, so that nothing is decoded twice. */
public interface Tap {
  /** Watches nothing. */
  Tap NONE = new Tap() {};

  /** Makes the tap of a pass that is starting. */
  interface Maker {
    /** Makes {@link Tap#NONE}. */
    Maker NONE = new Maker() {};

    /** The filterbank is null if the frames are the samples themselves. */
    default Tap tap(SampleBlocks blocks, int rateHz, @Nullable Filterbank filterbank) {
      return Tap.NONE;
    }
  }

  /** Decodes a block, on any thread. */
  default Decoded decode(SampleBlock block) {
    return new Decoded(block.samples());
  }

  /** A decoded block. */
  class Decoded {
    private final float[] samples;

    protected Decoded(float[] samples) {
      this.samples = samples;
    }

    /** As {@link SampleBlock#samples}: good only until this thread decodes another block. */
    public final float[] samples() {
      return samples;
    }

    /**
     * Hears of the block's frames, on the reader's thread and in the order of the blocks.
     *
     * @param powers indexed by band and frame, before any gain; they must not change afterwards
     */
    public void framed(float[][] powers, int frames) {}
  }
}
