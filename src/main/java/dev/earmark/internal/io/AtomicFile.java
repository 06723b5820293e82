package dev.earmark.internal.io;

import dev.earmark.math.InputException;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A file that appears whole or not at all. It is written under a hidden name, which {@link #commit}
 * renames. Closing it without that leaves an earlier file as it was.
 */
public final class AtomicFile implements AutoCloseable {
  /** Writes the contents of a file to a stream, a writer or a channel. */
  public interface Contents<T> {
    void writeTo(T out) throws IOException;
  }

  /** Temporary files to remove if the run is interrupted. */
  private static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> UNFINISHED.forEach(AtomicFile::discard)));
  }

  private final String name;
  private final Path target;

  /** The same as the target for a device or a pipe, which must not be replaced. */
  private final Path temporary;

  private final FileChannel channel;
  private final OutputStream stream;

  private AtomicFile(Path path) throws IOException {
    name = path.toString();
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      target = path;
      temporary = path;
      channel = FileChannel.open(path, StandardOpenOption.WRITE);
    } else {
      target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
      Path folder = target.getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
      temporary = target.resolveSibling(".earmark-" + unique + ".part");
      UNFINISHED.add(temporary);
      channel =
          FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }
    stream = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 15);
  }

  /** Starts a file, and makes its folder if need be. */
  public static AtomicFile create(Path path) {
    InputException.require(!Files.isDirectory(path), "%s: this is a folder; name a file", path);
    try {
      return new AtomicFile(path);
    } catch (IOException e) {
      throw Failures.writing(path.toString(), e);
    }
  }

  /** Writes a whole file through a buffered stream. */
  public static void write(Path path, Contents<OutputStream> contents) {
    writeWith(path, file -> contents.writeTo(file.stream));
  }

  /** Writes a whole file in UTF-8. */
  public static void writeText(Path path, Contents<Writer> contents) {
    write(
        path,
        out -> {
          Writer writer = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
          contents.writeTo(writer);
          writer.flush();
        });
  }

  /** Writes a whole file through a channel, for formats whose header is known only at the end. */
  public static void writeSeekable(Path path, Contents<FileChannel> contents) {
    writeWith(path, file -> contents.writeTo(file.channel));
  }

  private static void writeWith(Path path, Contents<AtomicFile> contents) {
    try (AtomicFile file = create(path)) {
      try {
        contents.writeTo(file);
      } catch (IOException e) {
        throw file.failure(e);
      } catch (UncheckedIOException e) {
        throw file.failure(Objects.requireNonNull(e.getCause()));
      }
      file.commit();
    }
  }

  /** Where the contents go. It is buffered, and is not for the caller to close. */
  public OutputStream stream() {
    return stream;
  }

  /** Writes over the first bytes, for a header that is known only at the end. */
  public void rewriteStart(ByteBuffer header) throws IOException {
    stream.flush();
    while (header.hasRemaining()) {
      channel.write(header, header.position());
    }
  }

  /** The fault to throw when writing has failed. */
  public InputException failure(IOException cause) {
    return Failures.writing(name, cause);
  }

  /** Puts the file in place. */
  public void commit() {
    try {
      stream.flush();
      boolean replacing = Files.isRegularFile(target);
      if (replacing) {
        // Waiting for the disk is slow, and needed only when there is an earlier file to lose.
        channel.force(false);
        var earlier = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (earlier != null) {
          Files.setPosixFilePermissions(temporary, earlier.readAttributes().permissions());
        }
      }
      channel.close();
      if (UNFINISHED.contains(temporary)) {
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        UNFINISHED.remove(temporary);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw failure(e);
    } finally {
      if (UNFINISHED.remove(temporary)) {
        discard(temporary);
      }
    }
  }

  private static void discard(Path temporary) {
    temporary.toFile().delete();
  }
}
