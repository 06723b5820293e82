package dev.earmark.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.earmark.io.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A folder in which a test lays out files. */
record Tree(Path root) {
  Tree touch(String... names) {
    for (String name : names) {
      write(name, "");
    }
    return this;
  }

  Path write(String name, String text) {
    return write(name, text.getBytes(UTF_8));
  }

  Path write(String name, byte[] bytes) {
    try {
      Files.createDirectories(root.resolve(name).getParent());
      return Files.write(root.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The corpus of these files and folders, each called by its path from the root. */
  Corpus corpus(String... names) {
    return Corpus.fromInputs(Arrays.stream(names).map(this::source).toList());
  }

  Source source(String name) {
    return Source.of(root.resolve(name)).named(name);
  }
}
