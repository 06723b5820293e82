package dev.earmark.internal.feature;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Framing;
import dev.earmark.feature.Normalisation.Level;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Each sample as a frame. A first pass finds the mean and the deviation. */
public final class RawFrames implements TimedFrames {
  private final Timeline timeline;
  private final SampleBlocks spans;
  private final Iterator<Frames> blocks;

  public RawFrames(Recording recording, Framing framing, Level level, Listener listener) {
    SampleMoments moments = SampleMoments.NONE;
    try (SampleBlocks first =
        recording.spans(framing.rateHz(), SampleBlocks.Cut.BLOCKS, listener)) {
      Iterator<SampleMoments> parts =
          Parallel.mapOrdered(first, span -> SampleMoments.of(span.samples(), span.count()));
      while (parts.hasNext()) {
        moments = moments.plus(parts.next());
      }
      timeline = new Timeline(framing, moments.count(), first.seconds());
    }
    InputException.require(
        moments.count() > 0,
        "%s: shorter than one sample at the model's rate; use a longer recording",
        recording.name());
    float mean = level == Level.NONE ? 0 : (float) moments.mean();
    double gain = level == Level.NONE ? Cepstra.INTEGER_SCALE : 1 / Math.sqrt(moments.variance());
    spans = recording.spans(framing.rateHz(), SampleBlocks.Cut.BLOCKS, Listener.SILENT);
    blocks = Parallel.mapOrdered(spans, span -> standardise(span, mean, (float) gain));
  }

  private static Frames standardise(SampleBlock span, float mean, float gain) {
    float[] samples = span.samples();
    float[] column = new float[span.count()];
    for (int i = 0; i < column.length; i++) {
      column[i] = (samples[i] - mean) * gain;
    }
    return Frames.ofColumns(new float[][] {column}, column.length);
  }

  @Override
  public @Nullable Frames next() {
    return blocks.hasNext() ? blocks.next() : null;
  }

  @Override
  public Timeline timeline() {
    return timeline;
  }

  @Override
  public void close() {
    spans.close();
  }
}
