package dev.earmark.internal.matrix;

import dev.earmark.math.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * The 12 bytes that start an HTK parameter file.
 *
 * @param period the time between frames, in 100 ns
 * @param kind what the values are, and flags
 */
record HtkHeader(ByteOrder order, int frames, int period, int frameBytes, int kind) {
  static final int BYTES = 12;
  static final int USER = 9;

  private static final int WAVEFORM = 0;
  private static final int DISCRETE = 10;
  private static final int LAST_KIND = 12;
  private static final int COMPRESSED = 0x400;

  /** HTK writes the high byte first, unless it is told to use the machine's order. */
  static HtkHeader read(InputStream in) throws IOException {
    ByteBuffer fields = BinaryLayout.read(in, BYTES, ByteOrder.BIG_ENDIAN);
    for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
      fields.order(order);
      var header =
          new HtkHeader(
              order, fields.getInt(0), fields.getInt(4), fields.getChar(8), fields.getChar(10));
      if (header.isPlausible()) {
        return header;
      }
    }
    throw InputException.of("not an HTK parameter file; write it with HCopy, or save it as .npy");
  }

  private boolean isPlausible() {
    int valueBytes = (kind & COMPRESSED) != 0 || base() == WAVEFORM || base() == DISCRETE ? 2 : 4;
    return frames >= 0
        && period >= 0
        && period <= 1e8
        && frameBytes > 0
        && frameBytes % valueBytes == 0
        && base() <= LAST_KIND;
  }

  private int base() {
    return kind & 0x3f;
  }

  /**
   * A compressed file starts with a scale A and an offset B for each column, in four frames' room.
   */
  static BinaryLayout layout(InputStream in) throws IOException {
    HtkHeader header = read(in);
    InputException.require(
        header.base() != WAVEFORM && header.base() != DISCRETE,
        "this HTK file holds %s, not features; convert it with HCopy or sox",
        header.base() == WAVEFORM ? "a waveform" : "code numbers");
    if ((header.kind & COMPRESSED) == 0) {
      int columns = BinaryLayout.checkShape(header.frames, header.frameBytes / 4);
      return new BinaryLayout(BYTES, header.order, "f4", false, header.frames, columns, null);
    }
    int columns = BinaryLayout.checkShape(header.frames - 4L, header.frameBytes / 2);
    ByteBuffer scales = BinaryLayout.read(in, 8 * columns, header.order);
    BinaryLayout.Expansion expansion =
        (column, code) ->
            (code + scales.getFloat(4 * (columns + column))) / scales.getFloat(4 * column);
    return new BinaryLayout(
        BYTES + 8 * columns, header.order, "i2", false, header.frames - 4L, columns, expansion);
  }
}
