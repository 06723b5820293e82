package dev.earmark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** A command line that was run in this process, with what it printed. */
public record Run(int exitCode, String out, String err) {
  /** Runs {@code earmark} with these words, which may be paths or numbers too. */
  public static Run of(Object... words) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    List<String> line = Arrays.stream(words).map(String::valueOf).toList();
    int exitCode = Main.run(line, new Console(out, err, 0));
    return new Run(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The same, with these bytes on standard input. */
  public static Run withInput(byte[] input, Object... words) {
    InputStream earlier = System.in;
    System.setIn(new ByteArrayInputStream(input));
    try {
      return of(words);
    } finally {
      System.setIn(earlier);
    }
  }

  /** Asserts exit code 0. */
  public Run ok() {
    assertThat(exitCode).as(err).isZero();
    return this;
  }

  /** Asserts exit code 2 with a message of one line, and returns that. */
  public String refusal() {
    assertThat(exitCode).as(err).isEqualTo(2);
    assertThat(err).startsWith("earmark: ").hasLineCount(1);
    return err.strip();
  }

  /** The rows that {@code --format csv} printed, by column name. */
  public List<Map<String, String>> rows() {
    try (CSVParser parser =
        CSVFormat.DEFAULT.builder().setHeader().get().parse(new StringReader(out))) {
      return parser.stream().map(CSVRecord::toMap).toList();
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }

  /** One column of {@link #rows}. */
  public List<String> column(String name) {
    return rows().stream().map(row -> row.get(name)).toList();
  }
}
