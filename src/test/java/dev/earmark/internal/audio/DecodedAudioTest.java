package dev.earmark.internal.audio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.audio.Recording;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class DecodedAudioTest {
  private Path file;
  private byte[] flac;
  private Recording recording;

  @BeforeEach
  void copy(@TempDir Path folder) throws IOException {
    flac = Files.readAllBytes(Path.of("src/test/resources/audio/yes.flac"));
    file = Files.write(folder.resolve("yes.flac"), flac);
    recording = Recording.of(file);
  }

  /** Damages the file, and moves its time by so much. */
  private void damage(long millis) {
    try {
      long modified = file.toFile().lastModified();
      byte[] damaged = flac.clone();
      damaged[damaged.length / 2] ^= 1;
      assertThat(Files.write(file, damaged).toFile().setLastModified(modified + millis)).isTrue();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aJobDecodesAFileOnceAndTheNextJobAgain() {
    float[] expected = recording.samples(8000);
    float[] second =
        DecodedAudio.keptDuring(
            () -> {
              assertThat(recording.samples(8000)).isEqualTo(expected);
              damage(0);
              return recording.samples(8000);
            });
    assertThat(second).isEqualTo(expected);
    assertThatThrownBy(() -> DecodedAudio.keptDuring(() -> recording.samples(8000)))
        .isInstanceOf(InputException.class);
  }

  @Test
  void aFileThatChangesIsReadAgain() {
    assertThatThrownBy(
            () ->
                DecodedAudio.keptDuring(
                    () -> {
                      recording.samples(8000);
                      damage(5000);
                      return recording.samples(8000);
                    }))
        .hasMessageContaining("damaged");
  }

  @Test
  void everyReadingOfACutFileWarns() throws IOException {
    // The last byte of the length that the header claims.
    flac[25]++;
    Files.write(file, flac);
    List<String> warnings = new ArrayList<>();
    Listener listener = Listener.onWarning(warnings::add);
    DecodedAudio.keptDuring(
        () -> List.of(recording.describe(listener), recording.describe(listener)));
    assertThat(warnings).hasSize(2).allMatch(warning -> warning.contains("cut short"));
  }

  @Test
  void aReaderMayOutlastTheJob() throws IOException {
    try (Pcm plain = recording.open(Listener.SILENT);
        Pcm kept =
            DecodedAudio.keptDuring(
                () -> {
                  recording.samples(8000);
                  return recording.open(Listener.SILENT);
                })) {
      assertThat(kept.data().readAllBytes()).isEqualTo(plain.data().readAllBytes());
    }
    assertThat(DecodedAudio.isKeeping()).isFalse();
  }
}
