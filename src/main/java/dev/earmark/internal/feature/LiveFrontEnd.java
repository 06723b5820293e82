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
 * the whole recording, it measures loudness against the peak and the noise floor of the last few
 * seconds. {@code raw} frames have no such form, and stay as the plain front end makes them.
 */
public final class LiveFrontEnd implements FeatureExtractor {
  private static final long serialVersionUID = 1;

  // Loudness is compared with this much of the past, or with so many frames if they take longer.
  private static final double MEMORY_SECONDS = 2.5;
  private static final int MEMORY_FRAMES = 125;

  private final FrontEnd base;
  private final boolean pitch;
  private final double memorySeconds;
  private final int lowestRateHz;
  private final transient @Nullable Cepstra cepstra;

  /** The front end of a new model, whose options must give a rate. */
  public LiveFrontEnd(FrontEndOptions options, boolean pitch) {
    this(
        options,
        pitch,
        Math.max(MEMORY_SECONDS, MEMORY_FRAMES * options.hopMs() / 1000),
        options.rateHz());
  }

  /**
   * The options must give a rate. With {@code pitch}, {@link PitchTracker}'s columns come last.
   *
   * @param memorySeconds how far back loudness is compared; 0 for a peak that only sinks slowly
   * @param lowestRateHz the lowest rate among the recordings that the model is fitted on
   */
  public LiveFrontEnd(
      FrontEndOptions options, boolean pitch, double memorySeconds, int lowestRateHz) {
    InputException.require(
        memorySeconds >= 0 && memorySeconds <= 3600,
        "the level's memory must be from 0 to 3600 s, got %s",
        memorySeconds);
    this.memorySeconds = memorySeconds;
    this.lowestRateHz = lowestRateHz;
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

  /** How far back loudness is compared; 0 for a peak that only sinks slowly. */
  public double memorySeconds() {
    return memorySeconds;
  }

  /** Recordings below this rate lack a part of the band that the model relies on. */
  public int lowestRateHz() {
    return lowestRateHz;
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
    return cepstra == null ? 0 : liveBlockFrames() + cepstra.margin();
  }

  /** A pipe is read and decoded so many frames at a time: 10, or about 80 ms of long ones. */
  public int liveBlockFrames() {
    double hop = framing().hopSeconds();
    return hop <= 0.01 ? 10 : (int) Math.max(1, Math.round(0.08 / hop));
  }

  @Override
  public boolean agreesWith(FeatureExtractor other) {
    return other instanceof LiveFrontEnd live
        && base.agreesWith(live.base)
        && pitch == live.pitch
        && memorySeconds == live.memorySeconds;
  }

  @Override
  public TimedFrames frames(Recording recording, Listener listener) {
    return cepstra == null
        ? base.frames(recording, listener)
        : new LiveFrames(recording, cepstra, this, listener);
  }

  /** The tables are made again after deserialisation. */
  private Object readResolve() {
    return new LiveFrontEnd(base.options(), pitch, memorySeconds, lowestRateHz);
  }
}
