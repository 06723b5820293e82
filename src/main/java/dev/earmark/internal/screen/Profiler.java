package dev.earmark.internal.screen;

import dev.earmark.feature.Timeline;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.internal.feature.Filterbank;
import dev.earmark.internal.feature.Tap;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the {@link Profile} of one input, in the same pass that scores it. */
public final class Profiler implements Tap.Maker {
  private final Gaussians gaussians;
  private @Nullable SoundMeter meter;
  private @Nullable ModelUse use;

  /** Starts on an input that will be scored under these Gaussians. */
  public Profiler(Gaussians gaussians) {
    this.gaussians = gaussians;
  }

  @Override
  public Tap tap(SampleBlocks blocks, int rateHz, @Nullable Filterbank filterbank) {
    meter = new SoundMeter(blocks, rateHz, filterbank);
    return meter;
  }

  /** The same frames, which this looks at as they pass. */
  public FrameStream watching(FrameStream frames) {
    return new FrameStream() {
      @Override
      public @Nullable Frames next() {
        Frames block = frames.next();
        // Frames of another width are for the scorer to refuse.
        if (block != null && block.dimensions() == gaussians.dimensions) {
          add(block);
        }
        return block;
      }
    };
  }

  void add(Frames frames) {
    if (use == null) {
      use = new ModelUse(gaussians, meter == null ? Excerpts.FRAMES : meter.excerptFrames());
    }
    use.add(frames);
  }

  /** After the last frames. */
  public Profile finish(Timeline timeline) {
    List<Traits> uses = Objects.requireNonNull(use).finish();
    if (meter == null) {
      return new Profile(use.key(), uses, timeline, null);
    }
    List<Traits> sounds = meter.finish();
    List<Traits> both = new ArrayList<>();
    for (int i = 0; i < sounds.size(); i++) {
      both.add(sounds.get(i).with(uses.get(i)));
    }
    return new Profile(use.key(), both, timeline, meter.sound(sounds));
  }
}
