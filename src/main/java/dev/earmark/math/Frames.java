package dev.earmark.math;

import dev.earmark.internal.Internal;
import dev.earmark.internal.kernel.Conversions;
import dev.earmark.internal.math.FrameFile;
import dev.earmark.internal.math.Limits;
import dev.earmark.internal.math.Pages;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable matrix of frames by dimensions. It holds one array a dimension, so that frames lie
 * across the lanes of a vector: floats for frames made from audio, doubles for exact matrices. One
 * that is too long for the heap lies in a temporary file, from which short slices are read.
 */
public final class Frames implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int STREAM_BLOCK = 4096;

  /** A slice of a file with up to this many values is read into memory. */
  private static final int LOADED_VALUES = 1 << 21;

  /** A {@code float[][]} or a {@code double[][]}, indexed by dimension and then frame. */
  private final Object[] columns;

  private final int offset;
  private final int count;

  /** Where the values are if the columns are empty. */
  private final transient @Nullable Pages pages;

  private Frames(Object[] columns, int offset, int count) {
    this(columns, offset, count, null);
  }

  private Frames(Object[] columns, int offset, int count, @Nullable Pages pages) {
    this.pages = pages;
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

  /**
   * The frames of some pages of a file, end to end. All but the last must be equally long.
   *
   * @hidden
   */
  @Internal
  public static Frames ofPages(List<FrameFile.Page> pages) {
    Pages all = new Pages(pages);
    return new Frames(all.load(0, all.dimensions(), 0, 0).columns, 0, all.frames(), all);
  }

  /** Another machine cannot read the file. */
  private Object writeReplace() {
    return pages == null ? this : pages.load(0, dimensions(), offset, count);
  }

  /** The memory that the values take: none if they are in a file. */
  public long heapBytes() {
    return pages != null
        ? 0
        : (long) count * dimensions() * (isFloat() ? Float.BYTES : Double.BYTES);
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
    if (pages != null) {
      return pages.load(dimension, 1, at, 1).get(0, 0);
    }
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
    boolean loads = (long) (to - from) * dimensions() <= LOADED_VALUES;
    return pages != null && loads
        ? pages.load(0, dimensions(), offset + from, to - from)
        : new Frames(columns, offset + from, to - from, pages);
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
    if (pages != null) {
      pages.load(dimension, 1, offset + from, length).copyColumn(0, 0, length, target, at, origin);
    } else if (columns[dimension] instanceof float[] floats) {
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
    if (pages != null) {
      pages.load(dimension, 1, offset + from, length).putColumn(0, 0, length, target);
    } else if (columns[dimension] instanceof float[] floats) {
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
    return pages != null ? this : new Builder().add(this).build();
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

  /** Joins blocks end to end, in little more memory than the result takes, or else in a file. */
  public static final class Builder {
    private final List<Frames> blocks = new ArrayList<>();
    private final long mostBytes;
    private final List<FrameFile.Page> pages = new ArrayList<>();
    private @Nullable FrameFile file;
    private long bytes;
    private int count;

    /** Keeps the frames in memory while they fit in a thread's share of the heap. */
    public Builder() {
      this(FrameFile.heapShare());
    }

    Builder(long mostBytes) {
      this.mostBytes = mostBytes;
    }

    /** Appends a block with the dimensions of the earlier ones. */
    public Builder add(Frames block) {
      InputException.require(
          block.count < Integer.MAX_VALUE - 64 - count,
          "more than 2 billion frames in one sequence; cut it into parts");
      if (block.pages != null) {
        int most = LOADED_VALUES / block.dimensions();
        for (int from = 0; from < block.count; from += most) {
          add(block.slice(from, Math.min(block.count, from + most)));
        }
        return this;
      }
      // The list of columns is copied so that join() can let go of them one at a time.
      blocks.add(new Frames(block.columns.clone(), block.offset, block.count));
      count += block.count;
      bytes += block.heapBytes();
      if (bytes > mostBytes) {
        spill(false);
      }
      return this;
    }

    /** Moves whole pages to the file, and at the end the rest too. */
    private void spill(boolean all) {
      FrameFile target = file != null ? file : new FrameFile();
      file = target;
      Frames held = join();
      int from = 0;
      for (; held.count - from >= (all ? 1 : STREAM_BLOCK); from += STREAM_BLOCK) {
        pages.add(target.write(held.slice(from, Math.min(held.count, from + STREAM_BLOCK))));
      }
      blocks.add(
          new Builder(Long.MAX_VALUE)
              .add(held.slice(Math.min(from, held.count), held.count))
              .join());
      bytes = 0;
    }

    /** The number of frames so far. */
    public int count() {
      return count;
    }

    /** The joined frames: floats if every block was. The builder is spent afterwards. */
    public Frames build() {
      if (file == null) {
        return join();
      }
      spill(true);
      return ofPages(pages);
    }

    private Frames join() {
      int length = 0;
      for (Frames block : blocks) {
        length += block.count;
      }
      int dimensions = blocks.get(0).dimensions();
      boolean floats = blocks.stream().allMatch(Frames::isFloat);
      Object[] joined = floats ? new float[dimensions][] : new double[dimensions][];
      for (int d = 0; d < dimensions; d++) {
        joined[d] = Array.newInstance(floats ? float.class : double.class, length);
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
      blocks.clear();
      return new Frames(joined, 0, length);
    }
  }
}
