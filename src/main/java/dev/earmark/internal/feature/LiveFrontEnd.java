package dev.earmark.internal.feature;

import dev.earmark.audio.Recording;
import dev.earmark.feature.FeatureExtractor;
import dev.earmark.feature.Framing;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.FrontEndOptions.Kind;
import dev.earmark.feature.Normalisation;
import dev.earmark.feature.TimedFrames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import org.jspecify.annotations.Nullable;

/**
 * A CRF's front end, which needs no first pass and so can run live. In place of a normalisation of
 * the whole recording, it measures loudness against a running peak and a running noise floor.
 * {@code raw} frames have no such form, and stay as the plain front end makes them.
 */
public final class LiveFrontEnd implements FeatureExtractor {
  private static final long serialVersionUID = 1;

  private final FrontEnd base;
  private final boolean pitch;
  private final transient @Nullable Cepstra cepstra;

  /** The options must give a rate. With {@code pitch}, {@link PitchTracker}'s columns come last. */
  public LiveFrontEnd(FrontEndOptions options, boolean pitch) {
    boolean raw = options.kind() == Kind.RAW;
    InputException.require(
        !(raw && pitch), "raw frames are too short for `pitch`; use mfcc or fbank features");
    Normalisation none = Normalisation.defaults().withLevel(Normalisation.Level.NONE);
    base = new FrontEnd(raw ? options : options.withNormalisation(none));
    this.pitch = pitch;
    cepstra = raw ? null : new Cepstra(base.options(), base.framing());
  }

  /** The framing and the bands or cepstra that the features start from. */
  public FrontEnd base() {
    return base;
  }

  public boolean hasPitch() {
    return pitch;
  }

  @Override
  public Framing framing() {
    return base.framing();
  }

  @Override
  public int dimensions() {
    return cepstra == null
        ? base.dimensions()
        : LevelTracker.dimensions(cepstra.dimensions(), cepstra.levelRows())
            + (pitch ? PitchTracker.DIMENSIONS : 0);
  }

  /** The most frames of a live recording that must arrive after a frame before it is passed on. */
  public int delayFrames() {
    return cepstra == null ? 0 : LiveFrames.LIVE_FRAMES + cepstra.margin();
  }

  @Override
  public boolean agreesWith(FeatureExtractor other) {
    return other instanceof LiveFrontEnd live && base.agreesWith(live.base) && pitch == live.pitch;
  }

  @Override
  public TimedFrames frames(Recording recording, Listener listener) {
    return cepstra == null
        ? base.frames(recording, listener)
        : new LiveFrames(recording, cepstra, base, pitch, listener);
  }

  /** The tables are made again after deserialisation. */
  private Object readResolve() {
    return new LiveFrontEnd(base.options(), pitch);
  }
}
