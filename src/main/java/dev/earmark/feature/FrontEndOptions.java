package dev.earmark.feature;

import static dev.earmark.math.InputException.require;

import dev.earmark.audio.Recording;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The frames that a user asks for. {@link #resolve} makes a {@link FrontEnd} of them.
 *
 * @param rateHz the model's rate, or 0 for the lowest among the recordings, at most 16 kHz
 * @param cepstra how many MFCCs to keep, counting c0
 * @param deltas 0 for none, 1 for deltas, 2 for delta-deltas too; raw frames have none
 */
public record FrontEndOptions(
    Kind kind,
    int rateHz,
    double windowMs,
    double hopMs,
    MelBands bands,
    int cepstra,
    int deltas,
    Normalisation normalisation)
    implements Serializable {

  private static final int HIGHEST_DEFAULT_RATE_HZ = 16_000;

  /** What a frame holds. */
  public enum Kind {
    /** Mel-frequency cepstra. */
    MFCC,
    /** Log mel energies. */
    FBANK,
    /** One sample. */
    RAW
  }

  public FrontEndOptions {
    if (rateHz != 0) {
      Limits.within("the rate", rateHz, Recording.LOWEST_RATE_HZ, Limits.RATE_HZ);
    }
    require(windowMs > 0 && windowMs <= 1000, "the window must be 0 to 1000 ms, got %s", windowMs);
    require(
        hopMs > 0 && hopMs <= windowMs,
        "the hop must be above 0 and at most the window's %s ms, got %s",
        windowMs,
        hopMs);
    Limits.within("the number of cepstra", cepstra, 1, 512);
    Limits.within("the order of deltas", deltas, 0, 2);
  }

  /** 13 MFCCs with deltas and delta-deltas, from 25 ms every 10 ms of the standardised signal. */
  public static FrontEndOptions defaults() {
    return new FrontEndOptions(
        Kind.MFCC, 0, 25, 10, MelBands.defaults(), 13, 2, Normalisation.defaults());
  }

  /** The first so many dimensions add up to a frame's level: c0, all the bands, or none. */
  public int levelDimensions() {
    return kind == Kind.MFCC ? 1 : kind == Kind.FBANK ? bands.count() : 0;
  }

  /** Another kind, with its usual deltas: two orders for MFCCs and none for the others. */
  public FrontEndOptions withKind(Kind other) {
    int usual = other == Kind.MFCC ? 2 : 0;
    return new FrontEndOptions(
        other, rateHz, windowMs, hopMs, bands, cepstra, usual, normalisation);
  }

  public FrontEndOptions withRateHz(int other) {
    return new FrontEndOptions(kind, other, windowMs, hopMs, bands, cepstra, deltas, normalisation);
  }

  public FrontEndOptions withFraming(double window, double hop) {
    return new FrontEndOptions(kind, rateHz, window, hop, bands, cepstra, deltas, normalisation);
  }

  public FrontEndOptions withBands(MelBands other) {
    return new FrontEndOptions(
        kind, rateHz, windowMs, hopMs, other, cepstra, deltas, normalisation);
  }

  /** The same bands under another vocal-tract length factor. */
  public FrontEndOptions withWarp(double warp) {
    return withBands(new MelBands(bands.count(), bands.lowHz(), bands.highHz(), warp));
  }

  public FrontEndOptions withCepstra(int count) {
    return new FrontEndOptions(kind, rateHz, windowMs, hopMs, bands, count, deltas, normalisation);
  }

  public FrontEndOptions withDeltas(int order) {
    return new FrontEndOptions(kind, rateHz, windowMs, hopMs, bands, cepstra, order, normalisation);
  }

  public FrontEndOptions withNormalisation(Normalisation other) {
    return new FrontEndOptions(kind, rateHz, windowMs, hopMs, bands, cepstra, deltas, other);
  }

  /**
   * The front end for these inputs, or null if none is a recording. An unreadable input is passed
   * over here, and is reported when its frames are read.
   */
  public @Nullable FrontEnd resolve(List<Input> inputs) {
    List<Recording> recordings =
        inputs.stream().filter(Input::isRecording).map(Input::recording).toList();
    if (recordings.isEmpty()) {
      return null;
    }
    if (rateHz != 0) {
      return new FrontEnd(this);
    }
    int lowest = Parallel.fold(recordings.size(), i -> cappedRate(recordings.get(i)), Math::min);
    return new FrontEnd(withRateHz(lowest));
  }

  private static int cappedRate(Recording recording) {
    try {
      return Math.min(HIGHEST_DEFAULT_RATE_HZ, recording.rateHz());
    } catch (InputException reportedLater) {
      return HIGHEST_DEFAULT_RATE_HZ;
    }
  }
}
