package dev.earmark.internal.feature;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Framing;
import dev.earmark.feature.Normalisation;
import dev.earmark.feature.Normalisation.Level;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.util.Iterator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The MFCCs or log mel energies of a recording, measured against the level of all of it, as the
 * models of format 1 take them. One pass over the audio gives the band powers and the signal's
 * level. Blocks of features are then made from the powers. Both use all threads.
 */
public final class WholeMelFrames implements TimedFrames {

  private static final int BLOCK_FRAMES = 2048;

  private final Cepstra cepstra;

  private final PowerStore store;
  private final Timeline timeline;
  private final double variance;
  private final Iterator<Frames> blocks;
  private long delivered;

  public WholeMelFrames(
      Recording recording,
      Cepstra cepstra,
      Framing framing,
      Normalisation normalisation,
      Tap.Maker taps,
      Listener listener) {
    this.cepstra = cepstra;
    try (BandPass pass =
        new BandPass(
            recording, cepstra.filterbank(), framing, Double.POSITIVE_INFINITY, taps, listener)) {
      store = new PowerStore(cepstra.filterbank().rows(), pass.partFrames());
      try {
        variance = fillStore(pass).withoutSilence().variance();
      } catch (RuntimeException e) {
        store.close();
        throw e;
      }
      timeline = pass.timeline();
    }
    float[] offsets = offsets(normalisation);
    Iterator<Long> starts =
        LongStream.iterate(0, from -> from < store.frames(), from -> from + BLOCK_FRAMES)
            .iterator();
    blocks = Parallel.mapOrdered(starts, from -> block(from, offsets));
  }

  private SampleMoments fillStore(BandPass pass) {
    SampleMoments moments = SampleMoments.NONE;
    while (pass.hasNext()) {
      BandPass.Part part = pass.next();
      moments = moments.plus(part.cells()[0]);
      if (part.frames() > 0) {
        store.add(part.powers(), part.frames());
      }
    }
    return moments;
  }

  private float[] offsets(Normalisation normalisation) {
    boolean peak = normalisation.level() == Level.PEAK;
    if (!peak && !normalisation.subtractMean()) {
      return new float[cepstra.statics()];
    }
    int blockCount = (int) ((store.frames() + BLOCK_FRAMES - 1) / BLOCK_FRAMES);
    return Parallel.fold(blockCount, this::summarise, StaticSummary::plus)
        .offsets(normalisation.subtractMean(), peak ? cepstra.levelRows() : 0);
  }

  private StaticSummary summarise(int block) {
    long from = (long) block * BLOCK_FRAMES;
    int frames = framesFrom(from);
    float[][] powers = store.read(from, frames);
    float[] firstBand = powers[0].clone();
    float[][] statics = cepstra.statics(powers, frames, variance);
    return StaticSummary.of(statics, frames, cepstra.levelRows(), firstBand);
  }

  private Frames block(long from, float[] offsets) {
    int frames = framesFrom(from);
    int withMargins = frames + 2 * cepstra.margin();
    float[][] powers = store.read(from - cepstra.margin(), withMargins);
    float[][] statics = cepstra.statics(powers, withMargins, variance);
    return Frames.ofColumns(cepstra.withDeltas(statics, frames, offsets), frames);
  }

  private int framesFrom(long from) {
    return (int) Math.min(BLOCK_FRAMES, store.frames() - from);
  }

  @Override
  public @Nullable Frames next() {
    if (!blocks.hasNext()) {
      return null;
    }
    Frames block = blocks.next();
    delivered += block.count();
    store.release(delivered - cepstra.margin());
    return block;
  }

  @Override
  public Timeline timeline() {
    return timeline;
  }

  @Override
  public void close() {
    store.close();
  }
}
