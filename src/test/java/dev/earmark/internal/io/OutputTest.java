package dev.earmark.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.io.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
  private static final OutputKind EARLIER = OutputKind.starting("a test's file", "earlier");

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
    Outputs outputs = new Outputs(() -> List.of(Source.of(input)));
    assertThatThrownBy(() -> outputs.claim(link.resolve("a.npy"), EARLIER))
        .hasMessageContaining("also an input");
    Path hard = Files.createLink(folder.resolve("hard.npy"), input);
    assertThatThrownBy(() -> new Outputs(() -> List.of(Source.of(input))).claim(hard, EARLIER))
        .hasMessageContaining("also an input");
    Path earlier = Files.writeString(folder.resolve("b.npy"), "earlier output");
    assertThat(outputs.claim(earlier, EARLIER)).isEqualTo(earlier);
  }

  @ParameterizedTest
  @ValueSource(strings = {"new/a", "new/A", "new/x/../a", "new/a/b", "new"})
  void twoOutputsNeverShareAPlace(String second) {
    Outputs outputs = new Outputs(List::of);
    outputs.claim(folder.resolve("new/a"), EARLIER);
    assertThatThrownBy(() -> outputs.claim(folder.resolve(second), EARLIER))
        .hasMessageContaining("of this run");
  }

  @Test
  void filesAppearTogetherOrNotAtAll() throws IOException {
    Path old = Files.writeString(folder.resolve("a"), "earlier");
    try (Outputs outputs = new Outputs(List::of)) {
      outputs.open(outputs.claim(old, EARLIER)).fillText(out -> out.write("new"));
      outputs
          .open(outputs.claim(folder.resolve("deep/b"), EARLIER))
          .fillText(out -> out.write("new"));
      assertThat(folder.toFile().list()).containsExactly("a");
      Files.writeString(folder.resolve("deep"), "in the way");
      assertThatThrownBy(outputs::commit).hasMessageContaining("deep");
    }
    assertThat(old).hasContent("earlier");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a", "deep");
  }

  @Test
  void filesWrittenInTurnsKeepTheirOwnBytes() throws IOException {
    byte[][] contents = new byte[3][9_000_000];
    try (Outputs outputs = new Outputs(List::of)) {
      List<AtomicFile> files =
          Stream.of("0", "1", "2")
              .map(name -> outputs.open(outputs.claim(folder.resolve(name), EARLIER)))
              .toList();
      Arrays.stream(contents).forEach(new Random(1)::nextBytes);
      for (int at = 0; at < 9_000_000; at += 50_000) {
        for (int file = 0; file < 2; file++) {
          files.get(file).stream().write(contents[file], at, 50_000);
        }
      }
      files.get(2).stream().write(contents[2]);
      Arrays.fill(contents[1], 0, 70_000, (byte) 7);
      files.get(1).rewriteStart(ByteBuffer.wrap(contents[1], 0, 70_000));
      files.forEach(AtomicFile::commit);
      outputs.commit();
    }
    for (int file = 0; file < 3; file++) {
      assertThat(Arrays.mismatch(Files.readAllBytes(folder.resolve("" + file)), contents[file]))
          .isEqualTo(-1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"../x", "/etc/x", "-v", "<b>", "..", "", "a\\b", "a\nb", "\"q\"", "nul"})
  void anyLabelMakesAPlainNameInTheFolder(String label) {
    Path path = folder.resolve(OutputNames.safe(label) + ".wav");
    assertThat(path.normalize().getParent()).isEqualTo(folder);
    assertThat(path.getFileName().toString()).matches("[a-z_][a-z_.]*\\.wav");
  }
}
