package dev.earmark.internal.audio;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** The header of the WAV files that Earmark writes. It names Earmark as their software. */
final class WavHeader {
  /** Readers take this size, and any past 4 GB, as "to the end of the file". */
  static final long UNKNOWN_BYTES = 0xffff_ffffL;

  private static final String SOFTWARE = "LIST\24\0\0\0INFOISFT\10\0\0\0Earmark\0";
  private static final int SOFTWARE_AT = 36;

  static final int BYTES = SOFTWARE_AT + SOFTWARE.length() + 8;

  private WavHeader() {}

  /** The samples are little-endian PCM or floats. */
  static ByteBuffer of(PcmFormat format, long dataBytes) {
    ByteBuffer header = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
    header.put(ascii("RIFF")).putInt(size(BYTES - 8 + dataBytes + dataBytes % 2));
    header.put(ascii("WAVEfmt ")).putInt(16);
    header.putShort((short) (format.encoding() == PcmFormat.Encoding.FLOAT ? 3 : 1));
    header.putShort((short) format.channels());
    header.putInt(format.rateHz()).putInt(format.rateHz() * format.frameBytes());
    header.putShort((short) format.frameBytes()).putShort((short) (8 * format.sampleBytes()));
    return header.put(ascii(SOFTWARE + "data")).putInt(size(dataBytes)).flip();
  }

  static boolean isOurs(byte[] start) {
    return HeaderInput.text(start).startsWith(SOFTWARE, SOFTWARE_AT);
  }

  private static int size(long bytes) {
    return (int) Math.min(bytes, UNKNOWN_BYTES);
  }

  private static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.US_ASCII);
  }
}
