package dev.earmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Sounds;
import dev.earmark.internal.matrix.Matrices;
import dev.earmark.io.Source;
import dev.earmark.math.Frames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeaturesCommandTest {
  private static final Path HELLO = Path.of("audio/hello-world.wav");

  @TempDir Path folder;

  private Frames read(String name) {
    return Matrices.read(Source.of(folder.resolve(name)));
  }

  @Test
  void theKaldiPresetMatchesKaldi() {
    Path reference = Path.of("src/test/resources/reference/mfcc");
    Run.of(
            "features",
            reference.resolve("speech.wav"),
            "--config",
            "config/kaldi.toml",
            "-o",
            folder)
        .ok();
    Frames kaldi = Matrices.read(Source.of(reference.resolve("kaldi.csv")));
    Frames ours = read("speech.npy");
    assertThat(ours.count()).isEqualTo(kaldi.count());
    for (int t = 0; t < kaldi.count(); t++) {
      assertThat(ours.row(t)).containsExactly(kaldi.row(t), within(0.01));
    }
  }

  @Test
  void standardInputGivesWhatTheFileDoes() throws IOException {
    Run.withInput(Files.readAllBytes(HELLO), "features", "-", HELLO, "-o", folder).ok();
    assertThat(folder.resolve("stdin.npy"))
        .hasSameBinaryContentAs(folder.resolve("hello-world.npy"));
  }

  @Test
  void optionsShapeTheFrames() throws IOException {
    Run.of("features", HELLO, "-o", folder, "--features=fbank", "--bands=40", "--format=csv").ok();
    assertThat(read("hello-world.csv").dimensions()).isEqualTo(40);
    Run.of("features", HELLO, "-o", folder, "--hop=5", "--deltas=1", "--format=htk").ok();
    ByteBuffer htk = ByteBuffer.wrap(Files.readAllBytes(folder.resolve("hello-world.htk")));
    assertThat(htk.getInt(4)).isEqualTo(50_000);
    assertThat(htk.getShort(8)).isEqualTo((short) (26 * 4));
    assertThat(Run.of("features", HELLO, "-o", folder, "--cepstra=30").refusal())
        .contains("30 cepstra cannot come from 23 bands");
  }

  @Test
  void aModelsFramesScoreAsItsRecordingDoes() {
    Path model = folder.resolve("model.json");
    Run.of("fit", HELLO, "-o", model, "--rate=8000", "--subtract-mean", "--states=2").ok();
    Run.of("features", HELLO, "-m", model, "-o", folder).ok();
    Path matrix = folder.resolve("hello-world.npy");
    List<String> scores =
        Run.of("score", "-m", model, HELLO, matrix, "--format=csv").ok().column("log_likelihood");
    assertThat(Double.parseDouble(scores.get(1)))
        .isCloseTo(Double.parseDouble(scores.get(0)), within(1e-6));
  }

  @Test
  void badInputsAreNamedAndTheRestGoOn() throws IOException {
    Path brief = Files.write(folder.resolve("brief.wav"), Sounds.wav(16_000, new float[100]));
    Path empty = Files.write(folder.resolve("empty.wav"), Sounds.wav(16_000, new float[0]));
    Run run =
        Run.of(
            "features",
            brief,
            "audio/words/yes/m1.wav",
            empty,
            "audio/words/no/m1.wav",
            "-o",
            folder);
    assertThat(run.exitCode()).isOne();
    assertThat(run.err()).hasLineCount(2).contains(brief + ": 6.3 ms", empty + ": there are no");
    assertThat(read("yes/m1.npy").count()).isNotEqualTo(read("no/m1.npy").count());
    assertThat(folder.resolve("brief.npy")).doesNotExist();
  }
}
