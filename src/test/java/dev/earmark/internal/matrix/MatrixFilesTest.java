package dev.earmark.internal.matrix;

import static dev.earmark.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.internal.io.Mutations;
import dev.earmark.io.Source;
import dev.earmark.math.Frames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixFilesTest {
  private static final double[][] SMALL = {{1.5, -2, 3}, {4, 0.005, 6}};

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5,-2,3\n4,5e-3,6",
        "\uFEFFa,b,c\r\n1.5, -2 ,3,\r\n\r\n4,.005,+6.\r\n,,\r\n",
        "Take 1\r\rc0;c1;c2\r1,5;-2;3\r4;0,005;6\r",
        "# made by numpy\n  1.5  -2 3\n  4    0.005 6\n",
        "1.5\t-2\t3\n4\t0.005\t6\n",
        "0,1,2\n1.5,-2.0,3.0\n4.0,0.005,6.0\n",
        ",0,1,2\n0,1.5,-2,3\n1,4,0.005,6\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1.5,-2,3\n\"2\",\"4\",0.005,6\n",
        "mfcc 1,mfcc 2,mfcc 3\n1.5,-2,3\n4,0.005,6\n"
      })
  void csvIsReadAsToolsSaveIt(String text) {
    assertThat(csv(text).toRows()).isDeepEqualTo(SMALL);
    assertThat(
            Matrices.read(Source.of("m.CSV", text.replace("\uFEFF", "").getBytes(UTF_16))).toRows())
        .isDeepEqualTo(SMALL);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,2/3,NaN | row 2, column 2 is \"NaN\"",
        "nan,nan/1,2 | row 1, column 1",
        "a,b/1,2//3 | row 4 has 1 values, but the first has 2",
        "1,2/3,4,5 | row 2 has 3 values",
        "1,,3/1,2,3 | row 1, column 2 is empty",
        "1,2,/1,2,3 | row 2 has 3 values",
        "about 1,2/3,4 | row 1, column 1",
        "#NUM!/1 | row 1, column 1",
        "０．５/1 | row 1, column 1",
        "1,\"1,200.5\" | separator within quotes",
        "1,1e200 | row 1, column 2",
        "a,b | no rows of numbers",
        "path,label/a.wav,1 | `list`"
      })
  void aFaultNamesTheFileTheRowAndTheCause(String rows, String cause) {
    assertRefused(() -> csv(rows.replace('/', '\n')), "m.csv", cause);
  }

  @Test
  void rowsAreCountedAcrossChunks() {
    assertThatThrownBy(() -> csv("1.25,2\r\n".repeat(150_000) + "x,2"))
        .hasMessageContaining("row 150001,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"m.csv", "m.npy"})
  void aLongMatrixReadsBackExactly(String name) {
    Random random = new Random(1);
    double[][] rows = new double[20_000][];
    Arrays.setAll(rows, t -> random.doubles(7).map(x -> Math.tan(3 * x)).toArray());
    Matrices.write(Frames.ofRows(rows), folder.resolve(name));
    assertThat(Arrays.deepEquals(Matrices.read(Source.of(folder.resolve(name))).toRows(), rows))
        .isTrue();
  }

  @Test
  void npyIsReadInEitherOrderAndAnyWidth() {
    int rows = 70_000;
    ByteBuffer byColumn = ByteBuffer.allocate(rows * 8);
    for (int i = 0; i < 2 * rows; i++) {
      byColumn.putFloat(i);
    }
    Frames frames = npy(">f4", "True", rows + ", 2", byColumn.array());
    assertThat(frames.isFloat()).isTrue();
    assertThat(frames.row(0)).containsExactly(0, rows);
    assertThat(frames.row(rows - 1)).containsExactly(rows - 1, 2 * rows - 1);
    byte[] shorts =
        ByteBuffer.allocate(4)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putShort((short) -3)
            .putShort((short) 9)
            .array();
    assertThat(npy("<i2", "False", "2,", shorts).toRows())
        .isDeepEqualTo(new double[][] {{-3}, {9}});
  }

  @Test
  void aBadNpyIsRefusedBeforeAnythingIsAllocated() {
    byte[] values = ByteBuffer.allocate(16).putDouble(1).putDouble(Double.NaN).array();
    assertThatThrownBy(() -> npy(">f8", "False", "2, 1", values))
        .hasMessageContaining("row 2, column 1 is NaN");
    assertThatThrownBy(() -> npy(">f8", "False", "9999999999999, 2", values))
        .hasMessageContaining("cut short");
    assertThatThrownBy(() -> npy(">f8", "False", "1, 1, 2", values)).hasMessageContaining("3 axes");
    assertThatThrownBy(() -> npy(">f8", "False", "2, 50000", values))
        .hasMessageContaining("transpose");
    assertThatThrownBy(() -> npy("|O", "False", "2,", values)).hasMessageContaining("astype");
  }

  @Test
  void htkAndKaldiHeadersFollowTheirSpecifications() throws IOException {
    Frames frames = Frames.ofColumns(new float[][] {{1}, {-2}}, 1);
    Matrices.write(frames, folder.resolve("a.htk"));
    Matrices.write(frames, folder.resolve("a.ark"));
    assertThat(hex("a.htk"))
        .isEqualTo("00000001" + "000186a0" + "0008" + "0009" + "3f800000c0000000");
    assertThat(hex("a.ark"))
        .isEqualTo("6120" + "0042464d20" + "0401000000" + "0402000000" + "0000803f000000c0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"m.csv", "m.npy"})
  void aDamagedFileGivesAResultOrAMessage(String name) throws IOException {
    Matrices.write(Frames.ofRows(SMALL), folder.resolve(name));
    Mutations.check(name, Files.readAllBytes(folder.resolve(name)), Matrices::read);
  }

  private String hex(String name) throws IOException {
    return HexFormat.of().formatHex(Files.readAllBytes(folder.resolve(name)));
  }

  private static Frames csv(String text) {
    return Matrices.read(Source.of("m.csv", text.getBytes(UTF_8)));
  }

  static Frames npy(String type, String byColumn, String shape, byte[] values) {
    String fields =
        "{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n".formatted(type, byColumn, shape);
    byte[] header =
        ("\u0093NUMPY\1\0" + (char) fields.length() + "\0" + fields).getBytes(ISO_8859_1);
    byte[] bytes =
        ByteBuffer.allocate(header.length + values.length).put(header).put(values).array();
    return Matrices.read(Source.of("m.npy", bytes));
  }
}
