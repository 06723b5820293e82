package dev.earmark.internal.audio;

import dev.earmark.math.InputException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** A file being read from its start, with a position and a look ahead. It may be a pipe. */
final class HeaderInput {
  static final long UNKNOWN = Long.MAX_VALUE;

  private final BufferedInputStream in;
  private final long size;
  private final ReadingLog warnings;
  private long position;

  /** The size is that of the whole file, or {@link #UNKNOWN}. */
  HeaderInput(InputStream in, long size, ReadingLog warnings) {
    this.in = new BufferedInputStream(in, 1024);
    this.size = size;
    this.warnings = warnings;
  }

  /** Bytes as text, a character each. */
  static String text(byte[] bytes) {
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  /** The fault for a header that makes no sense. */
  static InputException damaged(String cause) {
    return InputException.of("the header is damaged (%s); record or export the file again", cause);
  }

  long position() {
    return position;
  }

  long size() {
    return size;
  }

  ReadingLog warnings() {
    return warnings;
  }

  /** The rest of the file. Reading it does not move {@link #position}. */
  InputStream rest() {
    return in;
  }

  /** The next bytes, or as many as there are, left in place. */
  byte[] peek(int count) throws IOException {
    in.mark(count);
    byte[] bytes = in.readNBytes(count);
    in.reset();
    return bytes;
  }

  /** Reads as {@link InputStream#read(byte[], int, int)} does. */
  int read(byte[] target, int at, int length) throws IOException {
    int count = in.read(target, at, length);
    position += Math.max(count, 0);
    return count;
  }

  /** Exactly so many bytes. */
  ByteBuffer read(int count, ByteOrder order) throws IOException {
    byte[] bytes = in.readNBytes(count);
    position += bytes.length;
    if (bytes.length < count) {
      throw new EOFException();
    }
    return ByteBuffer.wrap(bytes).order(order);
  }

  String readText(int count) throws IOException {
    return text(read(count, ByteOrder.BIG_ENDIAN).array());
  }

  long readUnsigned(ByteOrder order) throws IOException {
    return Integer.toUnsignedLong(read(4, order).getInt());
  }

  /** Skips exactly so many bytes. */
  void skip(long count) throws IOException {
    if (count < 0 || count > size - position) {
      throw new EOFException();
    }
    // A pipe cannot seek, though its stream may try to.
    for (long left = count; size == UNKNOWN && left > 0; left -= 8192) {
      read((int) Math.min(left, 8192), ByteOrder.BIG_ENDIAN);
    }
    if (size != UNKNOWN) {
      in.skipNBytes(count);
      position += count;
    }
  }
}
