package dev.earmark.internal.feature;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Framing;
import dev.earmark.feature.Normalisation;
import dev.earmark.feature.Normalisation.Level;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * The MFCCs or log mel energies of a recording. One pass over the audio gives the band powers and
 * the signal's level. Blocks of features are then made from the powers. Both use all threads.
 */
public final class MelFrames implements TimedFrames {
  /** The samples of a span stay in the second-level cache. */
  private static final int SPAN_FRAMES = 512;

  private static final int BLOCK_FRAMES = 2048;

  private final Cepstra cepstra;
  private final Framing framing;
  private final PowerStore store;
  private final Timeline timeline;
  private final double variance;
  private final Iterator<Frames> blocks;
  private long delivered;

  public MelFrames(
      Recording recording,
      Cepstra cepstra,
      Framing framing,
      Normalisation normalisation,
      Listener listener) {
    this.cepstra = cepstra;
    this.framing = framing;
    Filterbank filterbank = cepstra.filterbank();
    try (SampleBlocks spans =
        recording.spans(framing.rateHz(), filterbank.cut(SPAN_FRAMES), listener)) {
      filterbank.expect(spans);
      store = new PowerStore(filterbank.rows(), spans.step() / framing.hopSamples());
      try {
        variance = fillStore(spans).withoutSilence().variance();
      } catch (RuntimeException e) {
        store.close();
        throw e;
      }
      timeline = new Timeline(framing, store.frames(), spans.seconds());
    }
    if (store.frames() == 0) {
      throw filterbank.tooShort(recording.name(), timeline.duration());
    }
    float[] offsets = offsets(normalisation);
    blocks = Parallel.mapOrdered(new BlockStarts(), from -> block(from, offsets));
  }

  private record Part(float[][] powers, int frames, SampleMoments moments) {}

  private SampleMoments fillStore(SampleBlocks spans) {
    SampleMoments moments = SampleMoments.NONE;
    Iterator<Part> parts = Parallel.mapOrdered(spans, span -> analyse(span, spans.step()));
    while (parts.hasNext()) {
      Part part = parts.next();
      moments = moments.plus(part.moments());
      if (part.frames() > 0) {
        store.add(part.powers(), part.frames());
      }
    }
    return moments;
  }

  private Part analyse(SampleBlock span, int step) {
    float[] samples = span.samples();
    int frames = (int) framing.frameCount(span.count());
    SampleMoments moments = SampleMoments.of(samples, Math.min(step, span.count()));
    if (moments.isConstant() && SampleMoments.of(samples, span.count()).isConstant()) {
      // Nothing but rounding would be left of it, and normalising would blow that up.
      Arrays.fill(samples, 0, span.count(), 0);
    }
    return new Part(cepstra.filterbank().powers(samples, frames), frames, moments);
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

  private final class BlockStarts implements Iterator<Long> {
    private long from;

    @Override
    public boolean hasNext() {
      return from < store.frames();
    }

    @Override
    public Long next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      from += BLOCK_FRAMES;
      return from - BLOCK_FRAMES;
    }
  }
}
