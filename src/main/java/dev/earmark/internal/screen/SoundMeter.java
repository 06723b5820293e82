package dev.earmark.internal.screen;

import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.internal.feature.Filterbank;
import dev.earmark.internal.feature.Tap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures a recording's faults, and describes the sound of each excerpt, as it is decoded. */
final class SoundMeter implements Tap {
  /** No recording is expected to reach higher than wide-band speech does. */
  private static final double WIDE_BAND_HZ = 8000;

  private final SampleBlocks blocks;
  private final int rateHz;
  private final float[] whiteNoise;
  private final double[] centresHz;
  private final Faults faults;
  private final Excerpts excerpts = new Excerpts();
  private final List<Held> held = new ArrayList<>();
  private int heldFrames;

  private record Held(Traits samples, float[][] powers, int frames) {}

  /** The filterbank is null if the frames are the samples themselves. */
  SoundMeter(SampleBlocks blocks, int rateHz, @Nullable Filterbank filterbank) {
    this.blocks = blocks;
    this.rateHz = rateHz;
    whiteNoise = new float[filterbank == null ? 0 : filterbank.rows()];
    centresHz = new double[whiteNoise.length];
    for (int b = 0; filterbank != null && b < whiteNoise.length; b++) {
      whiteNoise[b] = filterbank.whiteNoise(b);
      centresHz[b] = filterbank.centreHz(b);
    }
    faults = new Faults(rateHz, blocks.channels(), blocks.channel());
  }

  /** The frames of an excerpt: about five seconds at the usual hop, or four of samples. */
  int excerptFrames() {
    return whiteNoise.length == 0 ? 1 << 16 : Excerpts.FRAMES;
  }

  @Override
  public Decoded decode(SampleBlock block) {
    ChannelProbe probe =
        new ChannelProbe(blocks.channels(), blocks.ownRateHz(), (double) block.count() / rateHz);
    float[] samples = block.samples(probe);
    int count = Math.min(block.count(), blocks.step());

    Block measured = Block.of(block.start(), samples, count, count == blocks.step(), rateHz, probe);
    return new Decoded(samples) {
      @Override
      public void framed(float[][] powers, int frames) {
        add(measured, powers, frames);
      }
    };
  }

  private void add(Block block, float[][] powers, int frames) {
    faults.add(block);
    if (frames > 0) {
      held.add(new Held(block.describe(), powers, frames));
      heldFrames += frames;
    }
    if (heldFrames >= Excerpts.longest(excerptFrames())) {
      describeFirst(excerptFrames());
    }
  }

  /** Blocks hold a power of two of frames, so none straddles two excerpts. */
  private void describeFirst(int frames) {
    List<Traits> samples = new ArrayList<>();
    boolean whole = held.get(0).frames == frames;
    float[][] powers = whole ? held.get(0).powers : new float[whiteNoise.length][frames];
    int at = 0;
    while (at < frames) {
      Held next = held.remove(0);
      for (int b = 0; !whole && b < powers.length; b++) {
        System.arraycopy(next.powers[b], 0, powers[b], at, next.frames);
      }
      samples.add(next.samples);
      at += next.frames;
    }
    heldFrames -= frames;
    Traits bands =
        powers.length == 0
            ? Traits.blank(frames, frames)
            : Spectrogram.describe(powers, frames, whiteNoise);
    excerpts.add(bands.with(Traits.join(samples)));
  }

  /** After the last block. */
  Acoustics finish() {
    describeFirst(heldFrames);
    List<Traits> described = excerpts.finish();
    return new Acoustics(described, sound(described));
  }

  private Sound sound(List<Traits> described) {
    double ownHz = blocks.ownRateHz() / 2.0;
    double fullHz = Math.min(ownHz, Math.max(WIDE_BAND_HZ, rateHz / 2.0));
    double edgeHz = Sound.edgeHz(Traits.join(described).get(Aspect.POWER_SPECTRUM), centresHz);
    return new Sound(
        faults.findings(blocks.missingSeconds()),
        Math.min(fullHz, edgeHz),
        Math.min(fullHz, WIDE_BAND_HZ),
        faults.toneDb(),
        faults.isSteady());
  }
}
