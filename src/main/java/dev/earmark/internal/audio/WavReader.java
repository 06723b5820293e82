package dev.earmark.internal.audio;

import dev.earmark.internal.audio.PcmFormat.Encoding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Reads WAV and its kin: RIFX, RF64, BW64 and Wave64. The JDK's reader refuses those, and large
 * metadata, and finds no samples behind the size 0 that a crashed recorder leaves.
 */
final class WavReader {
  private static final int EXTENSIBLE = 0xfffe;
  private static final int FORMAT_BYTES = 40;
  private static final int GUID_REST = 12;

  private final HeaderInput in;
  private final String magic;
  private final ByteOrder order;

  /** Wave64 has names of 16 bytes, and sizes of 8 that count the chunk's own header. */
  private final boolean wide;

  private WavReader(HeaderInput in) throws IOException {
    this.in = in;
    magic = HeaderInput.text(in.peek(4));
    order = magic.equals("RIFX") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    wide = magic.equals("riff");
  }

  static Pcm read(HeaderInput in) throws IOException {
    return new WavReader(in).readChunks();
  }

  private Pcm readChunks() throws IOException {
    readName();
    long containerEnd = readSize() + in.position();
    readName();
    ByteBuffer fields = null;
    long longDataBytes = -1;
    while (true) {
      String name = readName();
      long size = readSize();
      if (name.equals("data")) {
        if (fields == null) {
          throw new ForeignCodec("WAV with no format before its samples");
        }
        PcmFormat format = format(fields);
        long claimed = longDataBytes >= 0 && size == 0xffff_ffffL ? longDataBytes : size;
        return new Pcm(
            container(),
            format,
            new DataChunk(in, format, order, claimed, containerEnd).wide(wide));
      }
      long end = in.position() + size;
      if (name.equals("fmt ") && size >= 16) {
        fields = in.read((int) Math.min(size, FORMAT_BYTES), order);
      } else if (name.equals("ds64") && size >= 16) {
        ByteBuffer sizes = in.read(16, order);
        containerEnd = sizes.getLong(0) + 8;
        longDataBytes = sizes.getLong(8);
      }
      in.skip(end - in.position());
      skipPadding(size);
    }
  }

  /** Some writers forget the byte that pads a chunk of odd size. */
  private void skipPadding(long size) throws IOException {
    if (wide) {
      in.skip(-size & 7);
    } else if (size % 2 == 1) {
      byte[] next = in.peek(1);
      in.skip(next.length == 1 && Character.isLetter(next[0]) ? 0 : 1);
    }
  }

  private String readName() throws IOException {
    return in.readText(wide ? 4 + GUID_REST : 4).substring(0, 4);
  }

  private long readSize() throws IOException {
    return wide ? in.read(8, order).getLong() - 24 : in.readUnsigned(order);
  }

  private String container() {
    return wide ? "Wave64" : magic.equals("RIFF") ? "WAV" : "WAV (" + magic + ")";
  }

  private PcmFormat format(ByteBuffer fields) throws IOException {
    int tag = fields.getChar(0);
    int channels = fields.getChar(2);
    int frameBytes = fields.getChar(12);
    int bits = fields.getChar(14);
    int sampleBytes = (bits + 7) / 8;
    if (channels > 0 && frameBytes % channels == 0 && frameBytes / channels <= 4) {
      sampleBytes = Math.max(sampleBytes, bits > 16 ? frameBytes / channels : 0);
    }
    boolean extensible = tag == EXTENSIBLE && fields.limit() == FORMAT_BYTES;
    if (extensible) {
      bits = fields.getChar(18);
      tag = fields.getInt(24) & 0xffff;
      // Some RIFX writers swap only the first two bytes of the identifier.
      tag = tag == 0 ? fields.getChar(24) : tag;
    }
    Encoding encoding =
        switch (tag) {
          case 1 -> sampleBytes == 1 ? Encoding.UNSIGNED : Encoding.SIGNED;
          case 3 -> Encoding.FLOAT;
          case 6 -> Encoding.A_LAW;
          case 7 -> Encoding.MU_LAW;
          default -> throw new ForeignCodec(codec(tag) + " in WAV");
        };
    if (encoding == Encoding.SIGNED && bits == 24 && sampleBytes == 4) {
      encoding = alignment(extensible);
    }
    boolean bigEndian = order.equals(ByteOrder.BIG_ENDIAN);
    return new PcmFormat(fields.getInt(4), channels, encoding, sampleBytes, bigEndian);
  }

  /** Writers differ on where 24 bits lie in four bytes, so the first samples decide. */
  private Encoding alignment(boolean extensible) throws IOException {
    ByteBuffer samples = ByteBuffer.wrap(in.peek(1 << 16)).order(order);
    boolean high = true;
    boolean low = true;
    while (samples.remaining() >= 4 && high == low) {
      int sample = samples.getInt();
      high &= (sample & 0xff) == 0;
      low &= sample >> 24 == 0 || sample >> 23 == -1;
      if (!high && !low && !extensible) {
        throw new ForeignCodec("24-bit float in WAV");
      }
    }
    return low && !(high && extensible) ? Encoding.LOW_24 : Encoding.SIGNED;
  }

  private static String codec(int tag) {
    return switch (tag) {
      case 0x02 -> "Microsoft ADPCM";
      case 0x11 -> "IMA ADPCM";
      case 0x31 -> "GSM 6.10";
      case 0x50 -> "MP2";
      case 0x55 -> "MP3";
      default -> "codec 0x" + Integer.toHexString(tag);
    };
  }
}
