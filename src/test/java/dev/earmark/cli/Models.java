package dev.earmark.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Models of the sample recordings, fitted once for all the tests that apply one. */
public final class Models {
  /** A lone HMM. */
  public static final Path TAKES = fit("audio/takes");

  /** An HMM for each word. */
  public static final Path WORDS = fit("audio/words", "--by-label");

  private Models() {}

  private static Path fit(String... inputs) {
    try {
      Path file = Files.createTempFile("earmark-", ".json");
      file.toFile().deleteOnExit();
      Run.of((Object[]) (("fit\n-o\n" + file + "\n") + String.join("\n", inputs)).split("\n")).ok();
      return file;
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }
}
