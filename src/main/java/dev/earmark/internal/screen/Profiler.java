package dev.earmark.internal.screen;

import dev.earmark.feature.Timeline;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes frames on to a scorer, and makes the {@link Profile} of their input on the way. */
public final class Profiler implements FrameStream {
  private final FrameStream frames;
  private final int dimensions;
  private final ModelUse use;

  /** The frames will be scored under these Gaussians, and cut as {@link SoundTap} says. */
  public Profiler(FrameStream frames, Gaussians gaussians, int excerptFrames) {
    this.frames = frames;
    dimensions = gaussians.dimensions;
    use = new ModelUse(gaussians, excerptFrames);
  }

  @Override
  public @Nullable Frames next() {
    Frames block = frames.next();
    // Frames of another width are for the scorer to refuse.
    if (block != null && block.dimensions() == dimensions) {
      use.add(block);
    }
    return block;
  }

  /** After the last frames. A frame matrix has no acoustics. */
  public Profile finish(Timeline timeline, @Nullable Acoustics acoustics) {
    List<Traits> uses = use.finish();
    if (acoustics == null) {
      return new Profile(use.key(), uses, timeline, null);
    }
    List<Traits> both = new ArrayList<>();
    for (int i = 0; i < uses.size(); i++) {
      both.add(acoustics.excerpts().get(i).with(uses.get(i)));
    }
    return new Profile(use.key(), both, timeline, acoustics.sound());
  }
}
