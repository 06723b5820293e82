package dev.earmark.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.io.Source;
import dev.earmark.math.Frames;
import dev.earmark.matrix.MatrixFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class FrontEndTest {
  private static final Path REFERENCE = Path.of("src/test/resources/reference/mfcc");

  @Test
  void matchesKaldi() {
    var plain = Normalisation.defaults().withLevel(Normalisation.Level.NONE);
    var options = FrontEndOptions.defaults().withRateHz(16_000).withNormalisation(plain);
    Frames ours = new FrontEnd(options).read(Recording.of(REFERENCE.resolve("speech.wav")));
    Frames kaldi = MatrixFiles.read(Source.of(REFERENCE.resolve("kaldi.csv")));
    assertThat(ours.count()).isEqualTo(kaldi.count());
    for (int t = 0; t < kaldi.count(); t++) {
      assertThat(ours.row(t)).containsExactly(kaldi.row(t), within(0.01));
    }
  }
}
