package dev.earmark.report;

import dev.earmark.audio.Recording;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.math.Listener;

/** The lowest and the highest sample in each of some even stretches of a recording. */
final class Waveform {
  /** The low and the high of each column in turn. */
  private final float[] extremes;

  private final double samplesAColumn;

  /** For a recording of about so many samples. */
  Waveform(double samples, int mostColumns) {
    int columns = (int) Math.max(1, Math.min(mostColumns, samples));
    extremes = new float[2 * columns];
    samplesAColumn = Math.max(1, samples / columns);
  }

  /** Reads a recording of a known duration. */
  static Waveform of(Recording recording, double seconds, int mostColumns) {
    try (SampleBlocks blocks = recording.spans(0, SampleBlocks.Cut.BLOCKS, Listener.SILENT)) {
      Waveform waveform = new Waveform(seconds * blocks.ownRateHz(), mostColumns);
      blocks.forEachRemaining(block -> waveform.add(block, block.samples()));
      return waveform;
    }
  }

  /** Takes in a block with its decoded samples. Blocks may overlap. */
  void add(SampleBlock block, float[] samples) {
    int i = 0;
    for (int column = (int) (block.start() / samplesAColumn);
        2 * column < extremes.length && i < block.count();
        column++) {
      long end =
          Math.min(block.count(), (long) Math.ceil((column + 1) * samplesAColumn) - block.start());
      float low = extremes[2 * column];
      float high = extremes[2 * column + 1];
      for (; i < end; i++) {
        low = samples[i] < low ? samples[i] : low;
        high = samples[i] > high ? samples[i] : high;
      }
      extremes[2 * column] = low;
      extremes[2 * column + 1] = high;
    }
  }

  /** The low and the high of each column in turn, scaled so that the peak is 127. */
  byte[] bytes() {
    float peak = 1e-30f;
    for (float value : extremes) {
      peak = Math.max(peak, Math.abs(value));
    }
    byte[] bytes = new byte[extremes.length];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) Math.round(127 * extremes[i] / peak);
    }
    return bytes;
  }
}
