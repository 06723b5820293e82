package dev.earmark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Table;
import dev.earmark.io.Source;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Scale;
import org.junit.jupiter.api.Test;

class TableTest {
  private static final List<Column> COLUMNS =
      List.of(Column.text("file"), Column.text("label"), Column.number("score", 2));

  @Test
  void alignsForPeopleAndLeavesOutAnEmptyColumn() throws IOException {
    String printed =
        print(
            TableFormat.TABLE,
            new Object[] {"a\u001b[2J\n", "", -1234.567},
            new Object[] {"日本", null, 0.5});
    assertThat(printed)
        .isEqualTo(
            """
            file       score
            a [2J   -1234.57
            日本        0.50
            """);
  }

  @Test
  void aTinyValueIsNotShownAsZero() {
    assertThat(AlignedTable.text(1.23456e-9, 4)).isEqualTo("1.23E-9");
  }

  @Test
  void aLongTableGoesOutBeforeItsEnd() throws IOException {
    StringWriter out = new StringWriter();
    try (Table table = TableFormat.TABLE.open(out, COLUMNS)) {
      for (int row = 0; row < 5000; row++) {
        table.row("file", "label", 1.0);
      }
      assertThat(out.toString().lines().count()).isGreaterThan(1000);
    }
    assertThat(out.toString().lines()).hasSize(5001).containsOnlyOnce("file  label  score");
  }

  @Test
  void noRowsAreStillValidJson() throws IOException {
    assertThat(print(TableFormat.JSON)).isEqualTo("[]\n");
  }

  @Property(tries = 50, seed = "1")
  void csvAndJsonKeepEveryBit(@ForAll @DoubleRange(min = -1e9, max = 1e9) @Scale(17) double value)
      throws IOException {
    Object[] row = {"=1+1", "a,\"b\"", value};
    Run csv = new Run(0, print(TableFormat.CSV, row), "");
    assertThat(csv.column("file")).containsExactly("'=1+1");
    assertThat(csv.column("label")).containsExactly("a,\"b\"");
    assertThat(Double.parseDouble(csv.column("score").get(0))).isEqualTo(value);
    byte[] json = print(TableFormat.JSON, row, row).getBytes(UTF_8);
    Json last = Json.read(Source.of("rows", json)).asList(2).get(1);
    assertThat(last.get("file").asString()).isEqualTo("=1+1");
    assertThat(last.get("score").asDouble()).isEqualTo(value);
  }

  private static String print(TableFormat format, Object[]... rows) throws IOException {
    StringWriter out = new StringWriter();
    try (Table table = format.open(out, COLUMNS)) {
      for (Object[] row : rows) {
        table.row(row);
      }
    }
    return out.toString();
  }
}
