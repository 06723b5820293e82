package dev.earmark.internal.matrix;

import dev.earmark.internal.math.Limits;
import dev.earmark.math.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * How the values of a binary matrix lie in its file.
 *
 * @param bytes the length of the header, after which the values start
 * @param type NumPy's code without its byte order, such as {@code f4}
 * @param expansion null unless the values are compressed
 */
record BinaryLayout(
    int bytes,
    ByteOrder order,
    String type,
    boolean byColumn,
    long rows,
    int columns,
    @Nullable Expansion expansion) {
  /** Turns the whole number that stands for a value into that value. */
  interface Expansion {
    float apply(int column, int code);
  }

  /** Reads a header from the start of a file. */
  interface Header {
    BinaryLayout read(InputStream in) throws IOException;
  }

  static int checkShape(long rows, long columns) {
    InputException.require(rows > 0 && columns > 0, "the matrix is empty; give at least one frame");
    InputException.require(
        columns <= Limits.DIMENSIONS,
        "a frame has %d values, over the limit of %d; if the columns are the frames, transpose it",
        columns,
        Limits.DIMENSIONS);
    return (int) columns;
  }

  /** Exactly so many bytes. */
  static ByteBuffer read(InputStream in, int count, ByteOrder order) throws IOException {
    byte[] bytes = in.readNBytes(count);
    if (bytes.length < count) {
      throw new EOFException();
    }
    return ByteBuffer.wrap(bytes).order(order);
  }

  int valueBytes() {
    return type.charAt(1) - '0';
  }

  long totalBytes() {
    return bytes + rows * columns * valueBytes();
  }
}
