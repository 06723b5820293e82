package dev.earmark.internal.audio;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The samples of a file whose header may be wrong about their length. The claim holds if what
 * follows it is the end of the file or metadata. Otherwise the samples run to the end of the file.
 */
final class DataChunk extends InputStream {
  private final HeaderInput in;
  private final PcmFormat format;
  private final ByteOrder order;
  private final long start;
  private boolean wide;
  private final long claimedBytes;
  private final long containerEnd;
  private long end;
  private boolean finished;

  /**
   * @param claimedBytes the length of the samples by the header
   * @param containerEnd where the header says that the file ends, or 0
   */
  DataChunk(
      HeaderInput in, PcmFormat format, ByteOrder order, long claimedBytes, long containerEnd) {
    this.in = in;
    this.format = format;
    this.order = order;
    this.claimedBytes = claimedBytes;
    this.containerEnd = containerEnd;
    start = in.position();
    end = claimedBytes < 0 || claimedBytes > 1L << 60 ? HeaderInput.UNKNOWN : start + claimedBytes;
  }

  /** This in a Wave64 file, or not. */
  DataChunk wide(boolean wave64) {
    wide = wave64;
    return this;
  }

  @Override
  public int read(byte[] target, int at, int length) throws IOException {
    if (!finished && in.position() == end) {
      finished = samplesAreOver();
      end = HeaderInput.UNKNOWN;
    }
    if (finished) {
      return -1;
    }
    int count = in.read(target, at, (int) Math.min(length, end - in.position()));
    long bytes = in.position() - start;
    finished = count < 0;
    if (finished && bytes > 0 && !isPlaceholder(claimedBytes)) {
      in.warnings().wrongLength(format.seconds(claimedBytes), format.seconds(bytes));
    }
    return count;
  }

  /** Programs that write to a pipe leave 0, or a value near 2^31 or 2^32. */
  private static boolean isPlaceholder(long bytes) {
    return bytes <= 0
        || bytes > 1L << 60
        || (bytes >= 0x7e00_0000L && bytes <= 0x8000_0000L)
        || (bytes >= 0xffff_0000L && bytes <= 0xffff_ffffL);
  }

  private boolean samplesAreOver() throws IOException {
    if (isBeforeWave64Chunk()) {
      return true;
    }
    byte[] next = in.peek(9);
    return next.length < 8
        || isMetadata(next, 0)
        || (next.length == 9 && claimedBytes % 2 == 1 && isMetadata(next, 1));
  }

  /** Wave64's chunks start at multiples of 8, with a name of 16 bytes and a size of 8. */
  private boolean isBeforeWave64Chunk() throws IOException {
    int padding = (int) (-in.position() & 7);
    ByteBuffer next = ByteBuffer.wrap(wide ? in.peek(padding + 24) : new byte[0]).order(order);
    long size = next.limit() < padding + 24 ? 0 : next.getLong(padding + 16);
    return size >= 24 && size <= Math.min(in.size(), containerEnd) - in.position() - padding;
  }

  /** Whether a tag, or a chunk with a printable name and a size that fits, starts here. */
  private boolean isMetadata(byte[] bytes, int at) {
    String text = HeaderInput.text(bytes).substring(at);
    long left = in.size() - in.position() - at;
    if (text.startsWith("LIST")
        || text.startsWith("APETAGEX")
        || (text.startsWith("ID3") && text.charAt(3) <= 4)
        || (text.startsWith("TAG") && (left == 128 || in.size() == HeaderInput.UNKNOWN))) {
      return true;
    }
    for (int i = 0; i < 4; i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > 'z') {
        return false;
      }
    }
    long size = Integer.toUnsignedLong(ByteBuffer.wrap(bytes).order(order).getInt(at + 4));
    long chunkEnd = in.position() + at + 8 + size;
    boolean inContainer = chunkEnd <= containerEnd && !isPlaceholder(claimedBytes);
    return inContainer || (size < 1 << 20 && chunkEnd <= in.size() && left < 1 << 24);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public void close() throws IOException {
    in.rest().close();
  }
}
