package dev.earmark.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.io.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
  @TempDir Path folder;

  @Test
  void anEarlierFileStaysWholeUntilTheCommit() throws IOException {
    Path model = Files.writeString(folder.resolve("model.json"), "old");
    try (AtomicFile file = AtomicFile.create(model)) {
      file.stream().write(new byte[100_000]);
      assertThat(model).hasContent("old");
      file.commit();
    }
    assertThat(model).hasSize(100_000);
    assertThat(folder.toFile().list()).containsExactly("model.json");
  }

  @Test
  void aFailedWriteLosesNothingAndLeavesNothing() throws IOException {
    Path model = Files.writeString(folder.resolve("model.json"), "old");
    AtomicFile.Contents<java.io.Writer> failing =
        out -> {
          out.write("x".repeat(100_000));
          throw new IOException("No space left on device");
        };
    assertThatThrownBy(() -> AtomicFile.writeText(model, failing))
        .hasMessageContainingAll("model.json", "No space left");
    assertThat(model).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("model.json");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void anInputIsProtectedUnderAnyName() throws IOException {
    Path input = Files.writeString(folder.resolve("a.npy"), "input");
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder);
    OutputNames names = new OutputNames(List.of(Source.of(input)));
    assertThatThrownBy(() -> names.next(link, "a", "npy")).hasMessageContaining("also an input");
    Path earlier = Files.writeString(folder.resolve("b.npy"), "earlier output");
    assertThat(names.next(folder, "b", "npy")).isEqualTo(earlier);
  }

  @Test
  void namesakesGetTheirOwnFiles() {
    OutputNames names = new OutputNames(List.of());
    assertThat(List.of("a", "a-2", "a", "A", "a-3"))
        .map(name -> names.next(folder, name, "npy").getFileName().toString())
        .containsExactly("a.npy", "a-2.npy", "a-3.npy", "A-4.npy", "a-3-2.npy");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../x", "/etc/x", "-v", "<b>", "..", "", "a\\b", "a\nb", "\"q\"", "nul"})
  void anyLabelMakesAPlainNameInTheFolder(String label) {
    Path path = new OutputNames(List.of()).next(folder, label, "wav");
    assertThat(path.normalize().getParent()).isEqualTo(folder);
    assertThat(path.getFileName().toString()).matches("[a-z_][a-z_.]*\\.wav");
  }
}
