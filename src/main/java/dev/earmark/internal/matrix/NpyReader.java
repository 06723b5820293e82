package dev.earmark.internal.matrix;

import dev.earmark.io.Source;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads a .npy file in either order. Its float32 values stay floats; all others become doubles. */
final class NpyReader implements BlockReader {
  private static final int BLOCK_VALUES = 1 << 17;

  private final Source source;
  private InputStream in = InputStream.nullInputStream();
  private @Nullable NpyHeader header;
  private byte[] bytes = {};
  private float[] floats = {};
  private double[] doubles = {};
  private long done;

  NpyReader(Source source) {
    this.source = source;
  }

  @Override
  public @Nullable Frames next() throws IOException {
    NpyHeader layout = header != null ? header : start();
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
    if (layout.type().equals("f4")) {
      block.asFloatBuffer().get(floats, 0, count * columns);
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

  private NpyHeader start() throws IOException {
    in = source.open();
    NpyHeader layout = NpyHeader.read(in);
    long present = (source.size() - layout.bytes()) / layout.valueBytes() / layout.columns();
    InputException.require(
        present >= layout.rows(),
        "the file is cut short, with %d of its %d frames; copy or save it again",
        Math.max(0, present),
        layout.rows());
    int values = (int) Math.min(layout.rows(), blockFrames(layout.columns())) * layout.columns();
    bytes = new byte[values * layout.valueBytes()];
    floats = new float[layout.type().equals("f4") ? values : 0];
    doubles = new double[values - floats.length];
    header = layout;
    return layout;
  }

  /** Reads the next frames: one run of bytes, or in Fortran order a run from each column. */
  private void fill(NpyHeader layout, int count) throws IOException {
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
