package dev.earmark.report;

import dev.earmark.audio.Recording;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.math.Listener;

/** The lowest and the highest sample in each of some even stretches of a recording. */
record Waveform(float[] lows, float[] highs) {
  /** Reads a recording of a known duration. The result is scaled so that its peak is 1. */
  static Waveform of(Recording recording, double seconds, int mostColumns) {
    double samples = Math.max(1, seconds * recording.rateHz());
    int columns = (int) Math.min(mostColumns, samples);
    float[] lows = new float[columns];
    float[] highs = new float[columns];
    long position = 0;
    try (SampleBlocks spans = recording.spans(0, SampleBlocks.Cut.BLOCKS, Listener.SILENT)) {
      while (spans.hasNext()) {
        SampleBlock span = spans.next();
        float[] values = span.samples();
        for (int i = 0; i < span.count(); i++) {
          int column = Math.min(columns - 1, (int) ((position + i) * (columns / samples)));
          if (values[i] < lows[column]) {
            lows[column] = values[i];
          } else if (values[i] > highs[column]) {
            highs[column] = values[i];
          }
        }
        position += span.count();
      }
    }
    float peak = Float.MIN_NORMAL;
    for (int c = 0; c < columns; c++) {
      peak = Math.max(peak, Math.max(-lows[c], highs[c]));
    }
    for (int c = 0; c < columns; c++) {
      lows[c] /= peak;
      highs[c] /= peak;
    }
    return new Waveform(lows, highs);
  }

  /** A signed byte for the low and one for the high of each column. */
  byte[] bytes() {
    byte[] bytes = new byte[2 * lows.length];
    for (int c = 0; c < lows.length; c++) {
      bytes[2 * c] = (byte) Math.round(127 * lows[c]);
      bytes[2 * c + 1] = (byte) Math.round(127 * highs[c]);
    }
    return bytes;
  }
}
