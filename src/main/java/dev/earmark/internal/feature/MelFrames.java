package dev.earmark.internal.feature;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Framing;
import dev.earmark.feature.Normalisation;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The MFCCs or log mel energies of a recording, each measured against the {@link Loudness} around
 * it. They come in one pass, a few seconds behind the audio, and on all threads.
 */
public final class MelFrames implements TimedFrames {
  private static final int STRETCH_FRAMES = 4096;

  private final Cepstra cepstra;
  private final Normalisation normalisation;
  private final BandPass pass;
  private final double cellSeconds;
  private final Iterator<Frames> blocks;
  private Timeline timeline;

  public MelFrames(
      Recording recording,
      Cepstra cepstra,
      Framing framing,
      Normalisation normalisation,
      Tap.Maker taps,
      Listener listener) {
    this.cepstra = cepstra;
    this.normalisation = normalisation;
    pass =
        new BandPass(
            recording, cepstra.filterbank(), framing, Loudness.CELL_SECONDS, taps, listener);
    cellSeconds = pass.cellFrames() * framing.hopSeconds();
    timeline = Timeline.endless(framing);
    // A mean reaches a window away, to frames whose own level reaches a window further.
    int reach =
        (normalisation.subtractMean() ? 2 : 1) * windowFrames()
            + cepstra.margin()
            + pass.cellFrames();
    int each = pass.partFrames();
    blocks =
        Parallel.mapOrdered(
            new Stretches<>(pass, STRETCH_FRAMES / each, (reach - 1) / each + 1), this::frames);
  }

  private int windowFrames() {
    return Loudness.windowCells(cellSeconds, normalisation.spanSeconds()) * pass.cellFrames();
  }

  private Frames frames(Stretches.Stretch<BandPass.Part> stretch) {
    List<BandPass.Part> parts = stretch.parts();
    int total = 0;
    for (BandPass.Part part : parts) {
      total += part.frames();
    }
    int from = stretch.from() * pass.partFrames();
    int count = Math.min(total, stretch.to() * pass.partFrames()) - from;
    if (count <= 0) {
      return Frames.ofColumns(new float[cepstra.dimensions()][0], 0);
    }
    return new LevelledStretch(cepstra, normalisation, parts, total, pass, cellSeconds)
        .frames(from, count);
  }

  @Override
  public @Nullable Frames next() {
    while (blocks.hasNext()) {
      Frames block = blocks.next();
      if (block.count() > 0) {
        return block;
      }
    }
    timeline = pass.timeline();
    return null;
  }

  @Override
  public Timeline timeline() {
    return timeline;
  }

  @Override
  public void close() {
    pass.close();
  }
}
