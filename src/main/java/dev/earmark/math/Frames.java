package dev.earmark.math;

import dev.earmark.internal.kernel.Conversions;
import dev.earmark.internal.math.Limits;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable matrix of frames by dimensions. It holds one array a dimension, so that frames lie
 * across the lanes of a vector: floats for frames made from audio, doubles for exact matrices.
 */
public final class Frames implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int STREAM_BLOCK = 4096;

  /** A {@code float[][]} or a {@code double[][]}, indexed by dimension and then frame. */
  private final Object[] columns;

  private final int offset;
  private final int count;

  private Frames(Object[] columns, int offset, int count) {
    this.columns = columns;
    this.offset = offset;
    this.count = count;
  }

  /** Wraps {@code columns[dimension][frame]}, which must not change afterwards. */
  public static Frames ofColumns(float[][] columns, int count) {
    return new Frames(columns, 0, count);
  }

  /** Wraps {@code columns[dimension][frame]}, which must not change afterwards. */
  public static Frames ofColumns(double[][] columns, int count) {
    return new Frames(columns, 0, count);
  }

  /** Copies {@code rows[frame][dimension]}, refusing ragged rows and values that are not finite. */
  public static Frames ofRows(double[][] rows) {
    InputException.require(rows.length > 0, "there are no frames; give at least one row");
    int dimensions = Limits.within("dimensions", rows[0].length, 1, Limits.DIMENSIONS);
    double[][] columns = new double[dimensions][rows.length];
    for (int t = 0; t < rows.length; t++) {
      if (rows[t].length != dimensions) {
        throw InputException.of(
            "row %d has %d values, but the first has %d; make the rows equally long",
            t + 1, rows[t].length, dimensions);
      }
      for (int d = 0; d < dimensions; d++) {
        columns[d][t] = checked(rows[t][d], t + 1, d + 1);
      }
    }
    return ofColumns(columns, rows.length);
  }

  /** Returns a value that a frame may hold, or refuses it by its row and column. */
  public static double checked(double value, long row, int column) {
    if (Math.abs(value) <= Limits.MAGNITUDE) {
      return value;
    }
    throw InputException.of(
        "row %d, column %d is %s; values must be finite and within 1e100, so replace or rescale it",
        row, column, value);
  }

  /** The number of frames. */
  public int count() {
    return count;
  }

  /** The number of values in a frame. */
  public int dimensions() {
    return columns.length;
  }

  /** Whether the values are held as floats. */
  public boolean isFloat() {
    return columns instanceof float[][];
  }

  /** One value. */
  public double get(int frame, int dimension) {
    int at = offset + Objects.checkIndex(frame, count);
    Object column = columns[dimension];
    return column instanceof float[] floats ? floats[at] : ((double[]) column)[at];
  }

  /** The sum of the first values of one frame. */
  public double sumOfFirst(int frame, int dimensions) {
    double sum = 0;
    for (int d = 0; d < dimensions; d++) {
      sum += get(frame, d);
    }
    return sum;
  }

  /** A copy of one frame. */
  public double[] row(int frame) {
    double[] row = new double[dimensions()];
    for (int d = 0; d < row.length; d++) {
      row[d] = get(frame, d);
    }
    return row;
  }

  /** A copy as {@code [frame][dimension]}. */
  public double[][] toRows() {
    double[][] rows = new double[count][];
    for (int t = 0; t < count; t++) {
      rows[t] = row(t);
    }
    return rows;
  }

  /** A view of the frames from {@code from} up to {@code to}. */
  public Frames slice(int from, int to) {
    Objects.checkFromToIndex(from, to, count);
    return new Frames(columns, offset + from, to - from);
  }

  /**
   * Copies {@code length} values of one dimension, from frame {@code from}, to {@code target[at]}.
   */
  public void copyColumn(int dimension, int from, int length, double[] target, int at) {
    copyColumn(dimension, from, length, target, at, 0);
  }

  /** The same, with {@code origin} taken from each value. */
  public void copyColumn(
      int dimension, int from, int length, double[] target, int at, double origin) {
    Objects.checkFromIndexSize(from, length, count);
    if (columns[dimension] instanceof float[] floats) {
      Conversions.widen(floats, offset + from, target, at, length, origin);
    } else {
      System.arraycopy(columns[dimension], offset + from, target, at, length);
      for (int i = at; origin != 0 && i < at + length; i++) {
        target[i] -= origin;
      }
    }
  }

  /** Puts part of a column, as floats or doubles, at a buffer's position without moving that. */
  public void putColumn(int dimension, int from, int length, ByteBuffer target) {
    Objects.checkFromIndexSize(from, length, count);
    if (columns[dimension] instanceof float[] floats) {
      target.asFloatBuffer().put(floats, offset + from, length);
    } else {
      target.asDoubleBuffer().put((double[]) columns[dimension], offset + from, length);
    }
  }

  /**
   * A number to seed choices that must not depend on a sequence's name, place, offset or scale. It
   * holds the length, and whether values rise or fall between evenly spaced frames.
   */
  public long signature() {
    int probes = Math.min(32, count);
    long signature = probes == 1 ? Double.doubleToLongBits(get(0, 0)) : count;
    for (int probe = 1; probe < probes; probe++) {
      double earlier = get((int) ((probe - 1L) * count / probes), probe % dimensions());
      double later = get((int) ((long) probe * count / probes), probe % dimensions());
      signature = 2 * signature + (later > earlier ? 1 : 0);
    }
    return signature;
  }

  /** A copy that does not keep alive the matrix that this is a view of. */
  public Frames compact() {
    return new Builder().add(this).build();
  }

  /** These frames, a block at a time. */
  public FrameStream stream() {
    return new FrameStream() {
      private int position;

      @Override
      public @Nullable Frames next() {
        int from = position;
        position += Math.min(STREAM_BLOCK, count - position);
        return from == position ? null : slice(from, position);
      }
    };
  }

  /** Joins blocks end to end, in little more memory than the result takes. */
  public static final class Builder {
    private final List<Frames> blocks = new ArrayList<>();
    private int count;

    /** Appends a block with the dimensions of the earlier ones. */
    public Builder add(Frames block) {
      InputException.require(
          block.count < Integer.MAX_VALUE - 64 - count,
          "more than 2 billion frames in one sequence; cut it into parts");
      // The list of columns is copied so that build() can let go of them one at a time.
      blocks.add(new Frames(block.columns.clone(), block.offset, block.count));
      count += block.count;
      return this;
    }

    /** The number of frames so far. */
    public int count() {
      return count;
    }

    /** The joined frames: floats if every block was. The builder is spent afterwards. */
    public Frames build() {
      int dimensions = blocks.get(0).dimensions();
      boolean floats = blocks.stream().allMatch(Frames::isFloat);
      Object[] joined = floats ? new float[dimensions][] : new double[dimensions][];
      for (int d = 0; d < dimensions; d++) {
        joined[d] = Array.newInstance(floats ? float.class : double.class, count);
        int at = 0;
        for (Frames block : blocks) {
          if (joined[d] instanceof double[] doubles) {
            block.copyColumn(d, 0, block.count, doubles, at);
          } else {
            System.arraycopy(block.columns[d], block.offset, joined[d], at, block.count);
          }
          block.columns[d] = block.isFloat() ? new float[0] : new double[0];
          at += block.count;
        }
      }
      return new Frames(joined, 0, count);
    }
  }
}
