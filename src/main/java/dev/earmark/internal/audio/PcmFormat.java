package dev.earmark.internal.audio;

import static dev.earmark.math.InputException.require;

import dev.earmark.audio.Recording;
import dev.earmark.internal.math.Limits;

/** How interleaved samples lie in bytes. A frame is one sample of every channel. */
public record PcmFormat(
    int rateHz, int channels, Encoding encoding, int sampleBytes, boolean bigEndian) {
  enum Encoding {
    SIGNED,
    UNSIGNED,
    /** 24 bits in the low end of four bytes, as ALSA records them. */
    LOW_24,
    FLOAT,
    MU_LAW,
    A_LAW
  }

  public PcmFormat {
    require(
        rateHz >= Recording.LOWEST_RATE_HZ && rateHz <= Limits.RATE_HZ,
        "the rate is %d Hz, outside %d to %d; resample the file, or repair its header",
        rateHz,
        Recording.LOWEST_RATE_HZ,
        Limits.RATE_HZ);
    require(
        channels >= 1 && channels <= Limits.CHANNELS,
        "there are %d channels, outside 1 to %d; split the file, or repair its header",
        channels,
        Limits.CHANNELS);
    boolean known =
        switch (encoding) {
          case SIGNED -> sampleBytes >= 1 && sampleBytes <= 4;
          case LOW_24 -> sampleBytes == 4;
          case FLOAT -> sampleBytes == 4 || sampleBytes == 8;
          case UNSIGNED, MU_LAW, A_LAW -> sampleBytes == 1;
        };
    require(
        known,
        "the header gives samples of %d bytes, which their encoding does not have; export the file again",
        sampleBytes);
  }

  public static PcmFormat monoFloats(int rateHz) {
    return new PcmFormat(rateHz, 1, Encoding.FLOAT, Float.BYTES, false);
  }

  public PcmFormat withRate(int otherRateHz) {
    return new PcmFormat(otherRateHz, channels, encoding, sampleBytes, bigEndian);
  }

  int frameBytes() {
    return channels * sampleBytes;
  }

  double seconds(long bytes) {
    return (double) bytes / frameBytes() / rateHz;
  }

  /** The byte that fills digital silence. */
  byte silence() {
    return switch (encoding) {
      case UNSIGNED -> (byte) 0x80;
      case MU_LAW -> (byte) 0xff;
      case A_LAW -> (byte) 0xd5;
      default -> 0;
    };
  }

  public String describe() {
    return switch (encoding) {
      case SIGNED, UNSIGNED -> 8 * sampleBytes + "-bit PCM";
      case LOW_24 -> "24-bit PCM";
      case FLOAT -> 8 * sampleBytes + "-bit float";
      case MU_LAW -> "mu-law";
      case A_LAW -> "A-law";
    };
  }
}
