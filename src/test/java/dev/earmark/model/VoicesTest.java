package dev.earmark.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.label.Segment;
import dev.earmark.task.Earmark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The built-in tagger on unusual voices and on sounds like them. Needs espeak-ng and sox. */
@Tag("data")
class VoicesTest {
  private static final String TEXT =
      "Seven children walked along the river and talked about their holidays";

  private final Path data = Path.of(System.getProperty("earmark.data", "data"));

  @TempDir Path folder;

  private void run(String... command) throws IOException, InterruptedException {
    assertThat(new ProcessBuilder(command).directory(folder.toFile()).start().waitFor()).isZero();
  }

  private static double speechShare(Path... files) {
    List<Segment> all =
        Stream.of(files)
            .flatMap(file -> Earmark.speechTagger().tag(Recording.of(file)).stream())
            .toList();
    return all.stream()
            .filter(segment -> segment.label().equals("speech"))
            .mapToDouble(Segment::duration)
            .sum()
        / all.stream().mapToDouble(Segment::duration).sum();
  }

  @ParameterizedTest
  @CsvSource({"en+whisper,0", "en+f4,1900"})
  void whispersAndHighVoicesAreSpeech(String voice, String cents)
      throws IOException, InterruptedException {
    run("espeak-ng", "-v", voice, "-w", "plain.wav", TEXT);
    run("sox", "-V1", "plain.wav", "voice.wav", "pitch", cents);
    assertThat(speechShare(folder.resolve("voice.wav"))).isGreaterThan(0.75);
  }

  @Test
  void strongRumbleHidesNoSpeech() throws IOException, InterruptedException {
    Path take = Path.of("audio/takes/take-1.wav").toAbsolutePath();
    run("sox", "-R", take.toString(), "rumble.wav", "synth", "brownnoise", "lowpass", "120");
    run("sox", "-R", "-m", "-v", "0.3", take.toString(), "-v", "0.7", "rumble.wav", "both.wav");
    assertThat(speechShare(folder.resolve("both.wav"))).isCloseTo(speechShare(take), within(0.04));
  }

  @Test
  void heldOutNoiseSneezesAndMusicAreNotSpeech() throws IOException {
    try (Stream<Path> files = Files.walk(data.resolve("noise"))) {
      Path[] noise =
          files.filter(file -> file.getFileName().toString().startsWith("5-")).toArray(Path[]::new);
      assertThat(speechShare(noise)).isLessThan(0.025);
    }
    for (String piece : List.of("Home", "Lost_Islands", "Remember")) {
      assertThat(speechShare(data.resolve("music").resolve(piece + ".ogg"))).isLessThan(0.005);
    }
  }
}
