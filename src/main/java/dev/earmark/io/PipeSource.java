package dev.earmark.io;

import dev.earmark.internal.io.Failures;
import dev.earmark.math.InputException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Standard input or a named pipe: read once as it arrives, or spooled to be read again. */
final class PipeSource implements Source {
  private static final long serialVersionUID = 1;

  /** The copies stay open while the process lives, which is all that keeps them. */
  private static final Queue<OutputStream> COPIES = new ConcurrentLinkedQueue<>();

  private final String name;
  private @Nullable Source spool;
  private boolean taken;

  PipeSource(String name) {
    this.name = name;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Source named(String other) {
    return other.equals(name) ? this : spooled().named(other);
  }

  @Override
  public String fileName() {
    return name.equals("-") ? "stdin" : Source.super.fileName();
  }

  @Override
  public InputStream open() {
    return spooled().open();
  }

  @Override
  public synchronized boolean isLive() {
    return !taken;
  }

  @Override
  public synchronized InputStream openLive() {
    if (spool != null) {
      return spool.open();
    }
    InputException.require(!taken, "%s: a pipe can be read only once; save it to a file", name);
    taken = true;
    try {
      return name.equals("-") ? System.in : new FileInputStream(name);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public long size() {
    return spooled().size();
  }

  @Override
  public @Nullable Path file() {
    return spooled().file();
  }

  private synchronized Source spooled() {
    if (spool == null) {
      try (InputStream in = openLive()) {
        Path copy = Files.createTempFile("earmark-", ".pipe");
        OutputStream out = Files.newOutputStream(copy);
        COPIES.add(out);
        copy = unnamed(copy);
        in.transferTo(out);
        spool = FileSource.of(name, copy);
      } catch (IOException e) {
        throw Failures.writing("a temporary copy of " + name, e);
      }
    }
    return spool;
  }

  /**
   * A path to an open file that ffmpeg can follow too. On Linux the file loses its name, so that
   * even a killed run leaves nothing. Elsewhere it is removed at exit.
   */
  private static Path unnamed(Path file) throws IOException {
    File[] descriptors = new File("/proc/" + ProcessHandle.current().pid() + "/fd").listFiles();
    for (File descriptor : descriptors == null ? new File[0] : descriptors) {
      if (descriptor.isFile()
          && descriptor.getCanonicalFile().equals(file.toFile().getCanonicalFile())) {
        Files.delete(file);
        return descriptor.toPath();
      }
    }
    file.toFile().deleteOnExit();
    return file;
  }
}
