package dev.earmark.cli;

import java.io.PrintStream;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * The progress bar with its time left, on the last line of a terminal. It appears only once the run
 * has lasted a moment, so short jobs never load it. Other writers lock this object and erase it.
 */
final class ProgressLine {
  private static final int REFRESH_MILLIS = 150;

  private final PrintStream terminal;
  private final int columns;
  private final long showFromNanos;

  /** Guards the stage and its bar. The bar draws from a thread of its own, under {@code this}. */
  private final Object stageLock = new Object();

  private String stage = "";
  private @Nullable ProgressBar bar;
  private int drawnLength;

  ProgressLine(PrintStream terminal, int columns, long patienceMillis) {
    this.terminal = terminal;
    this.columns = columns;
    this.showFromNanos = System.nanoTime() + 1_000_000 * patienceMillis;
  }

  void update(String name, long done, long total) {
    if (columns == 0) {
      return;
    }
    synchronized (stageLock) {
      if (!name.equals(stage)) {
        close();
        stage = name;
      }
      if (total > 0 && done >= total) {
        close();
      } else if (bar != null) {
        bar.maxHint(total > 0 ? total : -1).stepTo(done);
      } else if (System.nanoTime() - showFromNanos >= 0) {
        bar =
            ProgressBar.builder()
                .setTaskName(Console.printable(name))
                .setInitialMax(total > 0 ? total : -1)
                .startsFrom(done, Duration.ZERO)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(REFRESH_MILLIS)
                .continuousUpdate()
                .setConsumer(
                    new DelegatingProgressBarConsumer(this::draw, Math.min(columns, 100) - 1))
                .build();
        bar.refresh();
      }
    }
  }

  void close() {
    synchronized (stageLock) {
      if (bar != null) {
        bar.close();
        bar = null;
      }
    }
    erase();
  }

  synchronized void erase() {
    if (drawnLength > 0) {
      terminal.print("\r" + " ".repeat(drawnLength) + "\r");
      terminal.flush();
      drawnLength = 0;
    }
  }

  private synchronized void draw(String line) {
    terminal.print("\r" + line);
    terminal.flush();
    drawnLength = Math.max(drawnLength, line.length());
  }
}
