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
        values[next++] = unary() << lowBits | unsigned(lowBits);
      }
    }
    unfold(values, from, to);
  }

  /** Takes two codes from each load for as long as they fit, and says how far that went. */
  private int ricePairs(int lowBits, int[] values, int from, int to) {
    int unit = 1 << lowBits;
    int at = position;
    int next = from;
    int extra = lowBits + 1;
    for (int end = Math.min(to, values.length) - 1; next < end; next += 2) {
      // The top bits of a code hold the one that ends its quotient, hence the - 1.
      long word = load(at);
      int zeros = Long.numberOfLeadingZeros(word);
      int used = zeros + extra;
      values[next] = (zeros - 1) * unit + (int) (word >>> -used);
      word <<= used;
      zeros = Long.numberOfLeadingZeros(word);
      values[next + 1] = (zeros - 1) * unit + (int) (word >>> -(zeros + extra));
      used += zeros + extra;
      if (used > LOADED_BITS) {
        break;
      }
      at += used;
    }
    position = at;
    return next;
  }

  private static void unfold(int[] codes, int from, int to) {
    for (int i = from; i < to; i++) {
      codes[i] = codes[i] >>> 1 ^ -(codes[i] & 1);
    }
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
