package dev.earmark.internal.audio;

import dev.earmark.internal.audio.PcmFormat.Encoding;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/** Reads NIST SPHERE, whose header is lines of the form {@code name -type value}. */
final class SphereReader {
  private static final int LONGEST_HEADER = 1 << 20;

  private SphereReader() {}

  static Pcm read(HeaderInput in) throws IOException {
    long headerBytes = number("size", in.readText(16).substring(8).strip());
    if (headerBytes < 16 || headerBytes > LONGEST_HEADER) {
      throw HeaderInput.damaged("its size is " + headerBytes);
    }
    Map<String, String> fields = new HashMap<>();
    for (String line : in.readText((int) headerBytes - 16).split("\n", -1)) {
      String[] words = line.strip().split(" +", 3);
      if (words.length == 3) {
        fields.putIfAbsent(words[0], words[2]);
      }
    }
    String coding = fields.getOrDefault("sample_coding", "pcm");
    Encoding encoding =
        switch (coding) {
          case "pcm" -> Encoding.SIGNED;
          case "ulaw", "mu-law" -> Encoding.MU_LAW;
          case "alaw" -> Encoding.A_LAW;
          default ->
              throw new ForeignCodec(
                  (coding.contains("shorten") ? "Shorten" : "an unknown coding") + " in SPHERE");
        };
    String byteOrder = fields.getOrDefault("sample_byte_format", "01");
    if (byteOrder.startsWith("shortpack")) {
      throw new ForeignCodec("Shortpack in SPHERE");
    }
    var format =
        new PcmFormat(
            (int) field(fields, "sample_rate", ""),
            (int) field(fields, "channel_count", "1"),
            encoding,
            (int) field(fields, "sample_n_bytes", encoding == Encoding.SIGNED ? "2" : "1"),
            !byteOrder.startsWith("0"));
    long claimed = field(fields, "sample_count", "0") * format.frameBytes();
    return new Pcm(
        "NIST SPHERE", format, new DataChunk(in, format, ByteOrder.BIG_ENDIAN, claimed, 0));
  }

  private static long field(Map<String, String> fields, String name, String fallback) {
    return number(name, fields.getOrDefault(name, fallback));
  }

  private static long number(String name, String text) {
    try {
      return Math.round(Double.parseDouble(text));
    } catch (NumberFormatException e) {
      throw HeaderInput.damaged("its " + name + " is not a number");
    }
  }
}
