package dev.earmark.io;

import dev.earmark.internal.io.Failures;
import dev.earmark.math.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder, wherever it lives, that can be read any number of times. Methods report faults
 * as an {@link InputException} that names it.
 */
public interface Source extends Serializable {
  /** What is found at a location. */
  enum Kind {
    FILE,
    FOLDER,
    MISSING
  }

  /** A local file or folder. */
  static Source of(Path path) {
    return FileSource.of(path.toString(), path);
  }

  /** Bytes in memory, which must not change afterwards. */
  static Source of(String name, byte[] bytes) {
    return new MemorySource(name, bytes);
  }

  /** What a user typed: a local path, a named pipe, or {@code -} for standard input. */
  static Source parse(String argument) {
    return argument.equals("-") ? new PipeSource("-") : FileSource.parse(argument);
  }

  /** The name as the user gave it, for messages and results. */
  String name();

  /** The same source under another name. */
  Source named(String name);

  /** Opens the bytes from their start, unbuffered. A pipe is first copied to a temporary file. */
  InputStream open();

  /** Whether this is a pipe that {@link #openLive} can read while it is being written. */
  default boolean isLive() {
    return false;
  }

  /** Opens the bytes for the last time, so that a pipe need not be copied. */
  default InputStream openLive() {
    return open();
  }

  /** The length in bytes. */
  long size();

  /** A local file with these bytes, if there is one. */
  default @Nullable Path file() {
    return null;
  }

  /** Whether this is a file, a folder or nothing. */
  default Kind kind() {
    return Kind.FILE;
  }

  /** An absolute path or URI. Two sources with the same location are the same file. */
  default String location() {
    return name();
  }

  /** What a folder holds, in any order, each named by this name plus its own. */
  default List<Source> list() {
    return List.of();
  }

  /** The folder that holds this, if any. */
  default @Nullable Source parent() {
    return null;
  }

  /** The source at a path that is absolute or relative to this folder. */
  default Source resolve(String path) {
    return parse(path);
  }

  /** The last part of the location. */
  default String fileName() {
    String location = location();
    return location.substring(Math.max(location.lastIndexOf('/'), location.lastIndexOf('\\')) + 1);
  }

  /** The file name without its extension. */
  default String baseName() {
    String fileName = fileName();
    int dot = fileName.lastIndexOf('.');
    return dot > 0 ? fileName.substring(0, dot) : fileName;
  }

  /** The extension in lower case and without its dot, or nothing. */
  default String extension() {
    String fileName = fileName();
    int dot = fileName.lastIndexOf('.');
    return dot > 0 ? fileName.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
  }

  /** The fault to throw when reading this has failed. */
  default InputException failure(IOException cause) {
    return Failures.reading(name(), cause);
  }
}
