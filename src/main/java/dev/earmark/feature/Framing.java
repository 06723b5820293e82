package dev.earmark.feature;

import static dev.earmark.math.InputException.require;

import java.io.Serializable;

/** How samples are cut into frames. Frame t starts at sample {@code t * hopSamples}. */
public record Framing(int rateHz, int windowSamples, int hopSamples) implements Serializable {
  private static final int LONGEST_WINDOW = 1 << 16;

  public Framing {
    require(hopSamples >= 1, "the hop must be at least one sample, got %d", hopSamples);
    require(
        windowSamples >= hopSamples && windowSamples <= LONGEST_WINDOW,
        "the window must be from the hop's %d samples to %d, got %d",
        hopSamples,
        LONGEST_WINDOW,
        windowSamples);
  }

  /** Rounds times down to whole samples, as Kaldi does. */
  public static Framing ofMillis(int rateHz, double windowMs, double hopMs) {
    return new Framing(
        rateHz, (int) (rateHz * windowMs / 1000 + 1e-6), (int) (rateHz * hopMs / 1000 + 1e-6));
  }

  /** Counts whole windows; a trailing part of one is dropped. */
  public long frameCount(long samples) {
    return samples < windowSamples ? 0 : 1 + (samples - windowSamples) / hopSamples;
  }

  /** The time from one frame to the next. */
  public double hopSeconds() {
    return (double) hopSamples / rateHz;
  }
}
