package dev.earmark.report;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Framing;
import dev.earmark.feature.Input;
import dev.earmark.feature.MelBands;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.internal.feature.Filterbank;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Numbers;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/** The picture of an input: a recording's mel spectrogram, or a matrix's own values. */
final class HeatMap {
  private static final int ROWS = 64;

  /** A level is one of base 64's digits, and so one byte of the page. */
  private static final byte[] DIGITS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
          .getBytes(StandardCharsets.US_ASCII);

  private static final double RANGE_DB = 60;
  private static final double QUIETEST_TOP_DB = -100;
  private static final int BLOCK_FRAMES = 512;
  private static final Map<Integer, Filterbank> FILTERBANKS = new ConcurrentHashMap<>();

  private HeatMap() {}

  /**
   * The spectrogram at a rate. A watcher sees each block's samples, so that one pass serves both.
   */
  static Map<String, Object> ofRecording(
      Recording recording, int rateHz, int mostColumns, BiConsumer<SampleBlock, float[]> watcher) {
    // The window is fixed in samples, not in time, so that at any rate each band holds an FFT bin.
    int window = rateHz > 8000 ? 400 : 200;
    Framing framing = new Framing(rateHz, window, window * 2 / 5);
    int lowHz = rateHz > 32_000 ? rateHz / 40 : 20;
    Filterbank filterbank =
        FILTERBANKS.computeIfAbsent(
            rateHz, rate -> new Filterbank(framing, new MelBands(ROWS, lowHz, 0, 1)));
    Pooled powers = new Pooled(ROWS, mostColumns);
    try (SampleBlocks blocks =
        recording.spans(rateHz, filterbank.cut(BLOCK_FRAMES), Listener.SILENT)) {
      while (blocks.hasNext()) {
        SampleBlock block = blocks.next();
        float[] samples = block.samples();
        watcher.accept(block, samples);
        int frames = (int) framing.frameCount(block.count());
        if (frames > 0) {
          powers.add(Frames.ofColumns(filterbank.powers(samples, frames), frames), 0);
        }
      }
    }
    double[][] rows = new double[ROWS][];
    double[] peaks = new double[powers.columns()];
    Arrays.fill(peaks, QUIETEST_TOP_DB);
    for (int row = 0; row < ROWS; row++) {
      rows[row] = powers.means(row);
      for (int c = 0; c < rows[row].length; c++) {
        rows[row][c] = 10 * Math.log10(rows[row][c] + Float.MIN_NORMAL);
        peaks[c] = Math.max(peaks[c], rows[row][c]);
      }
    }
    // A few bangs may go past the top colour, so that they do not darken all the rest.
    Arrays.sort(peaks);
    double low = (peaks.length == 0 ? 0 : peaks[peaks.length * 98 / 100]) - RANGE_DB;
    List<String> scale = List.of(Numbers.plain(rateHz / 2000.0) + " kHz", lowHz + " Hz");
    return data(
        "Spectrogram",
        scale,
        powers,
        Timeline.endless(framing),
        row -> shares(rows[row], low, RANGE_DB));
  }

  /** A matrix's first columns. Each spans all the colours. */
  static Map<String, Object> ofMatrix(Input matrix, int mostColumns) {
    try (TimedFrames frames = matrix.frames(null, Listener.SILENT)) {
      Frames block = Objects.requireNonNull(frames.next());
      Pooled values = new Pooled(Math.min(ROWS, block.dimensions()), mostColumns);
      for (; block != null; block = frames.next()) {
        values.add(block, 0);
      }
      return data(
          "Frames",
          List.of(String.valueOf(values.rows() - 1), "0"),
          values,
          frames.timeline(),
          row -> {
            double[] means = values.means(row);
            DoubleSummaryStatistics range = Arrays.stream(means).summaryStatistics();
            return shares(means, range.getMin(), range.getMax() - range.getMin());
          });
    }
  }

  private static double[] shares(double[] values, double low, double range) {
    Arrays.setAll(values, c -> (values[c] - low) / range);
    return values;
  }

  /** Column after column, a digit for each row's share of the colours. */
  private static Map<String, Object> data(
      String name,
      List<String> scale,
      Pooled pooled,
      Timeline timeline,
      IntFunction<double[]> shares) {
    byte[] levels = new byte[pooled.rows() * pooled.columns()];
    for (int row = 0; row < pooled.rows(); row++) {
      double[] own = shares.apply(row);
      for (int c = 0; c < own.length; c++) {
        levels[c * pooled.rows() + row] =
            DIGITS[Math.max(0, (int) Math.round((DIGITS.length - 1) * Math.min(1, own[c])))];
      }
    }
    Map<String, Object> data = pooled.grid(timeline);
    data.putAll(
        Json.object("name", name)
            .and("scale", scale)
            .and("rows", pooled.rows())
            .and("levels", new String(levels, StandardCharsets.US_ASCII)));
    return data;
  }
}
