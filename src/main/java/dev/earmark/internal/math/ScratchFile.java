package dev.earmark.internal.math;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Temporary room on disk. On POSIX systems it has no name once open, so even a kill leaves none.
 */
public final class ScratchFile {
  private ScratchFile() {}

  /** Opens an empty file to write and read, which is gone when closed. */
  public static FileChannel open() throws IOException {
    return open(Path.of(System.getProperty("java.io.tmpdir")));
  }

  /** The same, on the disk of a folder. */
  public static FileChannel open(Path folder) throws IOException {
    // Files.createTempFile would take tens of milliseconds to seed a secure generator.
    return FileChannel.open(
        folder.resolve(
            ".earmark-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp"),
        Set.of(
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE),
        ownerOnly(folder));
  }

  private static FileAttribute<?>[] ownerOnly(Path folder) {
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
        }
        : new FileAttribute<?>[0];
  }
}
