package dev.earmark.report;

import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.Input;
import dev.earmark.feature.MelBands;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.io.Json;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import java.util.Arrays;
import java.util.Base64;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The picture of an input: a recording's mel spectrogram, or a matrix's own values. */
final class HeatMap {
  private static final int ROWS = 64;

  /** 60 dB, as a difference of natural logarithms of power. */
  private static final double RANGE = 6 * Math.log(10);

  private static final FrontEnd NARROW = spectrogram(8000);
  private static final FrontEnd WIDE = spectrogram(16_000);

  private HeatMap() {}

  /** A byte for each row of each column, with the span of time that the columns cover. */
  static Map<String, Object> of(Input input, int mostColumns) {
    boolean audio = input.isRecording();
    FrontEnd frontEnd = audio && input.recording().rateHz() < WIDE.rateHz() ? NARROW : WIDE;
    Pooled pooled;
    Timeline timeline;
    try (TimedFrames frames = input.frames(frontEnd, Listener.SILENT)) {
      Frames block = Objects.requireNonNull(frames.next());
      pooled = new Pooled(Math.min(ROWS, block.dimensions()), mostColumns);
      for (; block != null; block = frames.next()) {
        pooled.add(block, 0);
      }
      timeline = frames.timeline();
    }
    List<String> scale =
        audio
            ? List.of(frontEnd.rateHz() / 2000 + " kHz", "0")
            : List.of(String.valueOf(pooled.rows() - 1), "0");
    Map<String, Object> data =
        Json.object("name", audio ? "Spectrogram" : "Frames", "scale", scale);
    data.put("rows", pooled.rows());
    data.put("levels", Base64.getEncoder().encodeToString(levels(pooled, audio)));
    data.putAll(pooled.span(timeline));
    return data;
  }

  /** A spectrogram shows the range below its peak. In a matrix, each row spans all the colours. */
  private static byte[] levels(Pooled pooled, boolean spectrogram) {
    double[][] rows = new double[pooled.rows()][];
    Arrays.setAll(rows, pooled::means);
    DoubleSummaryStatistics all =
        Arrays.stream(rows).flatMapToDouble(Arrays::stream).summaryStatistics();
    byte[] levels = new byte[rows.length * pooled.columns()];
    for (int row = 0; row < rows.length; row++) {
      DoubleSummaryStatistics own = Arrays.stream(rows[row]).summaryStatistics();
      double low = spectrogram ? Math.max(all.getMin(), all.getMax() - RANGE) : own.getMin();
      double range = spectrogram ? Math.max(all.getMax() - low, RANGE / 2) : own.getMax() - low;
      for (int c = 0; c < rows[row].length; c++) {
        levels[c * rows.length + row] =
            (byte) Math.max(0, (int) (255 * (rows[row][c] - low) / range));
      }
    }
    return levels;
  }

  private static FrontEnd spectrogram(int rateHz) {
    return new FrontEnd(
        FrontEndOptions.defaults()
            .withKind(FrontEndOptions.Kind.FBANK)
            .withBands(new MelBands(ROWS, 20, 0, 1))
            .withRateHz(rateHz));
  }
}
