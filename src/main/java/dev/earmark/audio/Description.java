package dev.earmark.audio;

import dev.earmark.internal.audio.PcmFormat;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;

/**
 * What a recording holds, found by reading all of it. The levels are those of the mono signal, on a
 * scale where the largest sample of a PCM file is 1.
 *
 * @param container such as "WAV" or "MP3, through ffmpeg"
 * @param encoding such as "16-bit PCM"
 * @param samples the number of samples in each channel
 * @param peak the largest magnitude
 * @param rms the root of the mean square
 */
public record Description(
    String container,
    String encoding,
    int rateHz,
    int channels,
    long samples,
    double peak,
    double rms) {

  /** The duration. */
  public double seconds() {
    return (double) samples / rateHz;
  }

  static Description of(SampleBlocks blocks) {
    long count = 0;
    float peak = 0;
    double squares = 0;
    while (blocks.hasNext()) {
      SampleBlock block = blocks.next();
      float[] samples = block.samples();
      for (int i = 0; i < block.count(); i++) {
        peak = Math.abs(samples[i]) > peak ? Math.abs(samples[i]) : peak;
        squares += (double) samples[i] * samples[i];
      }
      count += block.count();
    }
    PcmFormat format = blocks.pcm().format();
    return new Description(
        blocks.pcm().container(),
        format.describe(),
        format.rateHz(),
        format.channels(),
        count,
        peak,
        Math.sqrt(squares / count));
  }
}
