package dev.earmark.feature;

import dev.earmark.audio.Recording;
import dev.earmark.audio.Span;
import dev.earmark.audio.Spans;
import dev.earmark.feature.Normalisation.Level;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Each sample as a frame. A first pass finds the mean and the deviation. */
final class RawFrames implements TimedFrames {
  private final Timeline timeline;
  private final Spans spans;
  private final Iterator<Frames> blocks;

  RawFrames(Recording recording, Framing framing, Level level, Listener listener) {
    Moments moments = Moments.NONE;
    try (Spans first = recording.spans(framing.rateHz(), Spans.Cut.BLOCKS, listener)) {
      Iterator<Moments> parts =
          Parallel.mapOrdered(first, span -> Moments.of(span.samples(), span.count()));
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
    spans = recording.spans(framing.rateHz(), Spans.Cut.BLOCKS, Listener.SILENT);
    blocks = Parallel.mapOrdered(spans, span -> standardise(span, mean, (float) gain));
  }

  private static Frames standardise(Span span, float mean, float gain) {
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
