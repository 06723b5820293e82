package dev.earmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each page's examples in order, as a reader would. Shown output must match but for digits.
 */
@Tag("data")
class DocsExamplesTest {
  static List<Path> pagesWithExamples() throws IOException {
    List<Path> pages = new ArrayList<>();
    for (Path page : Examples.pages()) {
      if (Examples.in(page).stream().anyMatch(Examples.Block::isRunnable)) {
        pages.add(page);
      }
    }
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pagesWithExamples")
  void examplesRun(Path page, @TempDir Path folder) throws Exception {
    Shell shell = Shell.in(folder);
    for (Examples.Block block : Examples.in(page)) {
      if (block.isRunnable()) {
        String script = String.join("\n", block.commands());
        Run run = shell.run(script);
        assertThat(run.exitCode()).as("%s: %s%n%s", page, script, run.err()).isZero();
        List<String> printed = (run.out() + run.err()).lines().map(this::shape).toList();
        for (String shown : block.shownOutput()) {
          assertThat(printed).as("%s: %s", page, script).contains(shape(shown));
        }
      }
    }
  }

  private String shape(String line) {
    return line.strip().replaceAll("-?\\d[\\d.]*(E-?\\d+)?", "0").replaceAll("\\s+", " ");
  }
}
