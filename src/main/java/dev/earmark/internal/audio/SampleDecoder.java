package dev.earmark.internal.audio;

import dev.earmark.internal.kernel.Conversions;
import dev.earmark.math.InputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;

/** Turns PCM bytes into floats whose full scale is 1. */
final class SampleDecoder {
  /** Far above any real level, and low enough that the powers of a spectrum stay finite. */
  private static final float LOUDEST = (float) 1e11;

  private static final float INT_SCALE = 0x1p-31f;

  private SampleDecoder() {}

  /** Decodes {@code count} values, from the one with index {@code first}, to {@code out[at]}. */
  static void decode(PcmFormat format, byte[] bytes, int first, int count, float[] out, int at) {
    int from = first * format.sampleBytes();
    switch (format.encoding()) {
      case MU_LAW -> lookUp(JavaSound.MU_LAW, bytes, from, count, out, at);
      case A_LAW -> lookUp(JavaSound.A_LAW, bytes, from, count, out, at);
      case FLOAT -> floats(format, bytes, from, count, out, at);
      default -> {
        if (format.sampleBytes() == 2) {
          shorts(wrap(format, bytes).position(from), count, out, at);
        } else if (format.sampleBytes() == 3 && !format.bigEndian() && count > 0) {
          triples(wrap(format, bytes), from, count, out, at);
        } else {
          integers(format, bytes, from, count, out, at);
        }
      }
    }
  }

  private static void shorts(ByteBuffer bytes, int count, float[] out, int at) {
    ShortBuffer view = bytes.asShortBuffer();
    short[] values = new short[Math.min(count, 2048)];
    for (int done = 0; done < count; done += values.length) {
      int length = Math.min(values.length, count - done);
      view.get(values, 0, length);
      Conversions.scale(values, length, 0x1p-15f, out, at + done);
    }
  }

  /** Each value but the first is the top of the four bytes that end with it. */
  private static void triples(ByteBuffer bytes, int from, int count, float[] out, int at) {
    for (int i = 1; i < count; i++) {
      out[at + i] = (bytes.getInt(from + 3 * i - 1) >> 8) * 0x1p-23f;
    }
    out[at] = (bytes.get(from + 2) << 16 | bytes.getChar(from)) * 0x1p-23f;
  }

  private static void integers(
      PcmFormat format, byte[] bytes, int from, int count, float[] out, int at) {
    int size = format.sampleBytes();
    int shift = format.encoding() == PcmFormat.Encoding.LOW_24 ? 8 : 32 - 8 * size;
    int flip = format.encoding() == PcmFormat.Encoding.UNSIGNED ? Integer.MIN_VALUE : 0;
    ByteBuffer buffer = wrap(format, bytes);
    for (int i = 0; i < count; i++) {
      int position = from + i * size;
      int value =
          switch (size) {
            case 1 -> buffer.get(position);
            case 3 -> buffer.getShort(position) << 8 | (buffer.get(position + 2) & 0xff);
            default -> buffer.getInt(position);
          };
      out[at + i] = (value << shift ^ flip) * INT_SCALE;
    }
  }

  private static void floats(
      PcmFormat format, byte[] bytes, int from, int count, float[] out, int at) {
    ByteBuffer buffer = wrap(format, bytes).position(from);
    if (format.sampleBytes() == Float.BYTES) {
      buffer.asFloatBuffer().get(out, at, count);
    } else {
      for (int i = 0; i < count; i++) {
        out[at + i] = (float) buffer.getDouble();
      }
    }
    for (int i = at; i < at + count; i++) {
      if (!(Math.abs(out[i]) <= LOUDEST)) {
        throw InputException.of(
            "a sample is %s, which is no sound level; repair the file or export it again", out[i]);
      }
    }
  }

  private static void lookUp(
      float[] table, byte[] bytes, int from, int count, float[] out, int at) {
    for (int i = 0; i < count; i++) {
      out[at + i] = table[bytes[from + i] & 0xff];
    }
  }

  private static ByteBuffer wrap(PcmFormat format, byte[] bytes) {
    return ByteBuffer.wrap(bytes)
        .order(format.bigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }
}
