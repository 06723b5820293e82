package dev.earmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No run replaces or leaves behind what it should not. */
class NothingLostTest {
  @TempDir Path folder;
  private Path takes;
  private Path take;

  @BeforeEach
  void copyTheTakes() throws IOException {
    takes = Files.createDirectory(folder.resolve("t"));
    take = takes.resolve("take-1.wav");
    for (File file : new File("audio/takes").listFiles()) {
      Files.copy(file.toPath(), takes.resolve(file.getName()));
    }
  }

  private Map<String, Integer> contents() throws IOException {
    Map<String, Integer> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(
            folder.relativize(file).toString().replace('\\', '/'),
            Arrays.hashCode(Files.readAllBytes(file)));
      }
    }
    return contents;
  }

  private Run run(String line) {
    return Run.of(
        Arrays.stream(line.split(" "))
            .map(word -> word.replace("@", folder + File.separator))
            .toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fit -o @t/take-1.wav @t/take-2.wav @t/take-3.wav    | is not a model
          fit-crf -o @t/take-1.wav @t/take-2.wav              | is not a model
          fit @t -o @t/new.wav                                | end its name in .json
          fit @t -o @t/list.csv                               | list.csv
          fit @t -o @m.json --report @m.json                  | two outputs
          fit @t -o @out --report @out/page.html              | another output
          fit @t -o @m.json --report @page.pdf                | end its name in .html
          fit @t -o @t/take-1.txt/m.json                      | not a folder
          tag @t/take-1.wav -o @t/take-1.txt                  | take-1.txt
          tag @t/take-1.wav -o @t/take-2.txt                  | labels of the recording beside it
          tag @t/take-1.wav -o @t/take-2.wav                  | take-2.wav
          tag @t -o @t/list.csv                               | list.csv
          tag @t --format audacity -o @t                      | take-1.txt
          tag @t -o @x.xlsx                                   | not written as .xlsx
          tag @t -o @out --posteriors @out --matrix-format csv | two outputs
          tag @t/take-1.wav --report @t/take-2.wav            | is not a report
          analyze @t -o @out --report @out/report.html        | two outputs
          """)
  void aDangerousOutputIsRefusedBeforeAnythingIsWritten(String line, String cause)
      throws IOException {
    Map<String, Integer> before = contents();
    Run run = run(line + " -q");
    assertThat(run.refusal()).contains(cause);
    assertThat(run.out()).isEmpty();
    assertThat(contents()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "analyze @t --iterations 1 -o @out --plot @a.svg",
        "fit @t --iterations 1 -o @m.json --report @m.html --plot @m.png",
        "tag @t -o @out --posteriors @frames --clips @clips",
        "tag @t -o @t/all.rttm",
        "features @t -o @t --format htk"
      })
  void aRunMayBeRepeated(String line) throws IOException {
    run(line).ok();
    Set<String> first = contents().keySet();
    run(line).ok();
    assertThat(contents().keySet()).isEqualTo(first);
  }

  @Test
  void namesakesKeepTheirOwnLabelsAlsoWhenReadBack() throws IOException {
    List<String> ids = List.of("anna/take", "bob/take", "cy/take-2");
    for (int index = 0; index < ids.size(); index++) {
      Path copy = folder.resolve("c/" + ids.get(index) + ".wav");
      Files.createDirectories(copy.getParent());
      Files.copy(takes.resolve("take-" + (index + 1) + ".wav"), copy);
    }
    for (String output : List.of("@out", "@all.rttm")) {
      run("tag @c -o " + output).ok();
      Run judged = run("evaluate @c --per-file --format csv --labels " + output).ok();
      assertThat(judged.column("frame_error"))
          .hasSize(3)
          .allMatch(error -> Double.parseDouble(error) < 0.001);
    }
    assertThat(contents())
        .containsKeys("out/anna/take.csv", "out/bob/take.csv", "out/cy/take-2.csv");
  }

  @Test
  void aSecondRunLeavesNoStaleClipOrSample() throws IOException {
    run("tag @t --clips @clips").ok();
    Files.copy(take, folder.resolve("clips/take-1-2024-interview.wav"));
    long others =
        contents().keySet().stream().filter(name -> name.startsWith("clips/take-2-")).count();
    Run fewer = run("tag @t/take-1.wav --clips @clips --keep speech --min-gap 9 --format csv").ok();
    assertThat(fewer.rows()).hasSize(1);
    assertThat(contents().keySet())
        .filteredOn(name -> name.startsWith("clips/take-1-"))
        .containsExactly("clips/take-1-0001-speech.wav", "clips/take-1-2024-interview.wav");
    assertThat(contents().keySet())
        .filteredOn(name -> name.startsWith("clips/take-2-"))
        .hasSize((int) others);

    run("sample -m config/standard-normal.json --count 12 -o @drawn").ok();
    run("sample -m config/standard-normal.json --count 2 -o @drawn").ok();
    assertThat(folder.resolve("drawn").toFile().list())
        .containsExactlyInAnyOrder("sequence-0.npy", "sequence-1.npy");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFailedWriteLeavesEveryEarlierFile() throws IOException {
    run("analyze @t --iterations 1 -o @out").ok();
    Files.delete(folder.resolve("out/report.html"));
    Files.createSymbolicLink(folder.resolve("out/report.html"), Path.of("/dev/full"));
    Map<String, Integer> before = contents();
    assertThat(run("analyze @t/take-1.wav --iterations 1 -o @out -q").refusal())
        .contains("report.html", "cannot be written");
    assertThat(contents()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "TextGrid", "eaf"})
  @EnabledOnOs(OS.LINUX)
  @Timeout(120)
  void aStoppedLiveRunKeepsWhatItHasFound(String extension) throws Exception {
    Path live = folder.resolve("live." + extension);
    Process process = startWithSpeech("tag", "-", "-o", live.toString());
    process.toHandle().destroy();
    process.waitFor();
    assertThat(Run.of("evaluate", live, live, "--per-file", "--format", "csv").ok().column("words"))
        .containsExactly("6");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  @Timeout(120)
  void aKilledRunLeavesNothing() throws Exception {
    Map<String, Integer> before = contents();
    startWithSpeech("features", "-", "-o", folder.toString()).destroyForcibly().waitFor();
    assertThat(contents()).isEqualTo(before);
  }

  /** Starts a process, and returns once it has read a take and is waiting for more of the pipe. */
  private Process startWithSpeech(String... words) throws IOException {
    Process process =
        JavaProcess.start(
            List.of("-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + folder), Main.class, words);
    byte[] wav = Files.readAllBytes(take);
    Arrays.fill(wav, 40, 44, (byte) -1);
    process.getOutputStream().write(wav);
    // More than a pipe holds, so the write returns only when the take has been read.
    process.getOutputStream().write(new byte[400_000]);
    process.getOutputStream().flush();
    return process;
  }
}
