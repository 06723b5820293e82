package dev.earmark.internal.audio;

import dev.earmark.audio.Recording;
import dev.earmark.internal.audio.PcmFormat.Encoding;
import dev.earmark.internal.io.AtomicFile;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Cuts parts of a recording into WAV files with its own rate, channels and sample values.
 * Compressed audio becomes 16-bit PCM, which every program opens. Clips that are asked for in order
 * take one pass over it.
 */
public final class Clips implements AutoCloseable {

  /** Padded clips may overlap by this much before the recording must be read again. */
  private static final int LOOK_BACK_BYTES = 8 << 20;

  private final Recording recording;
  private Pcm pcm;

  /** The last bytes read, in a ring: byte i of the samples is at {@code i % length}. */
  private final byte[] recent;

  private long position;

  public Clips(Recording recording) {
    this.recording = recording;
    pcm = recording.open(Listener.SILENT);
    int frameBytes = pcm.format().frameBytes();
    recent =
        new byte[Math.min(LOOK_BACK_BYTES / frameBytes, 5 * pcm.format().rateHz()) * frameBytes];
  }

  /** Whether a file is a clip that Earmark wrote. */
  public static boolean isClip(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return WavHeader.isOurs(in.readNBytes(WavHeader.BYTES));
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** Writes the samples between two times, or up to the end of the recording. */
  public void write(double startSeconds, double endSeconds, AtomicFile file) {
    long from = bytesAt(startSeconds);
    long to = bytesAt(endSeconds);
    if (from < position - recent.length) {
      close();
      pcm = recording.open(Listener.SILENT);
      position = 0;
    }
    try {
      copy(from, to, file);
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  private long bytesAt(double seconds) {
    PcmFormat format = pcm.format();
    return Math.round(Math.max(0, Math.min(seconds, 1e9)) * format.rateHz()) * format.frameBytes();
  }

  private void copy(long from, long to, AtomicFile file) throws IOException {
    PcmFormat own = pcm.format();
    boolean narrowed = pcm.wasCompressed();
    PcmFormat format =
        narrowed ? new PcmFormat(own.rateHz(), own.channels(), Encoding.SIGNED, 2, false) : own;
    file.stream().write(new byte[WavHeader.BYTES]);
    long at = from;
    while (at < to && (at < position || readMore(to))) {
      if (at < position) {
        int offset = (int) (at % recent.length);
        int length = (int) Math.min(Math.min(to, position) - at, recent.length - offset);
        file.stream().write(narrowed ? as16Bits(offset, length) : asWav(offset, length));
        at += length;
      }
    }
    long bytes = (at - from) / own.sampleBytes() * format.sampleBytes();
    file.stream().write(new byte[(int) (bytes % 2)]);
    file.rewriteStart(WavHeader.of(format, bytes));
  }

  private byte[] as16Bits(int offset, int length) {
    int size = pcm.format().sampleBytes();
    float[] values = new float[length / size];
    SampleDecoder.decode(pcm.format(), recent, offset / size, values.length, values, 0);
    byte[] bytes = new byte[2 * values.length];
    ByteBuffer shorts = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    for (float value : values) {
      shorts.putShort(
          (short)
              Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, Math.round(value * 0x1p15f))));
    }
    return bytes;
  }

  private boolean readMore(long to) {
    int offset = (int) (position % recent.length);
    try {
      int wanted = (int) Math.min(to - position, recent.length - offset);
      int count = pcm.data().readNBytes(recent, offset, wanted);
      position += count - count % pcm.format().frameBytes();
      return count >= pcm.format().frameBytes();
    } catch (IOException | InputException e) {
      throw recording.fault(e);
    }
  }

  /** WAV is little-endian, its 8-bit samples are unsigned, and its bits lie at the high end. */
  private byte[] asWav(int offset, int length) {
    PcmFormat format = pcm.format();
    int size = format.sampleBytes();
    int shift = format.encoding() == Encoding.LOW_24 ? 1 : 0;
    int flip = format.encoding() == Encoding.SIGNED && size == 1 ? 0x80 : 0;
    if (!format.bigEndian() && shift == 0 && flip == 0) {
      return Arrays.copyOfRange(recent, offset, offset + length);
    }
    byte[] bytes = new byte[length];
    for (int at = 0; at < length; at += size) {
      for (int b = 0; b < size - shift; b++) {
        int source = offset + at + (format.bigEndian() ? size - 1 - b : b);
        bytes[at + b + shift] = (byte) (recent[source] ^ flip);
      }
    }
    return bytes;
  }

  @Override
  public void close() {
    try {
      pcm.close();
    } catch (IOException e) {
      throw recording.fault(e);
    }
  }
}
