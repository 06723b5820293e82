package dev.earmark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ConsoleTest {
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  @Test
  @Timeout(60)
  void aTerminalGetsABarThatIsErasedAtTheEnd() throws InterruptedException {
    ProgressLine line = new ProgressLine(new PrintStream(err, true, UTF_8), 80, 0);
    line.update("scoring", 1, 4);
    while (err.size() == 0) {
      Thread.sleep(5);
    }
    line.update("scoring", 4, 4);
    assertThat(err.toString(UTF_8)).contains("scoring", "1/4").endsWith(" \r").doesNotContain("\n");
  }

  @Test
  @Timeout(60)
  void aPipeGetsNoBar() throws InterruptedException {
    ByteArrayOutputStream terminal = new ByteArrayOutputStream();
    ProgressLine piped = new ProgressLine(new PrintStream(err, true, UTF_8), 0, 0);
    ProgressLine shown = new ProgressLine(new PrintStream(terminal, true, UTF_8), 80, 0);
    piped.update("scoring", 1, 4);
    shown.update("scoring", 1, 4);
    // A bar comes from a timer, so the pipe has had its chance once the terminal's has been
    // redrawn.
    while (terminal.toString(UTF_8).split("scoring", -1).length < 3) {
      Thread.sleep(5);
    }
    piped.close();
    shown.close();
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
