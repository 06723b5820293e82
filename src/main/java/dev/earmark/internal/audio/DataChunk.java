package dev.earmark.internal.audio;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;

/**
 * The samples of a file whose header may be wrong about their length. The claim holds if what
 * follows it is the end of the file or metadata. Otherwise the samples run to the end of the file.
 */
final class DataChunk extends InputStream {
  private final HeaderInput in;
  private final PcmFormat format;
  private final ByteOrder order;
  private final long start;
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
      in.warn(mismatch(format.seconds(claimedBytes), format.seconds(bytes)));
    }
    return count;
  }

  /** The warning for a header that is wrong about the length. */
  static String mismatch(double claimedSeconds, double seconds) {
    return String.format(
        Locale.ROOT,
        "%s: it should have %.3f s, but has %.3f s; using all that is there",
        seconds < claimedSeconds
            ? "the file is cut short"
            : "the file is longer than its header says",
        claimedSeconds,
        seconds);
  }

  /** Programs that write to a pipe leave 0, or a value near 2^31 or 2^32. */
  private static boolean isPlaceholder(long bytes) {
    return bytes <= 0
        || bytes > 1L << 60
        || (bytes >= 0x7e00_0000L && bytes <= 0x8000_0000L)
        || (bytes >= 0xffff_0000L && bytes <= 0xffff_ffffL);
  }

  private boolean samplesAreOver() throws IOException {
    byte[] next = in.peek(9);
    return next.length < 8
        || isMetadata(next, 0)
        || (next.length == 9 && claimedBytes % 2 == 1 && isMetadata(next, 1));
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
