package dev.earmark.report;

import be.tarsos.dsp.pitch.FastYin;
import be.tarsos.dsp.pitch.PitchDetector;
import dev.earmark.audio.Recording;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.internal.io.Json;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A voice's pitch over time, by the YIN method. */
final class PitchCurve {
  private static final int RATE_HZ = 8000;

  /** YIN compares two halves of this, so the lowest pitch is 62.5 Hz. */
  private static final int WINDOW_SAMPLES = 256;

  private static final int LEAST_HOP_SAMPLES = 80;

  private PitchCurve() {}

  /** The pitch in hertz at even steps, with 0 where there is none. */
  static Map<String, Object> of(Recording recording, double duration, int mostColumns) {
    int hop = Math.max(LEAST_HOP_SAMPLES, (int) Math.ceil(duration * RATE_HZ / mostColumns));
    PitchDetector yin = new FastYin(RATE_HZ, WINDOW_SAMPLES);
    List<Integer> pitches = new ArrayList<>();
    var cut = new SampleBlocks.Cut(hop, 256, Math.max(0, WINDOW_SAMPLES - hop));
    try (SampleBlocks blocks = recording.spans(RATE_HZ, cut, Listener.SILENT)) {
      while (blocks.hasNext()) {
        SampleBlock block = blocks.next();
        float[] samples = block.samples();
        for (int from = 0; from + WINDOW_SAMPLES <= block.count(); from += hop) {
          float hertz =
              yin.getPitch(Arrays.copyOfRange(samples, from, from + WINDOW_SAMPLES)).getPitch();
          pitches.add(Math.max(0, Math.round(hertz)));
        }
      }
    }
    return Json.object("start", (WINDOW_SAMPLES - hop) / 2.0 / RATE_HZ)
        .and("step", (double) hop / RATE_HZ)
        .and("values", pitches);
  }
}
