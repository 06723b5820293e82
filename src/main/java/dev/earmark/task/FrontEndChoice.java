package dev.earmark.task;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.FrontEndOptions.Kind;
import dev.earmark.feature.MelBands;
import dev.earmark.internal.feature.LabelSpectra;
import dev.earmark.internal.feature.LabelSpectra.Band;
import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.Listener;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Chooses a CRF's frames from where the labelled sounds lie in the spectrum and from how long they
 * last. Sounds like speech get the usual front end. Whatever the user gave stays.
 */
final class FrontEndChoice {
  /** The spectra of so many recordings are enough. */
  private static final int SAMPLED_RECORDINGS = 40;

  private static final int BANDS = 32;
  private static final int LOWEST_SPEECH_RATE_HZ = 8000;

  /** A window holds at least so many periods of the sounds' centre, if they last long enough. */
  private static final int PERIODS = 12;

  /** The hop aims at so many frames for a segment of middle length. */
  private static final int FRAMES_A_SEGMENT = 60;

  private final FrontEndOptions given;
  private final double shortMs;
  private final double middleMs;

  /** Takes the lengths of the labelled segments. With none, each label fills its recordings. */
  FrontEndChoice(FrontEndOptions given, double[] seconds) {
    this.given = given;
    double[] sorted = seconds.length == 0 ? new double[] {1} : seconds.clone();
    Arrays.sort(sorted);
    shortMs = 1000 * sorted[sorted.length / 10];
    middleMs = 1000 * sorted[sorted.length / 2];
  }

  /** The options for these entries. They give no rate if the usual choice of it is right. */
  FrontEndOptions choose(
      Engine engine, List<Entry> entries, CrfLoader.Truth truth, Listener listener) {

    int ownRateHz = Rates.lowest(engine, entries, Limits.RATE_HZ, Listener.SILENT);
    int rateHz = given.rateHz() != 0 ? given.rateHz() : ownRateHz;
    double analysisMs = Math.min(shortMs / 1.5, 100 + shortMs / 10);
    int window =
        Integer.highestOneBit((int) Math.max(64, Math.min(1 << 14, analysisMs * rateHz / 1000)));
    LabelSpectra spectra = new LabelSpectra(rateHz, window);
    Engine.Work<LabelSpectra> work =
        (entry, silent) ->
            new LabelSpectra(rateHz, window).add(entry.input().recording(), truth.of(entry));
    Result.eachValue(engine.map(Job.evenSample(entries, SAMPLED_RECORDINGS), work), spectra::add);
    Band band = spectra.band();
    if (band == null && rateHz < LOWEST_SPEECH_RATE_HZ) {
      band = new Band(0, rateHz / 8.0, rateHz / 2.0);
    }
    if (band == null || isLikeSpeech(band)) {
      return given;
    }
    FrontEndOptions chosen = suit(band, rateHz);
    if (given.rateHz() == 0) {
      // Warns of any recording whose own rate holds the others down.
      Rates.lowest(
          engine, entries, chosen.rateHz() < rateHz ? chosen.rateHz() : Limits.RATE_HZ, listener);
    }
    return chosen;
  }

  /** The frames as the settings that would give them. */
  static String describe(FrontEnd frontEnd) {
    FrontEndOptions options = frontEnd.options();
    MelBands bands = options.bands();
    return String.format(
        Locale.ROOT,
        "frames: `features %s` `rate %d` `window %s` `hop %s` `bands %d` `low-frequency %s` `high-frequency %s`",
        Suggestions.spelling(options.kind()),
        options.rateHz(),
        Numbers.plain(options.windowMs()),
        Numbers.plain(options.hopMs()),
        bands.count(),
        Numbers.plain(bands.lowHz()),
        Numbers.plain(
            bands.highHz() > 0 ? bands.highHz() : options.rateHz() / 2.0 + bands.highHz()));
  }

  private boolean isLikeSpeech(Band band) {
    return band.centreHz() >= 80
        && band.centreHz() <= 1500
        && band.highHz() >= 2000
        && shortMs >= 20;
  }

  private FrontEndOptions suit(Band band, int ownRateHz) {
    double lowHz = given.has("low-frequency") ? given.bands().lowHz() : rounded(0.7 * band.lowHz());
    double highHz = Math.min(ownRateHz / 2.0, rounded(1.2 * Math.max(band.highHz(), 2 * lowHz)));
    if (given.has("high-frequency")) {
      double top = given.bands().highHz();
      highHz = top > 0 ? top : ownRateHz / 2.0 + top;
      lowHz = given.has("low-frequency") ? lowHz : Math.min(lowHz, highHz / 2);
    }
    int rateHz = ownRateHz;
    while (!given.has("rate")
        && rateHz % 2 == 0
        && rateHz >= Math.max(5 * highHz, 2 * Recording.LOWEST_RATE_HZ)) {
      rateHz /= 2;
    }
    double windowMs = given.has("window") ? given.windowMs() : windowMs(band.centreHz(), rateHz);
    double hopMs = Math.max(windowMs / 8, Math.min(windowMs / 2, middleMs / FRAMES_A_SEGMENT));
    int bands = Math.min(BANDS, mostBands(lowHz, highHz, 1000 / windowMs));
    FrontEndOptions chosen =
        FrontEndOptions.defaults()
            .withKind(given.has("cepstra") ? Kind.MFCC : Kind.FBANK)
            .withRateHz(rateHz)
            .withFraming(windowMs, Math.max(rounded(hopMs), 1000.0 / rateHz))
            .withBands(new MelBands(bands, lowHz, highHz, 1))
            .withCepstra(
                Math.min(given.cepstra(), given.has("bands") ? given.bands().count() : bands));
    return given.over(chosen).withRateHz(rateHz);
  }

  /** Higher sounds change faster: 25 ms for speech becomes 10 for a finch and 3 for a bat. */
  private double windowMs(double centreHz, int rateHz) {
    double byPitch = Math.max(25 * StrictMath.pow(600 / centreHz, 0.45), 1000 * PERIODS / centreHz);
    double forLongSounds = Math.min(25, middleMs / 100);
    double windowMs = Math.min(Math.max(byPitch, forLongSounds), Math.min(1000, shortMs / 2));
    return Math.max(
        rounded(Math.max(windowMs, 32_000.0 / rateHz)), given.has("hop") ? given.hopMs() : 0);
  }

  /** The lowest band is the narrowest, and must be wider than the bins of the spectrum. */
  private static int mostBands(double lowHz, double highHz, double binHz) {
    double steps =
        StrictMath.log((700 + highHz) / (700 + lowHz)) / StrictMath.log1p(binHz / (700 + lowHz));
    return Math.max(3, (int) (1.6 * steps) - 1);
  }

  /** Two significant digits. */
  private static double rounded(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(2)).doubleValue();
  }
}
