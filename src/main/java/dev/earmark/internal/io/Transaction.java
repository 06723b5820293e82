package dev.earmark.internal.io;

import dev.earmark.math.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/**
 * Files that appear together or not at all. At the commit, each is written under a hidden name, and
 * only when all are whole are they renamed. Threads may add files at the same time.
 */
final class Transaction implements AutoCloseable {
  /** A commit holds this shared, and a process that is told to stop waits for it. */
  private static final StampedLock COMMITS = new StampedLock();

  static {
    try {
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> COMMITS.unlockWrite(COMMITS.writeLock())));
    } catch (IllegalStateException alreadyStopping) {
      // The caller is a shutdown hook itself, so the process waits for it.
    }
  }

  private final Spool spool = new Spool();
  private final List<Spool.Content> files = new ArrayList<>();
  private final Set<Path> stale = new HashSet<>();
  private @Nullable InputException fault;

  Spool spool() {
    return spool;
  }

  synchronized void add(Spool.Content file) {
    files.add(file);
  }

  /** Removes a file at the commit, unless the transaction writes it anew. */
  synchronized void remove(Path file) {
    stale.add(file);
  }

  /** Records that a file could not be written, so that the others do not appear without it. */
  synchronized InputException spoil(InputException cause) {
    fault = fault != null ? fault : cause;
    return cause;
  }

  synchronized void commit() {
    if (fault != null) {
      throw fault;
    }
    long stamp = COMMITS.readLock();
    Map<Path, Path> targets = new LinkedHashMap<>();
    Path current = Path.of("");
    try {
      // From the spool's end backward, so that the disk never holds much of it twice.
      files.sort(Comparator.comparingLong(Spool.Content::end).reversed());
      for (Spool.Content file : files) {
        current = file.target;
        spool.shrink(file.end());
        stage(file, targets);
        stale.remove(current);
      }
      for (Path old : stale) {
        current = old;
        Files.deleteIfExists(old);
      }
      for (Path temporary : List.copyOf(targets.keySet())) {
        current = Objects.requireNonNull(targets.get(temporary));
        Files.move(temporary, current, StandardCopyOption.ATOMIC_MOVE);
        targets.remove(temporary);
      }
    } catch (IOException e) {
      throw spoil(Failures.writing(current.toString(), e));
    } finally {
      targets.keySet().forEach(temporary -> temporary.toFile().delete());
      files.clear();
      stale.clear();
      COMMITS.unlockRead(stamp);
    }
  }

  /** Writes a file under a hidden name, and notes the target under that name. */
  private static void stage(Spool.Content file, Map<Path, Path> targets) throws IOException {
    boolean replacing = file.target.toFile().exists();
    Path target = replacing ? file.target.toRealPath() : file.target.toAbsolutePath();
    Path folder = Objects.requireNonNull(target.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path temporary =
        folder.resolve(
            ".earmark-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".part");
    targets.put(temporary, target);
    try (FileChannel out =
        FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      var earlier =
          replacing ? Files.getFileAttributeView(target, PosixFileAttributeView.class) : null;
      if (earlier != null) {
        Files.setPosixFilePermissions(temporary, earlier.readAttributes().permissions());
      }
      file.copyTo(out);
      if (replacing) {
        // Waiting for the disk is slow, and needed only when there is an earlier file to lose.
        out.force(false);
      }
    }
  }

  @Override
  public synchronized void close() {
    try {
      spool.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
