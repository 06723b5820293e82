package dev.earmark.internal.audio;

import static java.nio.ByteOrder.BIG_ENDIAN;

import dev.earmark.internal.audio.PcmFormat.Encoding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Locale;

/** Reads AIFF and AIFF-C. The JDK's reader lacks the little-endian and float forms. */
final class AiffReader {
  private AiffReader() {}

  static Pcm read(HeaderInput in) throws IOException {
    in.skip(4);
    long containerEnd = in.readUnsigned(BIG_ENDIAN) + in.position();
    boolean named = in.readText(4).equals("AIFC");
    PcmFormat format = null;
    while (true) {
      String name = in.readText(4);
      long size = in.readUnsigned(BIG_ENDIAN);
      long end = in.position() + size;
      if (name.equals("COMM")) {
        ByteBuffer fields = in.read(18, BIG_ENDIAN);
        format = format(fields, named ? in.readText(4).toLowerCase(Locale.ROOT) : "none");
      } else if (name.equals("SSND")) {
        if (format == null) {
          throw new ForeignCodec("AIFF with no format before its samples");
        }
        in.skip(in.readUnsigned(BIG_ENDIAN) + 4);
        var data = new DataChunk(in, format, BIG_ENDIAN, end - in.position(), containerEnd);
        return new Pcm(named ? "AIFF-C" : "AIFF", format, data);
      }
      in.skip(end + size % 2 - in.position());
    }
  }

  private static PcmFormat format(ByteBuffer fields, String codec) throws ForeignCodec {
    int channels = fields.getChar(0);
    int bytes = (fields.getChar(6) + 7) / 8;
    // The rate is an 80-bit float: an exponent biased by 16383, then 64 bits with the leading one.
    double exactRate = Math.scalb((double) (fields.getLong(10) >>> 11), fields.getChar(8) - 16435);
    int rateHz = (int) Math.rint(exactRate);
    return switch (codec) {
      case "none", "twos", "in24", "in32" ->
          new PcmFormat(rateHz, channels, Encoding.SIGNED, bytes, true);
      case "sowt" -> new PcmFormat(rateHz, channels, Encoding.SIGNED, bytes, false);
      case "raw " -> new PcmFormat(rateHz, channels, Encoding.UNSIGNED, bytes, true);
      case "fl32" -> new PcmFormat(rateHz, channels, Encoding.FLOAT, 4, true);
      case "fl64" -> new PcmFormat(rateHz, channels, Encoding.FLOAT, 8, true);
      case "ulaw" -> new PcmFormat(rateHz, channels, Encoding.MU_LAW, 1, true);
      case "alaw" -> new PcmFormat(rateHz, channels, Encoding.A_LAW, 1, true);
      default -> throw new ForeignCodec(codec.replaceAll("[^a-z0-9]", "") + " in AIFF-C");
    };
  }
}
