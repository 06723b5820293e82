package dev.earmark.io;

import dev.earmark.internal.io.Failures;
import dev.earmark.math.InputException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Standard input or a named pipe: read once as it arrives, or spooled to be read again. */
final class PipeSource implements Source {
  private static final long serialVersionUID = 1;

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
        copy.toFile().deleteOnExit();
        try (OutputStream out = Files.newOutputStream(copy)) {
          in.transferTo(out);
        }
        spool = FileSource.of(name, copy);
      } catch (IOException e) {
        throw Failures.writing("a temporary copy of " + name, e);
      }
    }
    return spool;
  }
}
