package dev.earmark.internal.io;

import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Puts the faults of the file system into words. */
public final class Failures {
  private Failures() {}

  /** Refuses a path that leads nowhere. */
  public static void requireExists(Source source) {
    if (source.kind() == Source.Kind.MISSING) {
      throw source.failure(new NoSuchFileException(source.name()));
    }
  }

  public static InputException reading(String name, IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return InputException.causedBy(cause, "%s: no such file or folder; check the path", name);
    }
    if (cause instanceof EOFException) {
      return InputException.causedBy(
          cause, "%s: the file ends too early; copy or export it again", name);
    }
    return InputException.causedBy(
        cause, "%s: cannot be read (%s); check the file and its permissions", name, reason(cause));
  }

  public static InputException writing(String name, IOException cause) {
    return InputException.causedBy(
        cause,
        "%s: cannot be written (%s); choose a writable place with enough free space",
        name,
        reason(cause));
  }

  private static String reason(IOException cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof FileAlreadyExistsException taken) {
      return taken.getFile() + " is a file, not a folder";
    }
    if (cause instanceof FileSystemException fault && fault.getReason() != null) {
      return fault.getReason();
    }
    return String.valueOf(cause.getMessage());
  }
}
