package dev.earmark.internal.matrix;

import dev.earmark.io.Source;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads a binary matrix. Float32 and compressed values become floats, and all others doubles. */
final class BinaryReader implements BlockReader {
  private static final int BLOCK_VALUES = 1 << 17;

  private final Source source;
  private final BinaryLayout.Header format;
  private InputStream in = InputStream.nullInputStream();
  private @Nullable BinaryLayout header;
  private byte[] bytes = {};
  private float[] floats = {};
  private double[] doubles = {};
  private long done;

  BinaryReader(Source source, BinaryLayout.Header format) {
    this.format = format;
    this.source = source;
  }

  @Override
  public @Nullable Frames next() throws IOException {
    BinaryLayout layout = header != null ? header : start();
    int columns = layout.columns();
    int count = (int) Math.min(layout.rows() - done, blockFrames(columns));
    if (count == 0) {
      return null;
    }
    fill(layout, count);
    ByteBuffer block = ByteBuffer.wrap(bytes).order(layout.order());
    int frameStride = layout.byColumn() ? 1 : columns;
    int columnStride = layout.byColumn() ? count : 1;
    Frames frames;
    if (floats.length > 0) {
      narrow(block, layout, count);
      float[][] values = new float[columns][count];
      for (int d = 0; d < columns; d++) {
        gather(d * columnStride, frameStride, values[d], d);
      }
      frames = Frames.ofColumns(values, count);
    } else {
      widen(block, layout.type(), count * columns);
      double[][] values = new double[columns][count];
      for (int d = 0; d < columns; d++) {
        gather(d * columnStride, frameStride, values[d], d);
      }
      frames = Frames.ofColumns(values, count);
    }
    done += count;
    return frames;
  }

  private static int blockFrames(int columns) {
    return Math.max(256, Integer.highestOneBit(BLOCK_VALUES / columns));
  }

  private BinaryLayout start() throws IOException {
    in = source.open();
    BinaryLayout layout = format.read(in);
    long present = (source.size() - layout.bytes()) / layout.valueBytes() / layout.columns();
    InputException.require(
        present >= layout.rows(),
        "the file is cut short, with %d of its %d frames; copy or save it again",
        Math.max(0, present),
        layout.rows());
    int values = (int) Math.min(layout.rows(), blockFrames(layout.columns())) * layout.columns();
    bytes = new byte[values * layout.valueBytes()];
    boolean single = layout.type().equals("f4");
    floats = new float[single || layout.expansion() != null ? values : 0];
    doubles = new double[single ? 0 : values];
    header = layout;
    return layout;
  }

  /** Reads the next frames: one run of bytes, or in Fortran order a run from each column. */
  private void fill(BinaryLayout layout, int count) throws IOException {
    int size = layout.valueBytes();
    if (!layout.byColumn()) {
      readFully(in, 0, count * layout.columns() * size);
      return;
    }
    try (InputStream pass = source.open()) {
      for (int d = 0; d < layout.columns(); d++) {
        pass.skipNBytes(d == 0 ? layout.bytes() + done * size : (layout.rows() - count) * size);
        readFully(pass, d * count * size, count * size);
      }
    }
  }

  private void readFully(InputStream from, int at, int length) throws IOException {
    if (from.readNBytes(bytes, at, length) < length) {
      throw new EOFException();
    }
  }

  private void narrow(ByteBuffer block, BinaryLayout layout, int count) {
    int values = count * layout.columns();
    BinaryLayout.Expansion expansion = layout.expansion();
    if (expansion == null) {
      block.asFloatBuffer().get(floats, 0, values);
      return;
    }
    widen(block, layout.type(), values);
    for (int i = 0; i < values; i++) {
      floats[i] =
          expansion.apply(layout.byColumn() ? i / count : i % layout.columns(), (int) doubles[i]);
    }
  }

  private static double unsigned(long value) {
    return value >= 0 ? (double) value : 2 * (double) (value >>> 1 | (value & 1));
  }

  private void widen(ByteBuffer block, String type, int values) {
    if (type.equals("f8")) {
      block.asDoubleBuffer().get(doubles, 0, values);
      return;
    }
    for (int i = 0; i < values; i++) {
      doubles[i] =
          switch (type) {
            case "i1" -> block.get();
            case "i2" -> block.getShort();
            case "i4" -> block.getInt();
            case "i8" -> (double) block.getLong();
            case "u8" -> unsigned(block.getLong());
            case "u2" -> block.getChar();
            case "u4" -> (double) Integer.toUnsignedLong(block.getInt());
            default -> Byte.toUnsignedInt(block.get());
          };
    }
  }

  private void gather(int from, int stride, float[] column, int dimension) {
    for (int t = 0; t < column.length; t++) {
      column[t] = (float) Frames.checked(floats[from + t * stride], done + t + 1, dimension + 1);
    }
  }

  private void gather(int from, int stride, double[] column, int dimension) {
    for (int t = 0; t < column.length; t++) {
      column[t] = Frames.checked(doubles[from + t * stride], done + t + 1, dimension + 1);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
