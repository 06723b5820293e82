package dev.earmark.internal.feature;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Framing;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The frames of a {@link LiveFrontEnd}. They do not depend on how the recording is cut up. */
final class LiveFrames implements TimedFrames {

  private static final int SPAN_FRAMES = 1024;

  /** A span's features before deltas, and the samples that no earlier span held. */
  private record Part(float[][] statics, int frames, float[] samples) {}

  private final Recording recording;
  private final Cepstra cepstra;
  private final Framing framing;
  private final SampleBlocks spans;
  private final Iterator<Part> parts;
  private final LevelTracker levels;
  private final @Nullable PitchTracker pitch;

  /** The statics of the frames not yet passed on, after a margin of those that were. */
  private final float[][] pending;

  private long delivered;
  private boolean ended;

  LiveFrames(Recording recording, Cepstra cepstra, LiveFrontEnd frontEnd, Listener listener) {
    this.recording = recording;
    this.cepstra = cepstra;
    framing = frontEnd.framing();
    SampleBlocks.Cut cut =
        cepstra.filterbank().cut(recording.isLive() ? frontEnd.liveBlockFrames() : SPAN_FRAMES);
    spans = recording.trustedFrom(frontEnd.lowestRateHz()).spans(framing.rateHz(), cut, listener);
    parts = Parallel.mapOrdered(spans, this::analyse);
    // The orthonormal transform makes c0 the mean of the bands times the root of their number.
    boolean c0 = cepstra.levelRows() == 1;
    double natsPerUnit = c0 ? 1 / Math.sqrt(cepstra.filterbank().rows()) : 1;
    levels =
        new LevelTracker(
            cepstra.levelRows(), natsPerUnit, framing.hopSeconds(), frontEnd.memorySeconds());
    pitch = frontEnd.hasPitch() ? new PitchTracker(framing) : null;
    pending = new float[cepstra.statics()][0];
  }

  private Part analyse(SampleBlock span) {
    float[] samples = span.samples();
    int frames = (int) framing.frameCount(span.count());
    int seen = span.start() == 0 ? 0 : framing.windowSamples() - framing.hopSamples();
    return new Part(
        cepstra.statics(cepstra.filterbank().powers(samples, frames), frames, 1),
        frames,
        pitch == null || frames == 0
            ? new float[0]
            : Arrays.copyOfRange(samples, seen, span.count()));
  }

  @Override
  public @Nullable Frames next() {
    int margin = cepstra.margin();
    while (pending[0].length <= 2 * margin && !ended) {
      if (recording.isLive() ? spans.hasNext() : parts.hasNext()) {
        take(recording.isLive() ? analyse(spans.next()) : parts.next());
      } else {
        end();
      }
    }
    int count = pending[0].length - 2 * margin;
    if (count <= 0) {
      return null;
    }
    float[][] columns = levels.apply(cepstra.withDeltas(pending, count, new float[pending.length]));
    Arrays.setAll(pending, row -> Arrays.copyOfRange(pending[row], count, count + 2 * margin));
    delivered += count;
    if (pitch != null) {
      int own = columns.length;
      columns = Arrays.copyOf(columns, own + PitchTracker.DIMENSIONS);
      System.arraycopy(pitch.next(count), 0, columns, own, PitchTracker.DIMENSIONS);
    }
    return Frames.ofColumns(columns, count);
  }

  /** Appends a part. Before the first frame, deltas see that frame repeated. */
  private void take(Part part) {
    if (pitch != null) {
      pitch.accept(part.samples);
    }
    for (int row = 0; part.frames > 0 && row < pending.length; row++) {
      int length = pending[row].length;
      int at = length == 0 ? cepstra.margin() : length;
      pending[row] = Arrays.copyOf(pending[row], at + part.frames);
      Arrays.fill(pending[row], length, at, part.statics[row][0]);
      System.arraycopy(part.statics[row], 0, pending[row], at, part.frames);
    }
  }

  private void end() {
    ended = true;
    int length = pending[0].length;
    if (delivered == 0 && length == 0) {
      throw cepstra.filterbank().tooShort(recording.name(), spans.seconds());
    }
    for (int row = 0; length > 0 && row < pending.length; row++) {
      pending[row] = Arrays.copyOf(pending[row], length + cepstra.margin());
      Arrays.fill(pending[row], length, pending[row].length, pending[row][length - 1]);
    }
  }

  @Override
  public Timeline timeline() {
    return ended ? new Timeline(framing, delivered, spans.seconds()) : Timeline.endless(framing);
  }

  @Override
  public void close() {
    spans.close();
  }
}
