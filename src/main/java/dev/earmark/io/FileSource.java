package dev.earmark.io;

import dev.earmark.math.InputException;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A local file or folder. The path is absolute, and a {@code File} so that it serializes. */
record FileSource(String name, File path) implements Source {
  static FileSource of(String name, Path path) {
    Path absolute = path.toAbsolutePath();
    Path plain = absolute.normalize();
    // After a symbolic link, ".." leads elsewhere than it seems to.
    boolean same = plain.equals(absolute) || isSameOrMissing(absolute, plain);
    return new FileSource(name, (same ? plain : absolute).toFile());
  }

  private static boolean isSameOrMissing(Path absolute, Path plain) {
    try {
      return Files.isSameFile(absolute, plain);
    } catch (IOException e) {
      return !Files.exists(absolute);
    }
  }

  static Source parse(String argument) {
    InputException.require(!argument.isEmpty(), "a path is empty; name a file or folder");
    FileSource source = of(argument, path(argument));
    boolean pipe = source.kind() == Kind.MISSING && source.path.exists();
    return pipe ? new PipeSource(argument) : source;
  }

  private static Path path(String text) {
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw InputException.causedBy(
          e, "%s: not a usable path (%s); rename it, or use a UTF-8 locale", text, e.getReason());
    }
  }

  @Override
  public Source named(String other) {
    return new FileSource(other, path);
  }

  @Override
  public InputStream open() {
    try {
      return new FileInputStream(path);
    } catch (FileNotFoundException e) {
      InputException.require(!path.isDirectory(), "%s: this is a folder; name a file in it", name);
      throw failure(path.exists() ? e : new NoSuchFileException(name));
    }
  }

  @Override
  public long size() {
    long size = path.length();
    if (size == 0 && !path.exists()) {
      throw failure(new NoSuchFileException(name));
    }
    return size;
  }

  @Override
  public Path file() {
    return path(path.getPath());
  }

  @Override
  public Kind kind() {
    if (path.isFile()) {
      return Kind.FILE;
    }
    return path.isDirectory() ? Kind.FOLDER : Kind.MISSING;
  }

  @Override
  public String location() {
    return path.getPath();
  }

  @Override
  public String fileName() {
    return path.getName();
  }

  @Override
  public List<Source> list() {
    String[] names = path.list();
    if (names == null) {
      throw InputException.of("%s: the folder cannot be listed; check its permissions", name);
    }
    List<Source> children = new ArrayList<>(names.length);
    for (String child : names) {
      children.add(new FileSource(nameOf(child), new File(path, child)));
    }
    return children;
  }

  @Override
  public @Nullable Source parent() {
    File folder = path.getParentFile();
    if (folder == null) {
      return null;
    }
    String given = new File(name).getParent();
    return new FileSource(given == null ? "" : given, folder);
  }

  @Override
  public Source resolve(String other) {
    Path relative = path(other);
    return of(relative.isAbsolute() ? other : nameOf(other), file().resolve(relative));
  }

  private String nameOf(String child) {
    boolean joined = name.isEmpty() || name.endsWith("/") || name.endsWith(File.separator);
    return joined ? name + child : name + File.separator + child;
  }
}
