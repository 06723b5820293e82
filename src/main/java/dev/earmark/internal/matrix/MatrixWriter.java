package dev.earmark.internal.matrix;

import dev.earmark.internal.io.AtomicFile;
import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.io.Source;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import dev.earmark.matrix.MatrixFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Writes a matrix as its blocks arrive. The file appears only on {@link #commit}. */
public final class MatrixWriter implements AutoCloseable {
  /** The values in a piece that is turned from columns into rows within the cache. */
  private static final int PIECE_VALUES = 1 << 14;

  private final MatrixFormat format;
  private final double hopSeconds;
  private final AtomicFile file;
  private int dimensions;
  private boolean floats;
  private long count;

  /** Starts to write into a file, which this commits or closes. Only HTK records the hop. */
  public MatrixWriter(AtomicFile file, MatrixFormat format, double hopSeconds) {
    this.file = file;
    this.format = format;
    this.hopSeconds = hopSeconds > 0 ? hopSeconds : MatrixFiles.USUAL_HOP_SECONDS;
  }

  /** Whether a file is empty, or is one matrix of floats as this class writes it. */
  public static boolean wrote(Source file, MatrixFormat format) {
    try (InputStream in = file.open()) {
      return file.size() == 0
          || switch (format) {
            case NPY -> {
              BinaryLayout layout = NpyHeader.read(in);
              yield layout.type().startsWith("f") && !layout.byColumn();
            }
            case CSV -> TextFiles.start(file, 200).matches("-?\\d+\\.\\d[-\\d.E,\n]*");
            case HTK -> HtkHeader.read(in).kind() == HtkHeader.USER;
            case ARK -> KaldiArchive.members(file).size() == 1;
          };
    } catch (IOException | InputException other) {
      return false;
    }
  }

  /** Appends frames of the same dimensions and precision as the first. */
  public void add(Frames block) {
    try {
      if (dimensions == 0) {
        dimensions = block.dimensions();
        floats = block.isFloat() || format == MatrixFormat.HTK;
        file.stream().write(header().array());
      }
      if (block.dimensions() != dimensions) {
        throw new IllegalArgumentException("the blocks differ in their dimensions");
      }
      int piece = Math.max(1, PIECE_VALUES / dimensions);
      for (int from = 0; from < block.count(); from += 16 * piece) {
        Frames part = block.slice(from, Math.min(block.count(), from + 16 * piece));
        int pieces = (part.count() + piece - 1) / piece;
        for (byte[] bytes :
            Parallel.map(
                pieces,
                i -> encode(part.slice(i * piece, Math.min(part.count(), (i + 1) * piece))))) {
          file.stream().write(bytes);
        }
      }
      count += block.count();
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  private byte[] encode(Frames piece) {
    int frames = piece.count();
    double[] column = new double[frames];
    double[] rows = new double[frames * dimensions];
    for (int d = 0; d < dimensions; d++) {
      piece.copyColumn(d, 0, frames, column, 0);
      for (int t = 0; t < frames; t++) {
        rows[t * dimensions + d] = column[t];
      }
    }
    return format == MatrixFormat.CSV ? text(rows) : binary(rows);
  }

  private byte[] text(double[] values) {
    StringBuilder text = new StringBuilder(values.length * (floats ? 12 : 21));
    for (int i = 0; i < values.length; i++) {
      text.append(floats ? Numbers.text((float) values[i]) : Numbers.text(values[i]));
      text.append((i + 1) % dimensions == 0 ? '\n' : ',');
    }
    return text.toString().getBytes(StandardCharsets.ISO_8859_1);
  }

  @SuppressWarnings("ByteBufferBackingArray") // The buffer is a whole array of our own.
  private byte[] binary(double[] values) {
    ByteBuffer bytes = buffer(values.length * (floats ? 4 : 8));
    if (floats) {
      float[] narrow = new float[values.length];
      for (int i = 0; i < values.length; i++) {
        narrow[i] = (float) values[i];
      }
      bytes.asFloatBuffer().put(narrow);
    } else {
      bytes.asDoubleBuffer().put(values);
    }
    return bytes.array();
  }

  private ByteBuffer buffer(int bytes) {
    boolean big = format == MatrixFormat.HTK;
    return ByteBuffer.allocate(bytes).order(big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }

  private ByteBuffer header() {
    return switch (format) {
      case NPY -> NpyHeader.write(floats, count, dimensions);
      case CSV -> buffer(0);
      case HTK ->
          buffer(12)
              .putInt(shortCount())
              .putInt((int) Math.round(hopSeconds * 1e7))
              .putShort((short) (4 * dimensions))
              .putShort((short) HtkHeader.USER)
              .flip();
      case ARK -> {
        String key = Source.of(file.path()).baseName().replaceAll("\\s", "_");
        byte[] start = (key + " \0B" + (floats ? "FM " : "DM ")).getBytes(StandardCharsets.UTF_8);
        ByteBuffer header = buffer(start.length + 10).put(start);
        yield header.put((byte) 4).putInt(shortCount()).put((byte) 4).putInt(dimensions).flip();
      }
    };
  }

  private int shortCount() {
    InputException.require(
        count <= Integer.MAX_VALUE,
        "%s: this format holds 2 billion frames at most; use npy",
        file.path());
    return (int) count;
  }

  /** Puts the file in place, and returns the number of frames. */
  public long commit() {
    InputException.require(
        count > 0, "%s: there are no frames to write; use a longer input", file.path());
    try {
      file.rewriteStart(header());
    } catch (IOException e) {
      throw file.failure(e);
    }
    file.commit();
    return count;
  }

  @Override
  public void close() {
    file.close();
  }
}
