package dev.earmark.feature;

import static dev.earmark.math.InputException.require;

import dev.earmark.audio.Recording;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.Options;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The frames that a user asks for. What is not given may be chosen to suit the model. */
public final class FrontEndOptions extends Options<FrontEndOptions> {
  private static final long serialVersionUID = 2;

  /** Speech has little above half of this, so by default no model has a higher rate. */
  public static final int USUAL_RATE_HZ = 16_000;

  /** The settings that shape mel bands, and those that shape any frames. */
  private static final String[] OF_BANDS = {
    "window",
    "hop",
    "bands",
    "low-frequency",
    "high-frequency",
    "warp",
    "cepstra",
    "deltas",
    "subtract-mean",
    "noise-floor"
  };

  private static final String[] OF_ALL = {"features", "rate", "normalise"};

  /** What a frame holds. */
  public enum Kind {
    /** Mel-frequency cepstra. */
    MFCC,
    /** Log mel energies. */
    FBANK,
    /** One sample. */
    RAW
  }

  private Kind kind = Kind.MFCC;
  private int rateHz;
  private double windowMs = 25;
  private double hopMs = 10;
  private int bandCount = 23;
  private double lowHz = 20;
  private double highHz;
  private double warp = 1;
  private int cepstra = 13;
  private @Nullable Integer deltas;
  private Normalisation normalisation = Normalisation.defaults();

  private FrontEndOptions() {}

  /** 13 MFCCs with deltas and delta-deltas, from 25 ms every 10 ms of the standardised signal. */
  public static FrontEndOptions defaults() {
    return new FrontEndOptions();
  }

  public Kind kind() {
    return kind;
  }

  public FrontEndOptions withKind(Kind other) {
    return with("features", copy -> copy.kind = other);
  }

  /** The model's rate, or 0 to choose it by the recordings. */
  public int rateHz() {
    return rateHz;
  }

  public FrontEndOptions withRateHz(int other) {
    return with(
        "rate",
        copy ->
            copy.rateHz =
                Limits.within("the rate", other, Recording.LOWEST_RATE_HZ, Limits.RATE_HZ));
  }

  /** The rate of the recordings themselves, however high; the lowest, if they differ. */
  public FrontEndOptions withNativeRate() {
    return with("rate", copy -> copy.rateHz = 0);
  }

  /** The highest rate that may be chosen. */
  public int highestRateHz() {
    return has("rate") ? Limits.RATE_HZ : USUAL_RATE_HZ;
  }

  public double windowMs() {
    return windowMs;
  }

  public FrontEndOptions withWindowMs(double other) {
    require(other > 0 && other <= 1000, "the window must be 0 to 1000 ms, got %s", other);
    return with("window", copy -> copy.windowMs = other);
  }

  public double hopMs() {
    return hopMs;
  }

  public FrontEndOptions withHopMs(double other) {
    require(other > 0 && other <= 1000, "the hop must be 0 to 1000 ms, got %s", other);
    return with("hop", copy -> copy.hopMs = other);
  }

  public FrontEndOptions withFraming(double window, double hop) {
    return withWindowMs(window).withHopMs(hop);
  }

  public MelBands bands() {
    return new MelBands(bandCount, lowHz, highHz, warp);
  }

  public FrontEndOptions withBands(MelBands other) {
    return withBandCount(other.count())
        .withLowHz(other.lowHz())
        .withHighHz(other.highHz())
        .withWarp(other.warp());
  }

  public FrontEndOptions withBandCount(int count) {
    return with("bands", copy -> copy.bandCount = count);
  }

  public FrontEndOptions withLowHz(double other) {
    return with("low-frequency", copy -> copy.lowHz = other);
  }

  /** The top of the last band. 0 or less counts down from half the rate. */
  public FrontEndOptions withHighHz(double other) {
    return with("high-frequency", copy -> copy.highHz = other);
  }

  /** The vocal-tract length factor. */
  public FrontEndOptions withWarp(double other) {
    return with("warp", copy -> copy.warp = other);
  }

  /** How many MFCCs to keep, counting c0. */
  public int cepstra() {
    return cepstra;
  }

  public FrontEndOptions withCepstra(int count) {
    return with(
        "cepstra", copy -> copy.cepstra = Limits.within("the number of cepstra", count, 1, 512));
  }

  /** The orders of deltas: 2 for MFCCs and 0 for the others, unless given. */
  public int deltas() {
    return deltas != null ? deltas : kind == Kind.MFCC ? 2 : 0;
  }

  public FrontEndOptions withDeltas(int order) {
    return with("deltas", copy -> copy.deltas = Limits.within("the order of deltas", order, 0, 2));
  }

  public Normalisation normalisation() {
    return normalisation;
  }

  public FrontEndOptions withNormalisation(Normalisation other) {
    return withLevel(other.level())
        .withSubtractMean(other.subtractMean())
        .withFloorDb(other.floorDb())
        .with("level-span", copy -> copy.normalisation = other);
  }

  public FrontEndOptions withLevel(Normalisation.Level level) {
    return with("normalise", copy -> copy.normalisation = normalisation.withLevel(level));
  }

  public FrontEndOptions withSubtractMean(boolean subtract) {
    return with(
        "subtract-mean", copy -> copy.normalisation = normalisation.withSubtractMean(subtract));
  }

  public FrontEndOptions withFloorDb(double decibels) {
    return with("noise-floor", copy -> copy.normalisation = normalisation.withFloorDb(decibels));
  }

  /** The first so many dimensions add up to a frame's level: c0, all the bands, or none. */
  public int levelDimensions() {
    return kind == Kind.MFCC ? 1 : kind == Kind.FBANK ? bandCount : 0;
  }

  /** These options, with the values of {@code usual} for whatever is not given here. */
  public FrontEndOptions over(FrontEndOptions usual) {
    return changed(
        copy -> {
          copy.kind = givenOr("features", usual).kind;
          copy.rateHz = givenOr("rate", usual).rateHz;
          copy.windowMs = givenOr("window", usual).windowMs;
          copy.hopMs = givenOr("hop", usual).hopMs;
          copy.bandCount = givenOr("bands", usual).bandCount;
          copy.lowHz = givenOr("low-frequency", usual).lowHz;
          copy.highHz = givenOr("high-frequency", usual).highHz;
          copy.warp = givenOr("warp", usual).warp;
          copy.cepstra = givenOr("cepstra", usual).cepstra;
          copy.deltas = givenOr("deltas", usual).deltas;
          copy.normalisation =
              givenOr("level-span", usual)
                  .normalisation
                  .withLevel(givenOr("normalise", usual).normalisation.level())
                  .withSubtractMean(givenOr("subtract-mean", usual).normalisation.subtractMean())
                  .withFloorDb(givenOr("noise-floor", usual).normalisation.floorDb());
        });
  }

  private FrontEndOptions givenOr(String setting, FrontEndOptions usual) {
    return has(setting) ? this : usual;
  }

  /** The values that shape the frames, by the names of their settings. */
  public Map<String, Object> values() {
    Map<String, Object> values =
        Json.object("features", kind).and("rate", rateHz).and("normalise", normalisation.level());
    if (normalisation.isLocal()
        && (normalisation.level() != Normalisation.Level.NONE || normalisation.subtractMean())) {
      values.put("level-span", normalisation.spanSeconds());
    }
    if (kind != Kind.RAW) {
      values.put("subtract-mean", normalisation.subtractMean());
      values.put("noise-floor", normalisation.floorDb());
      values.put("window", windowMs);
      values.put("hop", hopMs);
      values.put("bands", bandCount);
      values.put("low-frequency", lowHz);
      values.put("high-frequency", highHz);
      values.put("warp", warp);
      values.put("cepstra", cepstra);
      values.put("deltas", deltas());
    }
    return values;
  }

  /** Refuses a setting that these frames do not use, or any if there are no recordings. */
  public void requireUsed(boolean recordings) {
    if (!recordings) {
      refuse("on frame matrices", OF_ALL);
      refuse("on frame matrices", OF_BANDS);
    } else if (kind == Kind.RAW) {
      refuse("on raw frames", OF_BANDS);
      if (normalisation.level() == Normalisation.Level.PEAK) {
        refuse("as peak on raw frames", "normalise");
      }
    } else if (kind == Kind.FBANK) {
      refuse("on fbank frames", "cepstra");
    }
    if (normalisation.level() == Normalisation.Level.NONE) {
      refuse("with `normalise none`", "noise-floor");
    }
  }

  /** Refuses a setting that differs from that of a model, which brings its own front end. */
  public void requireSameAs(FrontEndOptions model) {
    FrontEndOptions asked = over(model);
    Map<String, Object> fixed = model.values();
    asked
        .values()
        .forEach(
            (setting, value) ->
                require(
                    value.equals(fixed.get(setting)),
                    "the model brings its own front end, with `%s %s`; leave that setting out",
                    setting,
                    Json.text(fixed.get(setting)).replace("\"", "")));
    asked.requireUsed(true);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FrontEndOptions options && values().equals(options.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return values().toString();
  }
}
