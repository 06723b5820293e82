package dev.earmark.cli;

import static dev.earmark.audio.Sounds.scaled;
import static dev.earmark.audio.Sounds.wav;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Awkward recordings, through the commands and with default settings. */
class HardAudioTest {
  private static final int RATE_HZ = 16_000;
  private static final Path HELLO = Path.of("audio/hello-world.wav");
  private static final float[] SPEECH = Recording.of(HELLO).samples(RATE_HZ);

  @TempDir Path folder;

  private Path save(String name, int rateHz, float[]... channels) throws IOException {
    return Files.write(folder.resolve(name), wav(rateHz, channels));
  }

  private static double number(Map<String, String> row, String column) {
    return Double.parseDouble(row.get(column));
  }

  /** The seconds of speech between two times. Also checks that the segments tile the recording. */
  private static double speech(Path file, double duration, double from, double to) {
    double reached = 0;
    double speech = 0;
    for (Map<String, String> row : Run.of("tag", file, "--format=csv").ok().rows()) {
      assertThat(number(row, "start")).isEqualTo(reached).isLessThan(number(row, "end"));
      double shared = Math.min(to, number(row, "end")) - Math.max(from, reached);
      speech += row.get("label").equals("speech") ? Math.max(0, shared) : 0;
      reached = number(row, "end");
    }
    assertThat(reached).isCloseTo(duration, within(1e-9));
    return speech;
  }

  @Test
  void silentPartsHaveNoSpeech() throws IOException {
    float[] zeros = new float[2 * RATE_HZ];
    assertThat(speech(save("zeros.wav", RATE_HZ, zeros), 2, 0, 2)).isZero();
    assertThat(speech(save("constant.wav", RATE_HZ, scaled(zeros, 0, 0.4)), 2, 0, 2)).isZero();

    float[] gapped = Arrays.copyOf(SPEECH, 5 * RATE_HZ);
    System.arraycopy(SPEECH, 0, gapped, 3 * RATE_HZ, SPEECH.length);
    Path file = save("gapped.wav", RATE_HZ, gapped);
    assertThat(speech(file, 5, (double) SPEECH.length / RATE_HZ, 3)).isZero();
    assertThat(speech(file, 5, 3, 5)).isGreaterThan(0.7);
  }

  @Test
  void speechIsFoundInEveryKindOfStereoAndAtAnyLevel() throws IOException {
    double duration = (double) SPEECH.length / RATE_HZ;
    double expected = speech(HELLO, duration, 0, duration);
    assertThat(expected).isGreaterThan(0.7);
    for (double[] gains : new double[][] {{1, 1}, {0, 1}, {1, -1}, {0.01, 0.01}}) {
      Path file =
          save("stereo.wav", RATE_HZ, scaled(SPEECH, gains[0], 0), scaled(SPEECH, gains[1], 0));
      assertThat(speech(file, duration, 0, duration)).isCloseTo(expected, within(0.021));
    }
    Path right = save("right.wav", RATE_HZ, new float[SPEECH.length], SPEECH);
    assertThat(Run.of("tag", right, "--channel=1", "--format=csv").ok().column("label"))
        .containsExactly("non-speech");
  }

  @Test
  void speechUpToTheLastSampleEndsThere() throws IOException {
    float[] cut = Arrays.copyOf(Recording.of(HELLO).samples(22_050), 26_001);
    double duration = cut.length / 22_050.0;
    assertThat(speech(save("cut.wav", 22_050, cut), duration, duration - 0.1, duration))
        .isCloseTo(0.1, within(1e-9));
  }

  @Test
  void scoresIgnoreLevelAndOrderAndNameWhatIsTooShort() throws IOException {
    Path model = folder.resolve("model.json");
    Path wide = save("wide.wav", 48_000, Recording.of(HELLO).samples(48_000));
    Run.of("fit", "audio/takes/take-1.wav", wide, "-o", model, "--iterations=2").ok();
    Path quiet = save("quiet.wav", RATE_HZ, scaled(SPEECH, 0.03, 0));
    Path brief = save("brief.wav", RATE_HZ, Arrays.copyOf(SPEECH, 300));
    Run run = Run.of("score", "-m", model, HELLO, brief, quiet, HELLO, "--format=csv");
    assertThat(run.exitCode()).isOne();
    assertThat(run.err()).hasLineCount(1).contains(brief + ": ", "less than one window");
    List<Map<String, String>> rows = run.rows();
    assertThat(rows).hasSize(3);
    assertThat(rows.get(2)).isEqualTo(rows.get(0));
    assertThat(number(rows.get(1), "per_frame"))
        .isCloseTo(number(rows.get(0), "per_frame"), within(1e-3));

    Path narrow = save("narrow.wav", 8000, Recording.of(HELLO).samples(8000));
    assertThat(Run.of("score", "-m", model, narrow).ok().err()).contains("recorded at 8000 Hz");
  }
}
