package dev.earmark.internal.audio;

import dev.earmark.internal.audio.PcmFormat.Encoding;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;

/** What javax.sound does for us: the AU header and the G.711 codecs. */
final class JavaSound {
  private static final int AU_HEADER_BYTES = 24;

  static final float[] MU_LAW = expand(AudioFormat.Encoding.ULAW);
  static final float[] A_LAW = expand(AudioFormat.Encoding.ALAW);

  private JavaSound() {}

  @SuppressWarnings("ByteBufferBackingArray") // The buffer is a whole array of our own.
  static Pcm readAu(HeaderInput in) throws IOException {
    ByteBuffer header = in.read(AU_HEADER_BYTES, ByteOrder.BIG_ENDIAN);
    in.skip(header.getInt(4) - (long) AU_HEADER_BYTES);
    long claimed = Integer.toUnsignedLong(header.getInt(8));
    AudioFormat parsed;
    try {
      var alone = new ByteArrayInputStream(header.putInt(4, AU_HEADER_BYTES).array());
      parsed = AudioSystem.getAudioFileFormat(alone).getFormat();
    } catch (UnsupportedAudioFileException e) {
      throw new ForeignCodec("encoding " + header.getInt(12) + " in AU");
    }
    Encoding encoding =
        switch (parsed.getEncoding().toString()) {
          case "ULAW" -> Encoding.MU_LAW;
          case "ALAW" -> Encoding.A_LAW;
          case "PCM_FLOAT" -> Encoding.FLOAT;
          default -> Encoding.SIGNED;
        };
    int rateHz = (int) parsed.getSampleRate();
    int sampleBytes = parsed.getSampleSizeInBits() / 8;
    var format = new PcmFormat(rateHz, parsed.getChannels(), encoding, sampleBytes, true);
    return new Pcm("AU", format, new DataChunk(in, format, ByteOrder.BIG_ENDIAN, claimed, 0));
  }

  /** The value of each of a codec's 256 bytes. */
  private static float[] expand(AudioFormat.Encoding codec) {
    byte[] codes = new byte[256];
    for (int code = 0; code < codes.length; code++) {
      codes[code] = (byte) code;
    }
    var format = new AudioFormat(codec, 8000, 8, 1, 1, 8000, true);
    var coded = new AudioInputStream(new ByteArrayInputStream(codes), format, codes.length);
    try (var linear =
        AudioSystem.getAudioInputStream(new AudioFormat(8000, 16, 1, true, true), coded)) {
      ByteBuffer shorts = ByteBuffer.wrap(linear.readAllBytes());
      float[] values = new float[codes.length];
      for (int code = 0; code < values.length; code++) {
        values[code] = shorts.getShort() / 32768f;
      }
      return values;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
