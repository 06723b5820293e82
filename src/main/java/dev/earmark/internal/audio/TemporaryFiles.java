package dev.earmark.internal.audio;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Files that go when a decoding is over. */
final class TemporaryFiles implements Closeable {
  private final List<Path> paths = new ArrayList<>();

  Path create() throws IOException {
    Path path = Files.createTempFile("earmark-", ".ffmpeg");
    paths.add(path);
    return path;
  }

  @Override
  public void close() {
    paths.forEach(path -> path.toFile().delete());
  }
}
