package dev.earmark.internal.audio;

import dev.earmark.audio.Recording;
import dev.earmark.internal.audio.PcmFormat.Encoding;
import dev.earmark.internal.io.AtomicFile;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * Cuts parts of a recording into WAV files with its own rate, channels and sample values. Clips
 * that are asked for in order take one pass over it.
 */
public final class Clips implements AutoCloseable {
  private static final int HEADER_BYTES = 44;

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

  /** Writes the samples between two times, or up to the end of the recording. */
  public void write(double startSeconds, double endSeconds, Path file) {
    long from = bytesAt(startSeconds);
    long to = bytesAt(endSeconds);
    if (from < position - recent.length) {
      close();
      pcm = recording.open(Listener.SILENT);
      position = 0;
    }
    AtomicFile.writeSeekable(file, channel -> copy(from, to, channel));
  }

  private long bytesAt(double seconds) {
    PcmFormat format = pcm.format();
    return Math.round(Math.max(0, Math.min(seconds, 1e9)) * format.rateHz()) * format.frameBytes();
  }

  private void copy(long from, long to, FileChannel channel) throws IOException {
    channel.position(HEADER_BYTES);
    long at = from;
    while (at < to && (at < position || readMore(to))) {
      if (at < position) {
        int offset = (int) (at % recent.length);
        int length = (int) Math.min(Math.min(to, position) - at, recent.length - offset);
        writeAll(channel, asWav(offset, length));
        at += length;
      }
    }
    writeAll(channel, ByteBuffer.allocate((int) ((at - from) % 2)));
    writeAll(channel.position(0), header(at - from));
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
  private ByteBuffer asWav(int offset, int length) {
    PcmFormat format = pcm.format();
    int size = format.sampleBytes();
    int shift = format.encoding() == Encoding.LOW_24 ? 1 : 0;
    int flip = format.encoding() == Encoding.SIGNED && size == 1 ? 0x80 : 0;
    if (!format.bigEndian() && shift == 0 && flip == 0) {
      return ByteBuffer.wrap(recent, offset, length);
    }
    byte[] bytes = new byte[length];
    for (int at = 0; at < length; at += size) {
      for (int b = 0; b < size - shift; b++) {
        int source = offset + at + (format.bigEndian() ? size - 1 - b : b);
        bytes[at + b + shift] = (byte) (recent[source] ^ flip);
      }
    }
    return ByteBuffer.wrap(bytes);
  }

  /** Past 4 GB the sizes are at their largest, which readers take as "to the end of the file". */
  private ByteBuffer header(long dataBytes) {
    PcmFormat format = pcm.format();
    int tag =
        switch (format.encoding()) {
          case FLOAT -> 3;
          case A_LAW -> 6;
          case MU_LAW -> 7;
          default -> 1;
        };
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    header.put(ascii("RIFF")).putInt(size(HEADER_BYTES - 8 + dataBytes + dataBytes % 2));
    header.put(ascii("WAVEfmt ")).putInt(16);
    header.putShort((short) tag).putShort((short) format.channels());
    header.putInt(format.rateHz()).putInt(format.rateHz() * format.frameBytes());
    header.putShort((short) format.frameBytes()).putShort((short) (8 * format.sampleBytes()));
    return header.put(ascii("data")).putInt(size(dataBytes)).flip();
  }

  private static int size(long bytes) {
    return (int) Math.min(bytes, 0xffff_ffffL);
  }

  private static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.US_ASCII);
  }

  private static void writeAll(FileChannel channel, ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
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
