package dev.earmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgumentsTest {
  @TempDir Path folder;

  @Test
  void aFlagBeatsTheConfigWhichBeatsTheDefault() throws IOException {
    String config = config("seed = 7\nquiet = true\n");
    assertThat(parse().get(CommonOptions.SEED)).isEqualTo(1);
    assertThat(parse("--config", config).get(CommonOptions.SEED)).isEqualTo(7);
    assertThat(parse("--seed", "-9", "--config", config).get(CommonOptions.SEED)).isEqualTo(-9);
    assertThat(parse("--config", config).get(CommonOptions.QUIET)).isTrue();
    assertThat(parse("--config", config, "--no-quiet").get(CommonOptions.QUIET)).isFalse();
  }

  @Test
  void aCommandsTableBeatsTheTopAndOtherCommandsKeysAreSkipped() throws IOException {
    String config = config("seed = 7\ntop = 3\n[score]\nseed = 8\n[tag]\nseed = 9\n");
    assertThat(parse("--config", config).get(CommonOptions.SEED)).isEqualTo(8);
  }

  @Test
  void readsAConfigAsNotepadSavesIt() throws IOException {
    String config = config("\uFEFF# café\r\nSeed = \"7\"\r\nmodel = 'words.json'\r\nthreads = 2.0");
    Arguments arguments = parse("--config", config);
    assertThat(arguments.get(CommonOptions.SEED)).isEqualTo(7);
    assertThat(arguments.get(CommonOptions.THREADS)).isEqualTo(2);
    assertThat(arguments.get(CommonOptions.MODEL)).isEqualTo(folder.resolve("words.json"));
  }

  @Test
  void dashesEndTheOptions() {
    assertThat(parse("-", "\"a\"", "--", "-v", "--help").operands())
        .containsExactly("-", "\"a\"", "-v", "--help");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          scroe              | did you mean score?
          score --treads 2   | did you mean --threads?
          score --tot        | did you mean --total?
          score -v           | put -- before a file
          score --threads    | --threads: its value is missing
          score --threads x  | --threads: needs a whole number
          score --threads 0  | threads must be from 1
          score --format xml | not one of table, csv, json
          score --total=yes  | takes no value
          score a.wav        | -m MODEL is missing
          """)
  void aMistakeGetsOneLine(String line, String message) {
    assertThat(Run.of((Object[]) line.split(" ")).refusal()).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sead = 1           | sead is not an option; did you mean seed?
          scor.seed = 1      | [scor] is not a command; did you mean score?
          score.top = 1      | top is not an option of score
          seed = 1.5         | seed: needs a whole number
          format = csv       | not valid TOML near line 1
          spark = "local"    | give --spark on the command line
          """)
  void aMistakeInAConfigNamesTheFile(String text, String message) throws IOException {
    assertThat(Run.of("score", "--config", config(text)).refusal()).contains("my.toml", message);
  }

  @Test
  void everyCommandHasHelpWithExamplesAndDistinctOptions() {
    for (String name : Commands.names()) {
      assertThat(Run.of("--help").ok().out()).contains("  " + name + " ");
      assertThat(Run.of(name, "--help").ok().out()).contains("Examples:\n  ", "--threads N");
      assertThat(Run.of(name, "-h").ok().out().lines())
          .hasSizeLessThanOrEqualTo(24)
          .allMatch(line -> line.length() <= 80);
      assertThat(Commands.named(name).usage().options())
          .extracting(Option::name)
          .doesNotHaveDuplicates();
    }
  }

  private String config(String text) throws IOException {
    return Files.writeString(folder.resolve("my.toml"), text).toString();
  }

  private static Arguments parse(String... words) {
    return new ArgumentParser("score", Commands.named("score").usage().options())
        .parse(List.of(words));
  }
}
