package dev.earmark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class ConsoleTest {
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  @Test
  void aTerminalGetsABarThatIsErasedAtTheEnd() {
    ProgressLine line = new ProgressLine(new PrintStream(err, true, UTF_8), 80, 0);
    line.update("scoring", 1, 4);
    line.update("scoring", 2, 4);
    line.close();
    assertThat(err.toString(UTF_8)).contains("scoring", "1/4").endsWith(" \r").doesNotContain("\n");
  }

  @Test
  void aPipeGetsNoBar() {
    ProgressLine line = new ProgressLine(new PrintStream(err, true, UTF_8), 0, 0);
    line.update("scoring", 1, 4);
    line.close();
    assertThat(err.size()).isZero();
  }

  @Test
  void aFloodOfWarningsIsCounted() {
    Console console = new Console(OutputStream.nullOutputStream(), err, 0);
    for (int i = 0; i < 80; i++) {
      console.warn("file " + i);
    }
    assertThat(console.finish()).isZero();
    assertThat(err.toString(UTF_8)).hasLineCount(51).contains("30 more warnings");
  }
}
