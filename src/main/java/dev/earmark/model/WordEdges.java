package dev.earmark.model;

import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.internal.chain.Span;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives aligned words back their faint starts and ends. The HMM of silence must suit every room, so
 * it also takes weak fricatives. Here each pause keeps only what is near its own noise floor.
 */
final class WordEdges implements FrameStream {
  private static final double MARGIN_DB = 3;
  private static final double REACH_SECONDS = 0.2;

  private final FrameStream frames;
  private final DoubleStream.Builder levels = DoubleStream.builder();

  /** The first so many dimensions, summed and times the factor, give a level in decibels. */
  private final int dimensions;

  private final double factor;
  private final int reach;

  /** Passes frames through and notes their levels. Without mel features, it changes nothing. */
  WordEdges(FrameStream frames, @Nullable FrontEnd frontEnd) {
    this.frames = frames;
    dimensions = frontEnd == null ? 0 : frontEnd.options().levelDimensions();
    FrontEndOptions options = frontEnd == null ? FrontEndOptions.defaults() : frontEnd.options();
    factor = 10 / Math.log(10) / Math.sqrt((double) options.bands().count() * dimensions);
    reach = dimensions == 0 ? 0 : (int) (1000 * REACH_SECONDS / options.hopMs());
  }

  @Override
  public @Nullable Frames next() {
    Frames block = frames.next();
    for (int t = 0; block != null && dimensions > 0 && t < block.count(); t++) {
      levels.add(factor * block.sumOfFirst(t, dimensions));
    }
    return block;
  }

  /** Moves the borders of each span with the label {@code silence} inward. */
  void tighten(List<Span> spans, int silence) {
    double[] all = levels.build().toArray();
    for (int index = 0; index < spans.size() && reach > 0; index++) {
      Span pause = spans.get(index);
      if (pause.label() != silence) {
        continue;
      }
      int start = (int) pause.start();
      int end = (int) pause.end();
      double[] sorted = Arrays.copyOfRange(all, start, end);
      Arrays.sort(sorted);
      // The frame at the floor stops both borders, so the pause never vanishes.
      double threshold = sorted[sorted.length / 4] + MARGIN_DB;
      if (index > 0) {
        while (start < pause.start() + reach && all[start] > threshold) {
          start++;
        }
        spans.set(index - 1, moved(spans.get(index - 1), spans.get(index - 1).start(), start));
      }
      if (index + 1 < spans.size()) {
        while (end > pause.end() - reach && all[end - 1] > threshold) {
          end--;
        }
        spans.set(index + 1, moved(spans.get(index + 1), end, spans.get(index + 1).end()));
      }
      spans.set(index, moved(pause, start, end));
    }
  }

  private static Span moved(Span span, long start, long end) {
    return new Span(start, end, span.label(), span.confidence());
  }
}
