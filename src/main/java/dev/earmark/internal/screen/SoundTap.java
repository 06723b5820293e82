package dev.earmark.internal.screen;

import dev.earmark.audio.Recording;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.FrontEndOptions.Kind;
import dev.earmark.feature.Input;
import dev.earmark.feature.TimedFrames;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.internal.feature.Filterbank;
import dev.earmark.internal.feature.Tap;
import dev.earmark.math.Listener;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives a front end a {@link SoundMeter}, and collects what that measured. One serves one input.
 */
public final class SoundTap implements Tap.Maker {
  /** Below this rate, the usual mel bands do not fit. */
  private static final int LOWEST_BANDED_HZ = 4000;

  private @Nullable SoundMeter meter;

  /** Measures a recording that stands alone, as the default front end would. */
  public static Sound measure(Recording recording, Listener listener) {
    FrontEndOptions options = FrontEndOptions.defaults();
    int rateHz = Math.min(recording.rateHz(), options.highestRateHz());
    Kind kind = rateHz < LOWEST_BANDED_HZ || isBrief(recording) ? Kind.RAW : Kind.FBANK;
    SoundTap tap = new SoundTap();
    try (TimedFrames frames =
        tap.frames(
            Input.of(recording),
            new FrontEnd(options.withKind(kind).withRateHz(rateHz)),
            listener)) {
      frames.skipAll();
    }
    return Objects.requireNonNull(tap.finish()).sound();
  }

  /** Whether it may be too short for a frame. */
  private static boolean isBrief(Recording recording) {
    try (SampleBlocks blocks =
        recording.spans(0, new SampleBlocks.Cut(recording.rateHz() / 20, 1, 0), Listener.SILENT)) {
      return blocks.next().count() < blocks.step();
    }
  }

  /** Starts to read the frames of an input, and to measure it if it is a recording. */
  public TimedFrames frames(Input input, @Nullable FrontEnd frontEnd, Listener listener) {
    return frontEnd != null && input.isRecording()
        ? frontEnd.frames(input.recording(), this, listener)
        : input.frames(frontEnd, listener);
  }

  @Override
  public Tap tap(SampleBlocks blocks, int rateHz, @Nullable Filterbank filterbank) {
    meter = new SoundMeter(blocks, rateHz, filterbank);
    return meter;
  }

  /** The usual length of an excerpt, once the frames have been started. */
  public int excerptFrames() {
    return meter == null ? Excerpts.FRAMES : meter.excerptFrames();
  }

  /** After the last frames. Null for a frame matrix. */
  public @Nullable Acoustics finish() {
    return meter == null ? null : meter.finish();
  }
}
