package dev.earmark.internal.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/**
 * Temporary room on disk. On POSIX systems it has no name once open, so even a kill leaves none.
 */
public final class ScratchFile {
  private ScratchFile() {}

  /** Opens an empty file to write and read, which is gone when closed. */
  public static FileChannel open() throws IOException {
    return FileChannel.open(
        Files.createTempFile("earmark-", ".tmp"),
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }
}
