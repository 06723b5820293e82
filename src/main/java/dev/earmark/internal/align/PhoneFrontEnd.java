package dev.earmark.internal.align;

import dev.earmark.audio.Recording;
import dev.earmark.feature.FeatureExtractor;
import dev.earmark.feature.Framing;
import dev.earmark.feature.MelBands;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.internal.feature.Filterbank;
import dev.earmark.internal.kernel.FloatLogs;
import dev.earmark.internal.kernel.FloatProducts;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * The cepstra that phone models hear. Level and colour are taken relative to the loud frames of the
 * seconds around, so a sound changes nothing far from it, and silence or padding changes nothing.
 */
public record PhoneFrontEnd() implements FeatureExtractor {
  /** Windows of 21 ms keep edges sharp, and still hold nearly two periods of a deep voice. */
  public static final Framing FRAMING = new Framing(16_000, 336, 160);

  static final int CEPSTRA = 13;

  private static final int TELEPHONE_RATE_HZ = 8000;
  private static final int BANDS = 24;
  private static final int BLOCK_FRAMES = 2048;

  /** Each of the two local means is two running sums, which reach this far to each side. */
  private static final int LEVEL_REACH = 75;

  private static final int COLOUR_REACH = 125;
  private static final int MARGIN = 2 * (LEVEL_REACH + COLOUR_REACH);

  /** A frame counts in the local means by its power raised to this. */
  private static final double LOUDNESS_POWER = 0.35;

  /** The colour of a few frames is that of their phones, so it is taken out only in part. */
  private static final double COLOUR_PRIOR_FRAMES = 30;

  /** White noise of this power, relative to the level, hides whatever is quieter. */
  private static final double FLOOR = 1e-5;

  private static final double SILENT_POWER = 1e-20;

  private static final Filterbank FILTERBANK =
      new Filterbank(FRAMING, new MelBands(BANDS, 60, 7600, 1));

  private static final float[][] COSINES = cosines();

  /** The cepstra of a whole recording, which take 19 MB an hour. */
  public record Heard(Frames cepstra, Timeline timeline) {}

  @Override
  public Framing framing() {
    return FRAMING;
  }

  @Override
  public int dimensions() {
    return CEPSTRA;
  }

  @Override
  public TimedFrames frames(Recording recording, Listener listener) {
    Heard heard = hear(recording, listener);
    FrameStream stream = heard.cepstra.stream();
    return new TimedFrames() {
      @Override
      public @Nullable Frames next() {
        return stream.next();
      }

      @Override
      public Timeline timeline() {
        return heard.timeline;
      }
    };
  }

  /** Reads a recording at any rate. */
  public static Heard hear(Recording recording, Listener listener) {
    Frames.Builder cepstra = new Frames.Builder();
    float[][] held = new float[BANDS][0];
    int done = 0;
    double seconds;
    try (SampleBlocks blocks =
        recording
            .trustedFrom(TELEPHONE_RATE_HZ)
            .spans(FRAMING.rateHz(), FILTERBANK.cut(BLOCK_FRAMES), listener)) {
      Iterator<float[][]> powers = Parallel.mapOrdered(blocks, PhoneFrontEnd::powers);
      while (powers.hasNext()) {
        held = joined(held, powers.next());
        int ready = held[0].length - (powers.hasNext() ? MARGIN : 0);
        if (ready > done) {
          cepstra.add(Frames.ofColumns(cepstra(held), held[0].length).slice(done, ready).compact());
          done = Math.min(ready, MARGIN);
          for (int band = 0; band < BANDS; band++) {
            held[band] = Arrays.copyOfRange(held[band], ready - done, held[band].length);
          }
        }
      }
      seconds = blocks.seconds();
    }
    if (cepstra.count() == 0) {
      throw FILTERBANK.tooShort(recording.name(), seconds);
    }
    Timeline timeline = new Timeline(FRAMING, cepstra.count(), seconds);
    return new Heard(cepstra.build(), timeline);
  }

  private static float[][] powers(SampleBlock block) {
    int frames = (int) FRAMING.frameCount(block.count());
    float[][] powers = FILTERBANK.powers(block.samples(), frames);
    Arrays.setAll(powers, band -> Arrays.copyOf(powers[band], frames));
    return powers;
  }

  private static float[][] joined(float[][] earlier, float[][] later) {
    float[][] both = new float[BANDS][];
    for (int band = 0; band < BANDS; band++) {
      both[band] = Arrays.copyOf(earlier[band], earlier[band].length + later[band].length);
      System.arraycopy(later[band], 0, both[band], earlier[band].length, later[band].length);
    }
    return both;
  }

  private static float[][] cepstra(float[][] powers) {
    int frames = powers[0].length;
    float[] logPowers = new float[frames];
    for (float[] band : powers) {
      add(band, logPowers);
    }
    FloatLogs.log(logPowers, frames, 1, 0, (float) SILENT_POWER);
    double[] weights = new double[frames];
    Arrays.setAll(weights, t -> Math.exp(LOUDNESS_POWER * logPowers[t]));
    double[] sums = localSums(weights, logPowers, LEVEL_REACH);
    double[] totals = localSums(weights, null, LEVEL_REACH);
    double[] gains = new double[frames];
    Arrays.setAll(gains, t -> Math.exp(-sums[t] / totals[t]));
    float[][] logs = new float[BANDS][];
    Arrays.setAll(logs, band -> relativeLogs(powers[band], gains));
    float[][] cepstra = Rows.floats(CEPSTRA, frames);
    FloatProducts.multiplyAdd(COSINES, logs, cepstra, CEPSTRA, BANDS, frames);
    double[] shares = localSums(weights, null, COLOUR_REACH);
    Arrays.setAll(
        shares,
        t -> shares[t] + COLOUR_PRIOR_FRAMES * Math.exp(LOUDNESS_POWER * sums[t] / totals[t]));
    for (int c = 1; c < CEPSTRA; c++) {
      subtractMeans(localSums(weights, cepstra[c], COLOUR_REACH), shares, cepstra[c]);
    }
    return cepstra;
  }

  private static void add(float[] band, float[] total) {
    for (int t = 0; t < total.length; t++) {
      total[t] += band[t];
    }
  }

  private static float[] relativeLogs(float[] band, double[] gains) {
    float[] logs = new float[Rows.paddedFloats(gains.length)];
    for (int t = 0; t < gains.length; t++) {
      logs[t] = band[t] * (float) gains[t];
    }
    FloatLogs.log(logs, gains.length, 1, (float) (FLOOR / BANDS), Float.MIN_NORMAL);
    return logs;
  }

  private static void subtractMeans(double[] sums, double[] totals, float[] values) {
    for (int t = 0; t < sums.length; t++) {
      values[t] -= (float) (sums[t] / totals[t]);
    }
  }

  /** Sums of the weights, times the values if there are any, under a triangle of height 1. */
  private static double[] localSums(double[] weights, float @Nullable [] values, int reach) {
    int frames = weights.length;
    int width = 2 * reach + 1;
    double[] sums = new double[frames + 2 * width];
    for (int t = 0; t < frames; t++) {
      sums[t] = weights[t] * (values == null ? 1 : values[t]) / width;
    }
    for (int round = 0; round < 2; round++) {
      double[] terms = sums.clone();
      double sum = 0;
      for (int t = 0; t < sums.length; t++) {
        sum += terms[t] - (t < width ? 0 : terms[t - width]);
        sums[t] = sum;
      }
    }
    return Arrays.copyOfRange(sums, 2 * reach, 2 * reach + frames);
  }

  private static float[][] cosines() {
    float[][] cosines = new float[CEPSTRA][BANDS];
    for (int c = 0; c < CEPSTRA; c++) {
      for (int band = 0; band < BANDS; band++) {
        double scale = Math.sqrt((c == 0 ? 1.0 : 2.0) / BANDS);
        cosines[c][band] = (float) (scale * StrictMath.cos(Math.PI * c * (band + 0.5) / BANDS));
      }
    }
    return cosines;
  }
}
