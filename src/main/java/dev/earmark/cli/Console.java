package dev.earmark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Table;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.task.Result;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The two output streams of a run, and the tally that decides its exit code. */
final class Console implements Listener {
  /** Standard output cannot be written: the reader has gone, or the disk is full. */
  static final class OutputLost extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutputLost(IOException cause) {
      super(cause.getMessage(), cause);
    }
  }

  private static final int MOST_WARNINGS = 50;
  private static final int PATIENCE_MILLIS = 300;

  private final Writer out;
  private final PrintStream err;
  private final ProgressLine progressLine;
  private volatile boolean quiet;
  private final Set<String> shownWarnings = new HashSet<>();
  private int hiddenWarnings;
  private boolean anyFailed;
  private boolean anySucceeded;
  private boolean anyFound;

  /** {@code terminalColumns} is the width of standard error, or 0 if that is not a terminal. */
  Console(OutputStream out, OutputStream err, int terminalColumns) {
    this.err = new PrintStream(err, true, UTF_8);
    this.progressLine = new ProgressLine(this.err, terminalColumns, PATIENCE_MILLIS);
    this.out =
        new BufferedWriter(new OutputStreamWriter(new Results(out), UTF_8), 1 << 15) {
          @Override
          public void close() throws IOException {
            flush();
          }
        };
  }

  /**
   * Standard output, buffered. It is flushed at the end of the run, and closing it does no more.
   */
  Writer out() {
    return out;
  }

  /** Starts a table on standard output. Close it to finish it. */
  Table table(TableFormat format, Column... columns) throws IOException {
    return format.open(out, List.of(columns));
  }

  /** Prints a line of the results. */
  void println(String line) throws IOException {
    out.write(line);
    out.write('\n');
  }

  @Override
  public void note(String message) {
    if (!quiet) {
      say(Commands.withFlags(message));
    }
  }

  @Override
  public synchronized void warn(String message) {
    if (shownWarnings.size() < MOST_WARNINGS && shownWarnings.add(message)) {
      note("earmark: warning: " + message);
    } else if (!shownWarnings.contains(message)) {
      hiddenWarnings++;
    }
  }

  @Override
  public void progress(String stage, long done, long total) {
    if (!quiet) {
      progressLine.update(stage, done, total);
    }
  }

  /** The run goes on, and will not exit with 0. */
  @Override
  public synchronized void failed(InputException fault) {
    anyFailed = true;
    error(String.valueOf(fault.getMessage()));
  }

  /** Records that some work was done, so that failed inputs make the exit code 1 and not 2. */
  synchronized void succeeded() {
    anySucceeded = true;
  }

  /** Records a finding that the user wants to hear of by exit code 3. */
  synchronized void found() {
    anyFound = true;
  }

  /** Takes the value for one input. */
  interface Receiver<R> {
    void accept(Entry entry, R value) throws IOException;
  }

  /** Passes on each value as it comes, and returns the inputs that gave one. */
  <R> List<Entry> each(Iterable<Result<R>> results, Receiver<R> receiver) throws IOException {
    List<Entry> good = new ArrayList<>();
    for (Result<R> result : results) {
      if (result.succeeded()) {
        receiver.accept(result.entry(), result.get());
        good.add(result.entry());
        succeeded();
      }
    }
    return good;
  }

  boolean isQuiet() {
    return quiet;
  }

  void setQuiet(boolean value) {
    quiet = value;
  }

  void error(String message) {
    say("earmark: " + Commands.withFlags(message));
  }

  void trace(Throwable bug) {
    bug.printStackTrace(err);
  }

  /** Takes the progress bar away, and returns the exit code of a run that reached its end. */
  synchronized int finish() {
    progressLine.close();
    if (hiddenWarnings > 0) {
      note("earmark: warning: " + hiddenWarnings + " more warnings were left out");
      hiddenWarnings = 0;
    }
    if (anyFound) {
      return 3;
    }
    if (!anyFailed) {
      return 0;
    }
    return anySucceeded ? 1 : 2;
  }

  /** Text that cannot steer a terminal or break a line, whatever a file name or label holds. */
  static String printable(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      if (Character.isISOControl(characters[i])) {
        characters[i] = ' ';
      }
    }
    return new String(characters);
  }

  private void say(String line) {
    synchronized (progressLine) {
      progressLine.erase();
      err.println(printable(line));
    }
  }

  /** Keeps results and the progress bar off each other's line. */
  private final class Results extends OutputStream {
    private final OutputStream target;

    Results(OutputStream target) {
      this.target = target;
    }

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      try {
        synchronized (progressLine) {
          progressLine.erase();
          target.write(bytes, from, length);
        }
      } catch (IOException fault) {
        throw new OutputLost(fault);
      }
    }
  }
}
