package dev.earmark.internal.matrix;

import static dev.earmark.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Sounds;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.Mutations;
import dev.earmark.io.Source;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.matrix.MatrixFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Matrices as Kaldi, HTK, pandas and NumPy write them. */
class ToolMatricesTest {
  /**
   * Written by Kaldi's copy-feats. Each expanded archive is what it makes of the compressed one.
   */
  private static final Path KALDI = Path.of("src/test/resources/kaldi");

  @ParameterizedTest
  @CsvSource({
    "text.ark, float.ark",
    "feats.scp, float.ark",
    "compressed-2.ark, expanded-2.ark",
    "compressed-3.ark, expanded-3.ark",
    "compressed-5.ark, expanded-5.ark"
  })
  void kaldisArchivesGiveKaldisValues(String name, String plain) {
    List<Entry> entries = Corpus.of(KALDI.resolve(name)).entries();
    assertThat(entries).map(Entry::id).containsExactly("anna-1", "bob-1");
    Frames expected = Matrices.read(KaldiArchive.members(Source.of(KALDI.resolve(plain))).get(1));
    Frames frames = Matrices.read(entries.get(1).source());
    assertThat(frames.count()).isEqualTo(10);
    assertThat(frames.get(1, 2)).isCloseTo(10 * Math.sin(13) + 2, within(0.1));
    for (int t = 0; t < frames.count(); t++) {
      assertThat(frames.row(t)).containsExactly(expected.row(t), within(1e-5));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"text.ark", "compressed-2.ark"})
  void aDamagedArchiveGivesAResultOrAMessage(String name) throws IOException {
    Mutations.check(
        name,
        Files.readAllBytes(KALDI.resolve(name)),
        source -> KaldiArchive.members(source).forEach(Matrices::read));
  }

  @ParameterizedTest
  @EnumSource(MatrixFormat.class)
  void whatIsWrittenIsReadAndKnownAsOurs(MatrixFormat format, @TempDir Path folder)
      throws IOException {
    Frames frames = Frames.ofColumns(new float[][] {{1, 0.5f}, {-2, 3}}, 2);
    Path file = folder.resolve("a." + format.extension());
    Matrices.write(frames, file);
    assertThat(Matrices.read(Source.of(file)).toRows()).isDeepEqualTo(frames.toRows());
    assertThat(MatrixFormat.values())
        .filteredOn(other -> other.isOutput(file))
        .containsExactly(format);
    Mutations.check("a." + format.extension(), Files.readAllBytes(file), Matrices::read);
    assertThat(format.isOutput(Files.writeString(file, "path,label\na.wav,x\n"))).isFalse();
  }

  @Test
  void compressedHtkIsExpandedAndGivesItsHop() {
    ByteBuffer file =
        ByteBuffer.allocate(26)
            .putInt(6)
            .putInt(50_000)
            .putShort((short) 2)
            .putShort((short) 0x1406);
    file.putFloat(4).putFloat(10).putShort((short) -30).putShort((short) 2);
    Source source = Source.of("a.mfc", file.array());
    assertThat(Matrices.read(source).toRows()).isDeepEqualTo(new double[][] {{-5}, {3}});
    assertThat(MatrixFiles.frameSeconds(source)).isEqualTo(0.005);
  }

  @Test
  void unsignedLongsAreRead() {
    byte[] values = ByteBuffer.allocate(16).putLong(7).putLong(Long.MIN_VALUE).array();
    assertThat(MatrixFilesTest.npy(">u8", "False", "2,", values).toRows())
        .isDeepEqualTo(new double[][] {{7}, {0x1p63}});
  }

  @Test
  void namedColumnsComeInTheModelsOrderOrAreRefused() {
    Source file = csv("time,Energy,f0/s,dB,Hz/0:00,1.5,100/0:01,2.5,110");
    assertThat(MatrixFiles.columns(file)).containsExactly("time", "Energy", "f0");
    assertThat(MatrixFiles.open(file, List.of("f0", "energy"), Listener.SILENT).readAll().row(1))
        .containsExactly(110, 2.5);
    assertThatThrownBy(
            () -> MatrixFiles.open(file, List.of("f0", "f1", "f2"), Listener.SILENT).readAll())
        .hasMessageContainingAll("time, Energy, f0", "f0, f1, f2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0/1.5/2.5 | [[1.5], [2.5]] | header that pandas",
        "0,1/1.5,2/2.5,3 | [[1.5, 2.0], [2.5, 3.0]] |",
        "0/3/4 | [[0.0], [3.0], [4.0]] | read as a frame",
        "0/0.5/1 | [[0.0], [0.5], [1.0]] |",
        "12,40/11,7 | [[12.0, 40.0], [11.0, 7.0]] |",
        "a,b/0,1/0.5,1.5 | [[0.0, 1.0], [0.5, 1.5]] |",
        "Pitch of take one/\"\"/1.5/2.5 | [[1.5], [2.5]] |",
        "f0/1,5/2 | [[1.5], [2.0]] |",
        "1,5/2,05 | [[1.5], [2.05]] |",
        "a,b/1,5/2,5 | [[1.0, 5.0], [2.0, 5.0]] |",
        "1,5/2,5 | [[1.0, 5.0], [2.0, 5.0]] | decimal comma",
        "Unnamed: 0,a/0,1.5 | [[1.5]] |",
        "\"a\" \"b\"/\"1\" 1.5 2 | [[1.5, 2.0]] |"
      })
  void aHeaderOrACommaInDoubtIsSettledOrNamed(String rows, String frames, String doubt) {
    List<String> warnings = new ArrayList<>();
    assertThat(
            Arrays.deepToString(
                MatrixFiles.open(csv(rows), List.of(), Sounds.into(warnings)).readAll().toRows()))
        .isEqualTo(frames);
    assertThat(warnings)
        .hasSize(doubt == null ? 0 : 1)
        .allMatch(warning -> warning.contains(doubt));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"0,1,2/3,4,5 | header that pandas", "\"\"/1.5/2.5 | row 1, column 1 is empty"})
  void noFrameIsGuessedAtOrDropped(String rows, String cause) {
    assertRefused(() -> Matrices.read(csv(rows)), "m.csv", cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"1,5/2,5 | 12,40/11,7 | decimal comma", "0/3/4 | 2/3/4 | header that pandas"})
  void aFitRefusesADoubtThatNoFileSettles(String doubtful, String plain, String cause) {
    assertRefused(
        () -> MatrixFiles.checkForFitting(List.of(csv(doubtful), csv(doubtful)), Listener.SILENT),
        "m.csv",
        cause);
    assertThat(MatrixFiles.checkForFitting(List.of(csv(doubtful), csv(plain)), Listener.SILENT))
        .isEmpty();
  }

  private static Source csv(String rows) {
    return Source.of("m.csv", rows.replace('/', '\n').getBytes(UTF_8));
  }
}
