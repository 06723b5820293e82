package dev.earmark.internal.io;

import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one gate for the files of a run. Each is claimed before the work starts, and is refused if it
 * would replace an input, another output, or anything but an earlier output of its own kind. They
 * all appear at {@link #commit}, or none does.
 */
public final class Outputs implements AutoCloseable {
  private final Supplier<? extends Collection<Source>> inputs;
  private final Transaction transaction = new Transaction();
  private final Set<String> files = new HashSet<>();

  /** The real place of each folder that outputs go to, and the keys of those and all above them. */
  private final Map<Path, Path> realFolders = new HashMap<>();

  private final Set<String> folders = new HashSet<>();
  private @Nullable Set<Object> inputFiles;

  /** The inputs are asked for only if some output is already there. */
  public Outputs(Supplier<? extends Collection<Source>> inputs) {
    this.inputs = inputs;
  }

  /** Reserves a path for an output, and returns it. */
  public synchronized Path claim(Path path, OutputKind kind) {
    boolean exists = path.toFile().exists();
    if (exists && AtomicFile.isDevice(path)) {
      return path;
    }
    InputException.require(
        !exists || !Files.isDirectory(path), "%s: this is a folder; name a file", path);
    Path folder = claimFolder(Objects.requireNonNull(path.toAbsolutePath().getParent()), path);
    String key = key(exists ? real(path) : folder.resolve(path.getFileName()));
    InputException.require(
        !folders.contains(key) && files.add(key),
        "%s: two outputs of this run would go there; give each a name of its own",
        path);
    if (exists) {
      InputException.require(
          !isInput(path),
          "%s: this is also an input or holds an input's labels, and would be overwritten; choose another output",
          path);
      InputException.require(
          path.toFile().length() == 0 || kind.isOwn().test(path),
          "%s: it is there already, and is not %s that Earmark wrote; choose another output, or remove it",
          path,
          kind.name());
      InputException.require(
          Files.isWritable(path), "%s: it is read-only; choose another output", path);
    }
    return path;
  }

  /** Checks a folder whose files are known only later. */
  public synchronized void claimFolder(Path folder) {
    claimFolder(folder.toAbsolutePath(), folder);
  }

  /** Returns the folder's real path. A fault names the output that needs it. */
  private Path claimFolder(Path folder, Path output) {
    Path known = realFolders.get(folder);
    if (known != null) {
      return known;
    }
    Path existing = Files.exists(folder) ? folder : Spool.existingAncestor(folder);
    InputException.require(
        Files.isDirectory(existing),
        "%s: cannot be written (%s is a file, not a folder); choose another output",
        output,
        existing);
    InputException.require(
        Files.isWritable(existing),
        "%s: cannot be written (permission denied); choose a writable place",
        output);
    Path real = real(existing).resolve(existing.relativize(folder)).normalize();
    for (Path above = real; above != null && folders.add(key(above)); above = above.getParent()) {
      InputException.require(
          !files.contains(key(above)),
          "%s: another output of this run has the name of its folder; rename one",
          output);
    }
    realFolders.put(folder, real);
    return real;
  }

  /** Starts a file that has been claimed. */
  public AtomicFile open(Path claimed) {
    return new AtomicFile(claimed, transaction, false);
  }

  /** Removes, at the commit, a file that an earlier run wrote and that this one makes stale. */
  public synchronized void supersede(Path file, OutputKind kind) {
    if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        && !isInput(file)
        && kind.isOwn().test(file)) {
      transaction.remove(file);
    }
  }

  /** Puts all the files in place. */
  public void commit() {
    transaction.commit();
  }

  /** Drops whatever has not been committed. */
  @Override
  public void close() {
    transaction.close();
  }

  private boolean isInput(Path file) {
    if (inputFiles == null) {
      inputFiles = new HashSet<>();
      for (Source input : inputs.get()) {
        // Standard input may be redirected from the very file.
        Path local =
            input.name().equals("-") ? Path.of("/dev/stdin") : input.isLive() ? null : input.file();
        if (local != null) {
          inputFiles.add(identity(local));
        }
      }
    }
    return inputFiles.contains(identity(file));
  }

  /** Some file systems ignore letter case, and how an accent is encoded. */
  private static String key(Path path) {
    return Normalizer.normalize(path.toString(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  private static Path real(Path existing) {
    try {
      return existing.toRealPath();
    } catch (IOException e) {
      throw Failures.writing(existing.toString(), e);
    }
  }

  /** The same for every name of a file, hard links included. */
  private static Object identity(Path file) {
    try {
      Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
      return key != null ? key : file.toRealPath();
    } catch (IOException missing) {
      return file;
    }
  }
}
