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
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Each sample as a frame, standardised by the {@link Loudness} around it. */
public final class RawFrames implements TimedFrames {
  private record Part(float[] samples, SampleMoments[] cells, Tap.Decoded decoded) {}

  private final String name;
  private final Framing framing;
  private final Normalisation normalisation;
  private final SampleBlocks blocks;
  private final int cellSamples;
  private final Tap tap;

  /** The moments of all the samples, for a model that measures against those. */
  private final SampleMoments whole;

  private final Iterator<Frames> stretches;
  private Timeline timeline;
  private long frames;

  public RawFrames(
      Recording recording,
      Framing framing,
      Normalisation normalisation,
      Tap.Maker taps,
      Listener listener) {
    name = recording.name();
    this.framing = framing;
    this.normalisation = normalisation;
    timeline = Timeline.endless(framing);
    whole =
        normalisation.isLocal() || normalisation.level() == Level.NONE
            ? SampleMoments.NONE
            : moments(recording, framing.rateHz());
    blocks = recording.spans(framing.rateHz(), SampleBlocks.Cut.BLOCKS, listener);
    tap = taps.tap(blocks, framing.rateHz(), null);
    cellSamples =
        Math.min(blocks.step(), Loudness.cellLength(Loudness.CELL_SECONDS * framing.rateHz()));
    int context =
        normalisation.isLocal()
            ? (int) (normalisation.spanSeconds() * framing.rateHz() / blocks.step()) + 2
            : 0;
    stretches =
        Parallel.mapOrdered(
            new Stretches<>(tapped(Parallel.mapOrdered(blocks, this::part)), 1, context),
            this::standardise);
  }

  private static SampleMoments moments(Recording recording, int rateHz) {
    SampleMoments moments = SampleMoments.NONE;
    try (SampleBlocks all = recording.spans(rateHz, SampleBlocks.Cut.BLOCKS, Listener.SILENT)) {
      Iterator<SampleMoments> parts =
          Parallel.mapOrdered(all, block -> SampleMoments.of(block.samples(), 0, block.count()));
      while (parts.hasNext()) {
        moments = moments.plus(parts.next());
      }
    }
    return moments;
  }

  private Part part(SampleBlock block) {
    Tap.Decoded decoded = tap.decode(block);
    float[] samples = Arrays.copyOf(decoded.samples(), block.count());
    SampleMoments[] cells = SampleMoments.ofCells(samples, samples.length, cellSamples);
    // A waveform's zeros are samples like any other.
    Arrays.setAll(cells, cell -> cells[cell].withSilence());
    return new Part(samples, cells, decoded);
  }

  /** The same parts, of which the tap hears in their order. */
  private static Iterator<Part> tapped(Iterator<Part> parts) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return parts.hasNext();
      }

      @Override
      public Part next() {
        Part part = parts.next();
        part.decoded.framed(new float[0][], part.samples.length);
        return part;
      }
    };
  }

  private Frames standardise(Stretches.Stretch<Part> stretch) {
    SampleMoments[] cells = SampleMoments.joined(stretch.parts(), Part::cells);
    IntFunction<SampleMoments> levels =
        normalisation.isLocal()
            ? new Loudness(cells, cellSamples * framing.hopSeconds(), normalisation.spanSeconds())
                ::around
            : any -> whole;
    boolean kept = normalisation.level() == Level.NONE;
    Frames.Builder all = new Frames.Builder();
    int cell = stretch.from() * (blocks.step() / cellSamples);
    for (Part part : stretch.parts().subList(stretch.from(), stretch.to())) {
      float[] column = new float[part.samples.length];
      for (int from = 0; from < column.length; from += cellSamples) {
        SampleMoments around = levels.apply(cell++);
        float mean = kept ? 0 : (float) around.mean();
        float gain = (float) (kept ? Cepstra.INTEGER_SCALE : 1 / Math.sqrt(around.variance()));
        for (int i = from; i < Math.min(column.length, from + cellSamples); i++) {
          column[i] = (part.samples[i] - mean) * gain;
        }
      }
      all.add(Frames.ofColumns(new float[][] {column}, column.length));
    }
    return all.build();
  }

  @Override
  public @Nullable Frames next() {
    if (stretches.hasNext()) {
      Frames block = stretches.next();
      frames += block.count();
      return block;
    }
    InputException.require(
        frames > 0,
        "%s: shorter than one sample at the model's rate; use a longer recording",
        name);
    timeline = new Timeline(framing, frames, blocks.seconds());
    return null;
  }

  @Override
  public Timeline timeline() {
    return timeline;
  }

  @Override
  public void close() {
    blocks.close();
  }
}
