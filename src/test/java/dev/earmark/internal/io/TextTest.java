package dev.earmark.internal.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.internal.math.Limits;
import dev.earmark.io.Source;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "café", "ə", "ð", "á", "Müller", "ñ", "да", "я", "中", "ア", "한", "ʃ", "ø", "é é", "✅", "~{",
        "č", "µ"
      })
  void shortUnicodeTextIsReadInEveryEncoding(String label) {
    String text = "0\t1\t" + label + "\n";
    for (byte[] bytes :
        List.of(
            text.getBytes(UTF_8),
            ("\uFEFF" + text).getBytes(UTF_8),
            text.getBytes(UTF_16),
            ("\uFEFF" + text).getBytes(UTF_16LE))) {
      assertThat(TextFiles.read(Source.of("a.txt", bytes))).isEqualTo(text);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"café", "Müller", "niño", "größer", "ação", "é", "été", "à", "søster"})
  void latin1IsRead(String label) {
    String text = "0\t1\t" + label + "\n";
    assertThat(TextFiles.read(Source.of("a.txt", text.getBytes(ISO_8859_1)))).isEqualTo(text);
  }

  @Test
  void anOversizedFileIsRefusedUnread(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("huge.txt");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(Limits.TEXT_FILE_BYTES + 1);
    }
    assertThatThrownBy(() -> TextFiles.read(Source.of(file)))
        .hasMessageContaining("limit of 256 MB");
  }

  @Test
  void formulasAreEscapedButNumbersAreNot() {
    assertThat(Csv.row(List.of("=1+1", "-v", "@a", "a,\"b\"", -1.5, 7, "-")))
        .isEqualTo("'=1+1,'-v,'@a,\"a,\"\"b\"\"\",-1.5,7,-\n");
  }

  @Property(tries = 300, seed = "1")
  void cellsReadBackAsTheyWere(
      @ForAll @StringLength(max = 6) @Chars({'a', '=', '\'', '"', ',', ';', '-', '\n'})
          String start) {
    String cell = start.stripLeading() + "z";
    CsvTable table =
        CsvTable.find("path,x\n" + Csv.row(List.of(cell, 1)), names -> names.contains("path"));
    assertThat(table.rows().get(0).cells()).containsExactly(cell, "1");
  }

  @Property(tries = 300, seed = "1")
  void numbersReadBackExactly(@ForAll long bits) {
    double value = Double.longBitsToDouble(bits * 0x9E3779B97F4A7C15L);
    if (Double.isFinite(value)) {
      assertThat(Numbers.parse(Numbers.text(value))).isEqualTo(value);
      assertThat(Numbers.parse(Numbers.plain(value))).isEqualTo(value);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-", ".", "1f", "1d", "0x1p3", "NaN", "1,", "1.234,5", "1 2", "e5"})
  void wordsAreNotNumbers(String text) {
    assertThat(Numbers.parse(text)).isNaN();
  }

  @Test
  void jsonKeepsEveryDigitAndIsLaidOutARowALine() throws IOException {
    double[][] matrix = {{0.1 + 0.2, -1e-300}, {3, 4}};
    StringWriter out = new StringWriter();
    Json.write(
        Json.object("name", "a\"é\n")
            .and("seed", Long.MAX_VALUE)
            .and("none", null)
            .and("m", matrix),
        out);
    assertThat(out.toString()).contains("\n    [0.30000000000000004, -1.0E-300],\n");
    Json read = json(out.toString());
    assertThat(read.keys()).containsExactly("name", "seed", "m");
    assertThat(read.get("name").asString()).isEqualTo("a\"é\n");
    assertThat(read.get("seed").asLong()).isEqualTo(Long.MAX_VALUE);
    assertThat(read.get("m").asMatrix(2, 2)).isDeepEqualTo(matrix);
  }

  @Test
  void jsonFaultsNameTheFileAndTheField() {
    Json hmm =
        json("{\"hmms\": [{\"means\": [[1, 2], [3, NaN]], \"strat\": 1.5}]}")
            .get("hmms")
            .asList()
            .get(0);
    assertThatThrownBy(() -> hmm.get("means").asMatrix(2, 2))
        .hasMessageStartingWith("m.json: hmms[0].means[1][1] must be a finite number");
    assertThatThrownBy(() -> hmm.get("means").asMatrix(3, 2))
        .hasMessageContaining("has 2 entries, but needs 3");
    assertThatThrownBy(() -> hmm.get("strat").asInt()).hasMessageContaining("whole number");
    assertThatThrownBy(() -> hmm.allowOnly("means", "start"))
        .hasMessageEndingWith("did you mean start?");
    assertThatThrownBy(() -> json("{\"a\": [[1, 2], [3"))
        .hasMessageContainingAll("m.json", "a/1", "cut short");
    assertThatThrownBy(() -> json("{\"a\": 1, \"a\": 2}")).hasMessageContaining("Duplicate");
    assertThatThrownBy(() -> json("[".repeat(100_000))).hasMessageContaining("nesting");
  }

  @Test
  void damagedJsonGivesAResultOrAMessage() {
    byte[] bytes =
        "{\"a\": [[1.5, 2], [3, 4e2]], \"b\": {\"c\": \"text\", \"d\": [true, null]}}"
            .getBytes(UTF_8);
    Mutations.check("m.json", bytes, source -> Json.read(source).get("a").asMatrix(2, 2));
  }

  @Test
  void slipsGetASuggestion() {
    List<String> known = List.of("states", "components", "variance-floor", "l1");
    assertThat(Suggestions.remedy("staets", known)).isEqualTo("did you mean states?");
    assertThat(Suggestions.nearest("floor", known)).isEqualTo("variance-floor");
    assertThat(Suggestions.remedy("zz", known)).startsWith("use one of states, components");
  }

  private static Json json(String text) {
    return Json.read(Source.of("m.json", text.getBytes(UTF_8)));
  }
}
