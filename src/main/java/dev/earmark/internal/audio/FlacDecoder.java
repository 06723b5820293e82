package dev.earmark.internal.audio;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decodes FLAC frames of up to 24 bits, as RFC 9639 describes them. A frame holds a subframe for
 * each channel, and a subframe holds a linear predictor and the residual that corrects it.
 */
final class FlacDecoder {
  private static final int SYNC = 0x7ffc;
  private static final int LEFT_SIDE = 8;
  private static final int SIDE_RIGHT = 9;
  private static final int MID_SIDE = 10;

  /** The longest predictor. So many values precede a channel's samples, to keep loops plain. */
  private static final int HISTORY = 32;

  private static final int[][] FIXED_PREDICTORS = {{}, {1}, {2, -1}, {3, -3, 1}, {4, -6, 4, -1}};

  private final byte[] bytes;
  private final FlacBits bits;
  private final PcmFormat format;
  private final int sampleBits;
  private int[][] channels;
  private short[] shorts = new short[0];
  private int count;

  /** The bytes end with {@link FlacBits#SPARE_BYTES} that are not of the stream. */
  FlacDecoder(byte[] bytes, PcmFormat format, int sampleBits) {
    this.bytes = bytes;
    this.format = format;
    this.sampleBits = sampleBits;
    bits = new FlacBits(bytes);
    channels = new int[format.channels()][0];
  }

  /** Where the last frame ends, or how far the reading got if it was not sound. */
  int end() {
    return bits.nextByte();
  }

  /** The interleaved samples of the frame at this byte, or null if no sound frame is there. */
  @Nullable ByteBuffer decode(int start) {
    try {
      bits.moveTo(start);
      int layout = header();
      int side = layout == SIDE_RIGHT ? 0 : layout >= LEFT_SIDE ? 1 : -1;
      for (int c = 0; c < channels.length; c++) {
        subframe(channels[c], c == side ? sampleBits + 1 : sampleBits);
      }
      bits.moveTo(end() + 2);
      require(end() <= bytes.length - FlacBits.SPARE_BYTES);
      require(FlacBits.checksum(bytes, start, end()) == 0);
      if (side >= 0) {
        restoreStereo(layout, channels[0], channels[1]);
      }
    } catch (IndexOutOfBoundsException | IllegalArgumentException damaged) {
      return null;
    }
    return interleave();
  }

  private static void require(boolean valid) {
    if (!valid) {
      throw new IllegalArgumentException("not a FLAC frame");
    }
  }

  /** Reads the number of samples, and returns how the channels are laid out. */
  private int header() {
    require(bits.unsigned(15) == SYNC);
    int sizeCode = bits.unsigned(5) & 15;
    int rateCode = bits.unsigned(4);
    int layout = bits.unsigned(8) >> 4;
    require(sizeCode > 0 && layout <= MID_SIDE);
    require(channels.length == (layout < LEFT_SIDE ? layout + 1 : 2));
    // The frame's number is coded as UTF-8 codes a character: its leading ones count its bytes.
    int numberBytes = Integer.numberOfLeadingZeros(~bits.unsigned(8) << 24 | 1 << 23);
    bits.moveTo(end() + Math.max(0, numberBytes - 1));
    count =
        switch (sizeCode) {
          case 1 -> 192;
          case 2, 3, 4, 5 -> 144 << sizeCode;
          case 6 -> bits.unsigned(8) + 1;
          case 7 -> bits.unsigned(16) + 1;
          default -> 1 << sizeCode;
        };
    // The stream's own header gave the rate, and the frame's checksum covers that of its header.
    bits.moveTo(end() + (rateCode < 12 ? 0 : rateCode == 12 ? 1 : 2) + 1);
    if (channels[0].length < HISTORY + count) {
      channels = new int[channels.length][HISTORY + count];
      shorts = new short[channels.length * count];
    }
    return layout;
  }

  private void subframe(int[] samples, int fullBits) {
    int type = bits.unsigned(7);
    int wastedBits = bits.unsigned(1) == 0 ? 0 : bits.unary() + 1;
    int width = fullBits - wastedBits;
    require(width > 0 && (type <= 1 || (type >= 8 && type <= 12) || (type >= 32 && type < 64)));
    if (type == 0) {
      Arrays.fill(samples, HISTORY, HISTORY + count, bits.signed(width));
    } else if (type == 1) {
      verbatim(width, samples, HISTORY, HISTORY + count);
    } else {
      int order = type < 32 ? type - 8 : type - 31;
      verbatim(width, samples, HISTORY, HISTORY + order);
      int[] weights = Arrays.copyOf(FIXED_PREDICTORS[type < 32 ? order : 0], HISTORY);
      int shift = 0;
      if (type >= 32) {
        int precision = bits.unsigned(4) + 1;
        shift = bits.signed(5);
        verbatim(precision, weights, 0, order);
      }
      residual(samples, order);
      predict(weights, order, shift, samples, count);
    }
    for (int i = HISTORY; wastedBits > 0 && i < HISTORY + count; i++) {
      samples[i] <<= wastedBits;
    }
  }

  private void verbatim(int width, int[] values, int from, int to) {
    for (int i = from; i < to; i++) {
      values[i] = bits.signed(width);
    }
  }

  /** The samples are cut into equal partitions, each with its own Rice code or a plain width. */
  private void residual(int[] samples, int order) {
    int parameterBits = 4 + bits.unsigned(2);
    int length = count >> bits.unsigned(4);
    require(parameterBits <= 5 && length >= Math.max(1, order) && count % length == 0);
    int from = HISTORY + order;
    for (int to = HISTORY + length; to <= HISTORY + count; to += length) {
      int parameter = bits.unsigned(parameterBits);
      if (parameter == (1 << parameterBits) - 1) {
        verbatim(bits.unsigned(5), samples, from, to);
      } else {
        bits.rice(parameter, samples, from, to);
      }
      from = to;
    }
  }

  /**
   * x[i] = residual[i] + (sum over j of w[j] x[i - 1 - j] >> shift). Few have more than 12 weights.
   */
  private static void predict(int[] w, int order, int shift, int[] x, int count) {
    long w0 = w[0];
    long w1 = w[1];
    long w2 = w[2];
    long w3 = w[3];
    long w4 = w[4];
    long w5 = w[5];
    long w6 = w[6];
    long w7 = w[7];
    long w8 = w[8];
    long w9 = w[9];
    long w10 = w[10];
    long w11 = w[11];
    int last = x[HISTORY + order - 1];
    for (int i = HISTORY + order; i < HISTORY + count; i++) {
      long sum = order > 12 ? farSum(w, order, x, i) : 0;
      if (order > 8) {
        sum += w11 * x[i - 12] + w10 * x[i - 11] + w9 * x[i - 10] + w8 * x[i - 9];
      }
      if (order > 4) {
        sum += w7 * x[i - 8] + w6 * x[i - 7] + w5 * x[i - 6] + w4 * x[i - 5];
      }
      sum += w3 * x[i - 4] + w2 * x[i - 3] + w1 * x[i - 2];
      last = x[i] + (int) ((sum + w0 * last) >> shift);
      x[i] = last;
    }
  }

  private static long farSum(int[] w, int order, int[] x, int i) {
    long sum = 0;
    for (int j = 12; j < order; j++) {
      sum += (long) w[j] * x[i - 1 - j];
    }
    return sum;
  }

  /** The side is left - right, and the mid is their mean rounded down. */
  private void restoreStereo(int layout, int[] first, int[] second) {
    for (int i = HISTORY; i < HISTORY + count; i++) {
      int side = layout == SIDE_RIGHT ? first[i] : second[i];
      int left =
          layout == LEFT_SIDE
              ? first[i]
              : layout == SIDE_RIGHT ? second[i] + side : first[i] + ((side + 1) >> 1);
      first[i] = left;
      second[i] = left - side;
    }
  }

  /** Little-endian, with the bits at the high end of their bytes. */
  private ByteBuffer interleave() {
    int size = format.sampleBytes();
    int unused = 8 * size - sampleBits;
    int length = count * format.frameBytes();
    ByteBuffer block = ByteBuffer.allocate(length + Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    if (size == Short.BYTES) {

      for (int c = 0; c < channels.length; c++) {
        narrow(channels[c], unused, shorts, c, channels.length);
      }
      block.asShortBuffer().put(shorts, 0, count * channels.length);
      return block.limit(length);
    }
    // Each sample is written as a whole int, and the next one overwrites the excess.
    for (int at = 0, i = HISTORY, c = 0; at < length; at += size) {
      block.putInt(at, channels[c][i] << unused);
      if (++c == channels.length) {
        c = 0;
        i++;
      }
    }
    return block.limit(length);
  }

  private void narrow(int[] samples, int unused, short[] values, int first, int step) {
    for (int i = HISTORY, at = first; i < HISTORY + count; i++, at += step) {
      values[at] = (short) (samples[i] << unused);
    }
  }
}
