package dev.earmark.feature;

import dev.earmark.audio.Recording;
import dev.earmark.feature.FrontEndOptions.Kind;
import dev.earmark.internal.Internal;
import dev.earmark.internal.feature.Cepstra;
import dev.earmark.internal.feature.MelFrames;
import dev.earmark.internal.feature.RawFrames;
import dev.earmark.internal.feature.Tap;
import dev.earmark.internal.feature.WholeMelFrames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import org.jspecify.annotations.Nullable;

/** Turns recordings into frames, at a fixed rate. It is saved with every model. */
public final class FrontEnd implements FeatureExtractor {
  private static final long serialVersionUID = 1;

  private final FrontEndOptions options;
  private final Framing framing;
  private final transient @Nullable Cepstra cepstra;

  /** The options must give a rate. */
  public FrontEnd(FrontEndOptions options) {
    InputException.require(options.rateHz() > 0, "a front end needs a rate; give one in hertz");
    InputException.require(
        options.hopMs() <= options.windowMs(),
        "the hop must be at most the window's %s ms, got %s",
        options.windowMs(),
        options.hopMs());
    this.options = options;
    boolean raw = options.kind() == Kind.RAW;
    framing =
        raw
            ? new Framing(options.rateHz(), 1, 1)
            : Framing.ofMillis(options.rateHz(), options.windowMs(), options.hopMs());
    cepstra = raw ? null : new Cepstra(options, framing);
  }

  public FrontEndOptions options() {
    return options;
  }

  @Override
  public Framing framing() {
    return framing;
  }

  public int rateHz() {
    return framing.rateHz();
  }

  @Override
  public int dimensions() {
    return cepstra == null ? 1 : cepstra.dimensions();
  }

  @Override
  public TimedFrames frames(Recording recording, Listener listener) {
    return frames(recording, Tap.Maker.NONE, listener);
  }

  /**
   * The same, while a tap watches the recording being decoded.
   *
   * @hidden
   */
  @Internal
  public TimedFrames frames(Recording recording, Tap.Maker taps, Listener listener) {
    Normalisation normalisation = options.normalisation();
    if (cepstra == null) {
      return new RawFrames(recording, framing, normalisation, taps, listener);
    }
    return normalisation.isLocal()
        ? new MelFrames(recording, cepstra, framing, normalisation, taps, listener)
        : new WholeMelFrames(recording, cepstra, framing, normalisation, taps, listener);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FrontEnd frontEnd && options.equals(frontEnd.options);
  }

  @Override
  public int hashCode() {
    return options.hashCode();
  }

  @Override
  public String toString() {
    return options.toString();
  }

  /** The tables are made again after deserialisation. */
  private Object readResolve() {
    return new FrontEnd(options);
  }
}
