package dev.earmark.internal.audio;

import java.nio.ByteBuffer;

/**
 * The bits of FLAC frames, highest first. Each read loads the eight bytes at the position, so the
 * array must have some to spare. Reading past them throws {@link IndexOutOfBoundsException}.
 */
final class FlacBits {
  static final int SPARE_BYTES = 2 * Long.BYTES;

  /** The bits of a load that are left whatever the position within its first byte. */
  private static final int LOADED_BITS = 57;

  /** The checksum of a byte that is followed by 0 to 3 zero bytes, 256 entries for each. */
  private static final char[] CHECKSUMS = checksums();

  private final ByteBuffer bytes;
  private int position;

  FlacBits(byte[] bytes) {
    this.bytes = ByteBuffer.wrap(bytes);
  }

  /** The first byte of which no bit has been read. */
  int nextByte() {
    return (position + 7) >>> 3;
  }

  void moveTo(int byteIndex) {
    position = byteIndex << 3;
  }

  private long load(int at) {
    return bytes.getLong(at >>> 3) << (at & 7);
  }

  /** A number of up to 32 bits in two's complement. */
  int signed(int count) {
    long word = load(position);
    position += count;
    return count == 0 ? 0 : (int) (word >> -count);
  }

  /** A number of up to 31 bits. */
  int unsigned(int count) {
    return signed(count) & ~(-1 << count);
  }

  /** Counts the zeros before the next one. */
  int unary() {
    int from = position;
    while (load(position) == 0) {
      position += LOADED_BITS;
    }
    position += Long.numberOfLeadingZeros(load(position)) + 1;
    return position - from - 1;
  }

  /** Rice codes: a quotient in unary, then so many low bits, of which the last is the sign. */
  void rice(int lowBits, int[] values, int from, int to) {
    int next = from;
    while (next < to) {
      next = ricePairs(lowBits, values, next, to);
      if (next < to) {
        values[next++] = unfold(unary() << lowBits | unsigned(lowBits));
      }
    }
  }

  /** Takes two codes from each load for as long as they fit, and says how far that went. */
  private int ricePairs(int lowBits, int[] values, int from, int to) {
    int at = position;
    int next = from;
    for (; next + 1 < to; next += 2) {
      long first = load(at);
      int firstZeros = Long.numberOfLeadingZeros(first);
      int firstBits = firstZeros + 1 + lowBits;
      long second = first << firstBits;
      int secondZeros = Long.numberOfLeadingZeros(second);
      int secondBits = secondZeros + 1 + lowBits;
      if (firstBits + secondBits > LOADED_BITS) {
        break;
      }
      // The top bits of a code hold the one that ends its quotient, hence the - 1.
      values[next] = unfold(((firstZeros - 1) << lowBits) + (int) (first >>> -firstBits));
      values[next + 1] = unfold(((secondZeros - 1) << lowBits) + (int) (second >>> -secondBits));
      at += firstBits + secondBits;
    }
    position = at;
    return next;
  }

  private static int unfold(int code) {
    return code >>> 1 ^ -(code & 1);
  }

  /** The CRC-16 of some bytes. That of a whole frame, with its own checksum, is 0. */
  static int checksum(byte[] bytes, int from, int to) {
    int sum = 0;
    int at = from;
    for (; at + 4 <= to; at += 4) {
      sum =
          CHECKSUMS[768 + ((sum >> 8 ^ bytes[at]) & 0xff)]
              ^ CHECKSUMS[512 + ((sum ^ bytes[at + 1]) & 0xff)]
              ^ CHECKSUMS[256 + (bytes[at + 2] & 0xff)]
              ^ CHECKSUMS[bytes[at + 3] & 0xff];
    }
    for (; at < to; at++) {
      sum = (char) (sum << 8) ^ CHECKSUMS[(sum >> 8 ^ bytes[at]) & 0xff];
    }
    return sum;
  }

  /** Division by x^16 + x^15 + x^2 + 1, a bit at a time. */
  private static char[] checksums() {
    char[] table = new char[4 * 256];
    for (int entry = 0; entry < table.length; entry++) {
      int sum = entry < 256 ? entry << 8 : table[entry - 256];
      for (int bit = 0; bit < 8; bit++) {
        sum = sum << 1 ^ ((sum & 0x8000) == 0 ? 0 : 0x8005);
      }
      table[entry] = (char) sum;
    }
    return table;
  }
}
