package dev.earmark.cli;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * The progress bar with its time left, on the last line of a terminal. A timer brings it up once a
 * stage has lasted a moment, so short jobs never load it. Other writers lock this object and erase
 * the bar.
 */
final class ProgressLine {
  private static final int REFRESH_MILLIS = 150;
  private static final int WIDEST = 100;

  private final PrintStream terminal;
  private final int columns;
  private final long patienceMillis;
  private int drawnLength;

  /** Guards the fields below. The bar draws from a thread of its own, under {@code this}. */
  private final Object stageLock = new Object();

  private @Nullable Timer timer;
  private @Nullable Stage stage;

  ProgressLine(PrintStream terminal, int columns, long patienceMillis) {
    this.terminal = terminal;
    this.columns = columns;
    this.patienceMillis = patienceMillis;
  }

  void update(String name, long done, long total) {
    if (columns == 0) {
      return;
    }
    synchronized (stageLock) {
      if (total > 0 && done >= total) {
        close();
        return;
      }
      if (stage == null || !stage.name.equals(name)) {
        close();
        stage = new Stage(name);
        timer = timer == null ? new Timer(true) : timer;
        timer.schedule(stage, patienceMillis);
      }
      stage.advance(done, total > 0 ? total : -1);
    }
  }

  void close() {
    synchronized (stageLock) {
      if (stage != null && stage.bar != null) {
        stage.bar.close();
      }
      stage = null;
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

  /** A stage of the work. Running it brings up its bar. A total of -1 is not known. */
  private final class Stage extends TimerTask {
    private final String name;
    private long done;
    private long total;
    private @Nullable ProgressBar bar;

    Stage(String name) {
      this.name = name;
    }

    void advance(long nowDone, long nowTotal) {
      done = nowDone;
      total = nowTotal;
      if (bar != null) {
        bar.maxHint(total).stepTo(done);
      }
    }

    @Override
    public void run() {
      synchronized (stageLock) {
        if (equals(stage)) {
          bar =
              ProgressBar.builder()
                  .setTaskName(Console.printable(name))
                  .setInitialMax(total)
                  .startsFrom(done, Duration.ZERO)
                  .setStyle(ProgressBarStyle.ASCII)
                  .setUpdateIntervalMillis(REFRESH_MILLIS)
                  .continuousUpdate()
                  .setConsumer(
                      new DelegatingProgressBarConsumer(
                          ProgressLine.this::draw, Math.min(columns, WIDEST) - 1))
                  .build();
        }
      }
    }
  }
}
