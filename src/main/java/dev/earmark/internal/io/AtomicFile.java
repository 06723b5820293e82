package dev.earmark.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.earmark.math.InputException;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * A file that appears whole or not at all. Its contents wait in a {@link Transaction}. Closing it
 * without {@link #commit} leaves an earlier file as it was.
 */
public final class AtomicFile implements AutoCloseable {
  /** Writes the contents of a file to a stream or a writer. */
  public interface Contents<T> {
    void writeTo(T out) throws IOException;
  }

  private final Path path;
  private final Transaction transaction;

  /** Whether the transaction is this file's alone. */
  private final boolean alone;

  /** Set for a device or a pipe, which must not be replaced, and is written as it comes. */
  private final @Nullable FileChannel device;

  private final Spool.Content content;
  private final OutputStream stream;

  AtomicFile(Path path, Transaction transaction, boolean alone) {
    InputException.require(!Files.isDirectory(path), "%s: this is a folder; name a file", path);
    this.path = path;
    this.transaction = transaction;
    this.alone = alone;
    content = transaction.spool().newContent(path);
    try {
      device = isDevice(path) ? FileChannel.open(path, StandardOpenOption.WRITE) : null;
    } catch (IOException e) {
      throw Failures.writing(path.toString(), e);
    }
    stream = new BufferedOutputStream(new Target(), 1 << 16);
  }

  public static boolean isDevice(Path path) {
    return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
  }

  /** Starts a file on its own. Its folder is made if need be. */
  public static AtomicFile create(Path path) {
    return new AtomicFile(path, new Transaction(), true);
  }

  /** Writes a whole file on its own, in UTF-8. */
  public static void writeText(Path path, Contents<Writer> contents) {
    create(path).fillText(contents);
  }

  /** Writes all the contents, commits and closes. */
  public void fill(Contents<OutputStream> contents) {
    try (this) {
      contents.writeTo(stream);
      commit();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** As {@link #fill}, in UTF-8. */
  public void fillText(Contents<Writer> contents) {
    fill(
        out -> {
          Writer writer = writer();
          contents.writeTo(writer);
          writer.flush();
        });
  }

  /** Where the file will be. */
  public Path path() {
    return path;
  }

  /**
   * Where the contents go. It is buffered, names this file in its faults, and is not to be closed.
   */
  public OutputStream stream() {
    return stream;
  }

  /** A new writer of UTF-8 to the {@link #stream}. Flush it before the commit. */
  public Writer writer() {
    return new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
  }

  /** Writes over the first bytes, for a header that is known only at the end. */
  public void rewriteStart(ByteBuffer header) throws IOException {
    stream.flush();
    if (device == null) {
      content.rewriteStart(header);
    }
    while (device != null && header.hasRemaining()) {
      device.write(header, header.position());
    }
  }

  /** The fault to throw when writing has failed. */
  public InputException failure(IOException cause) {
    return transaction.spoil(Failures.writing(path.toString(), cause));
  }

  /** Declares the file whole. It appears now if it is on its own, and else with its transaction. */
  public void commit() {
    try {
      stream.flush();
    } catch (IOException e) {
      throw failure(e);
    }
    if (device == null) {
      transaction.add(content);
    }
    if (alone) {
      transaction.commit();
    }
  }

  @Override
  public void close() {
    try {
      if (device != null) {
        device.close();
      }
    } catch (IOException e) {
      throw failure(e);
    } finally {
      if (alone) {
        transaction.close();
      }
    }
  }

  private final class Target extends OutputStream {
    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      try {
        if (device != null) {
          Channels.newOutputStream(device).write(bytes, from, length);
        } else {
          content.write(bytes, from, length);
        }
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }
}
