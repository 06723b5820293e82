package dev.earmark.audio;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.earmark.internal.audio.Clips;
import dev.earmark.internal.io.AtomicFile;
import dev.earmark.io.Source;
import dev.earmark.math.Listener;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Signals and the bytes of audio files, for tests. */
public final class Sounds {
  private Sounds() {}

  /** Noise whose samples 8 bits hold exactly, and which is never 0. */
  public static float[] noise(int count, long seed) {
    Random random = new Random(seed);
    float[] samples = new float[count];
    for (int i = 0; i < count; i++) {
      samples[i] = (2 * random.nextInt(-64, 64) + 1) / 128f;
    }
    return samples;
  }

  public static float[] tone(double hz, int rateHz, int count) {
    float[] samples = new float[count];
    for (int i = 0; i < count; i++) {
      samples[i] = (float) (0.5 * Math.sin(2 * Math.PI * hz * i / rateHz));
    }
    return samples;
  }

  public static float[] scaled(float[] samples, double gain, double offset) {
    float[] result = new float[samples.length];
    for (int i = 0; i < result.length; i++) {
      result[i] = (float) (samples[i] * gain + offset);
    }
    return result;
  }

  public static float[] interleave(float[]... channels) {
    float[] values = new float[channels.length * channels[0].length];
    for (int i = 0; i < values.length; i++) {
      values[i] = channels[i % channels.length][i / channels.length];
    }
    return values;
  }

  /** A WAV file of floats. */
  public static byte[] wav(int rateHz, float[]... channels) {
    byte[] data = floats(interleave(channels), 4, LITTLE_ENDIAN);
    return riff(chunk("fmt ", format(3, channels.length, rateHz, 4)), chunk("data", data));
  }

  public static Recording recording(byte[] file) {
    return Recording.of(Source.of("x.wav", file));
  }

  /** A listener that adds each warning to a list. */
  public static Listener into(List<String> warnings) {
    return new Listener() {
      @Override
      public void warn(String message) {
        warnings.add(message);
      }
    };
  }

  public static byte[] integers(float[] values, int size, ByteOrder order) {
    byte[] bytes = new byte[values.length * size];
    for (int i = 0; i < bytes.length; i++) {
      long value = Math.round(values[i / size] * Math.pow(2, 8 * size - 1));
      bytes[i] = (byte) (value >> 8 * (order.equals(BIG_ENDIAN) ? size - 1 - i % size : i % size));
    }
    return bytes;
  }

  public static byte[] floats(float[] values, int size, ByteOrder order) {
    ByteBuffer bytes = ByteBuffer.allocate(values.length * size).order(order);
    for (float value : values) {
      bytes = size == 4 ? bytes.putFloat(value) : bytes.putDouble(value);
    }
    return bytes.array();
  }

  /** Joins text, byte arrays, and numbers at the width of their type. */
  public static byte[] bytes(ByteOrder order, Object... parts) {
    var out = new ByteArrayOutputStream();
    for (Object part : parts) {
      if (part instanceof Short number) {
        out.writeBytes(ByteBuffer.allocate(2).order(order).putShort(number).array());
      } else if (part instanceof Integer number) {
        out.writeBytes(ByteBuffer.allocate(4).order(order).putInt(number).array());
      } else if (part instanceof Long number) {
        out.writeBytes(ByteBuffer.allocate(8).order(order).putLong(number).array());
      } else if (part instanceof String text) {
        out.writeBytes(text.getBytes(StandardCharsets.ISO_8859_1));
      } else {
        out.writeBytes((byte[]) part);
      }
    }
    return out.toByteArray();
  }

  public static byte[] little(Object... parts) {
    return bytes(LITTLE_ENDIAN, parts);
  }

  public static byte[] big(Object... parts) {
    return bytes(BIG_ENDIAN, parts);
  }

  public static byte[] format(int tag, int channels, int rateHz, int size) {
    int frame = channels * size;
    return little(
        (short) tag, (short) channels, rateHz, rateHz * frame, (short) frame, (short) (8 * size));
  }

  public static byte[] chunk(String name, byte[] contents) {
    return little(name, contents.length, contents, new byte[contents.length % 2]);
  }

  public static byte[] riff(byte[]... chunks) {
    return chunk("RIFF", little("WAVE", little((Object[]) chunks)));
  }

  /** Mono 16-bit FLAC at 8 kHz, in verbatim frames of 4096 samples, of which there may be 127. */
  public static byte[] flac(float[] samples) {
    long layout = 8000L << 44 | 15L << 36 | samples.length;
    var out = new ByteArrayOutputStream();
    out.writeBytes(big("fLaC", 0x80000022, 0x10001000, new byte[6], layout, new byte[16]));
    byte[] data = integers(samples, 2, BIG_ENDIAN);
    for (int frame = 0; frame < samples.length / 4096; frame++) {
      byte[] header = {(byte) 0xff, (byte) 0xf8, (byte) 0xc4, 0x08, (byte) frame};
      byte[] block = Arrays.copyOfRange(data, frame * 8192, (frame + 1) * 8192);
      byte check = 0;
      for (byte value : header) {
        check ^= value;
        for (int bit = 0; bit < 8; bit++) {
          check = (byte) (check << 1 ^ (check < 0 ? 7 : 0));
        }
      }
      byte[] body = big(header, new byte[] {check, 2}, block);
      short sum = 0;
      for (byte value : body) {
        sum = (short) (sum ^ value << 8);
        for (int bit = 0; bit < 8; bit++) {
          sum = (short) (sum << 1 ^ (sum < 0 ? 0x8005 : 0));
        }
      }
      out.writeBytes(big(body, sum));
    }
    return out.toByteArray();
  }

  /** Cuts a clip into a file. */
  public static void cut(Clips clips, double start, double end, Path path) {
    try (AtomicFile file = AtomicFile.create(path)) {
      clips.write(start, end, file);
      file.commit();
    }
  }
}
