package dev.earmark.internal.math;

import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file of frame matrices, each stored column after column. Threads may share it. It is
 * gone when it is closed, or when nothing refers to it any more.
 */
public final class FrameFile implements AutoCloseable {
  private static final ThreadLocal<ByteBuffer> BUFFER =
      ThreadLocal.withInitial(
          () -> ByteBuffer.allocateDirect(1 << 18).order(ByteOrder.nativeOrder()));

  private @Nullable FileChannel channel;
  private long size;

  /** A matrix in the file. */
  public record Page(FrameFile file, long start, int frames, int dimensions, boolean floats) {
    private int width() {
      return floats ? Float.BYTES : Double.BYTES;
    }

    private long position(int dimension, int frame) {
      return start + ((long) dimension * frames + frame) * width();
    }

    /** Reads part of a column into a {@code float[]} or a {@code double[]}, whichever it holds. */
    public void read(int dimension, int from, int length, Object target, int at) {
      int most = BUFFER.get().capacity() / width();
      for (int done = 0; done < length; done += most) {
        int count = Math.min(most, length - done);
        ByteBuffer bytes = file.read(position(dimension, from + done), count * width());
        if (target instanceof float[] values) {
          bytes.asFloatBuffer().get(values, at + done, count);
        } else {
          bytes.asDoubleBuffer().get((double[]) target, at + done, count);
        }
      }
    }
  }

  /** The memory that one thread may fill with one sequence, before that goes to a file. */
  public static long heapShare() {
    return Math.min(512L << 20, Runtime.getRuntime().maxMemory() / (8L * Parallel.threads()));
  }

  /** Adds a matrix. */
  public Page write(Frames frames) {
    try {
      Page page = reserve(frames);
      ByteBuffer buffer = BUFFER.get();
      int most = buffer.capacity() / page.width();
      for (int d = 0; d < page.dimensions; d++) {
        for (int from = 0; from < page.frames; from += most) {
          int count = Math.min(most, page.frames - from);
          frames.putColumn(d, from, count, buffer.clear());
          buffer.limit(count * page.width());
          while (buffer.hasRemaining()) {
            channel().write(buffer, page.position(d, from) + buffer.position());
          }
        }
      }
      return page;
    } catch (IOException failure) {
      throw fault(failure);
    }
  }

  private synchronized Page reserve(Frames frames) {
    Page page = new Page(this, size, frames.count(), frames.dimensions(), frames.isFloat());
    size = page.position(page.dimensions, 0);
    return page;
  }

  private synchronized FileChannel channel() throws IOException {
    if (channel == null) {
      channel = ScratchFile.open();
    }
    return channel;
  }

  private ByteBuffer read(long position, int length) {
    ByteBuffer buffer = BUFFER.get().clear().limit(length);
    try {
      while (buffer.hasRemaining()) {
        if (channel().read(buffer, position + buffer.position()) < 0) {
          throw new EOFException("the file of frames was cut short");
        }
      }
    } catch (IOException failure) {
      throw fault(failure);
    }
    return buffer.flip();
  }

  private static InputException fault(IOException cause) {
    return InputException.causedBy(
        cause,
        "%s: the frames do not fit in memory, nor here (%s); set JAVA_OPTS=-Djava.io.tmpdir=FOLDER to a larger disk",
        System.getProperty("java.io.tmpdir"),
        String.valueOf(cause.getMessage()));
  }

  @Override
  public synchronized void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException failure) {
      throw fault(failure);
    }
  }
}
