package dev.earmark.cli;

import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** The entry point: picks the command, runs it, and turns whatever happens into an exit code. */
public final class Main {
  private static final int NOTHING_DONE = 2;

  private Main() {}

  /** Runs one command line and exits. */
  public static void main(String[] words) {
    System.setProperty("java.awt.headless", "true");

    // Java cannot tell whether standard error is a terminal, so the launcher passes its width.
    Integer told = Integer.getInteger("earmark.columns");
    int columns = told != null ? told : guessColumns();
    var out = new FileOutputStream(FileDescriptor.out);
    var err = new FileOutputStream(standardError());
    System.exit(run(List.of(words), new Console(out, err, columns)));
  }

  /** The launcher filters descriptor 2, and passes the real standard error under another number. */
  private static FileDescriptor standardError() {
    Integer number = Integer.getInteger("earmark.stderr");
    if (number == null) {
      return FileDescriptor.err;
    }
    try {
      var constructor = FileDescriptor.class.getDeclaredConstructor(int.class);
      return constructor.trySetAccessible() ? constructor.newInstance(number) : FileDescriptor.err;
    } catch (ReflectiveOperationException otherJvm) {
      return FileDescriptor.err;
    }
  }

  @SuppressWarnings("SystemConsoleNull")
  private static int guessColumns() {
    return System.console() == null ? 0 : 80;
  }

  static int run(List<String> words, Console console) {
    try {
      try {
        dispatch(words, console);
      } finally {
        console.out().flush();
      }
      return console.finish();
    } catch (IOException | RuntimeException | OutOfMemoryError failure) {
      console.finish();
      return explain(failure, console);
    }
  }

  private static void dispatch(List<String> words, Console console) throws IOException {
    String first = words.isEmpty() ? "help" : words.get(0);
    switch (first) {
      case "--version", "-V" -> {
        String version = Main.class.getPackage().getImplementationVersion();
        console.println("earmark " + Objects.requireNonNullElse(version, "(unpackaged)"));
      }
      case "help", "--help", "-h" -> {
        if (words.size() > 1) {
          console
              .out()
              .write(
                  Help.of(words.get(1), Commands.named(words.get(1)).usage(), first.equals("-h")));
        } else {
          console.out().write(Help.overview());
          InputException.require(!words.isEmpty(), "name a command");
        }
      }
      default -> execute(first, words.subList(1, words.size()), console);
    }
  }

  private static void execute(String name, List<String> words, Console console) throws IOException {
    Command command = Commands.named(name);
    Usage usage = command.usage();
    List<String> options =
        words.subList(0, words.contains("--") ? words.indexOf("--") : words.size());
    if (options.contains("--help") || options.contains("-h")) {
      console.out().write(Help.of(name, usage, !options.contains("--help")));
      return;
    }
    Arguments arguments = new ArgumentParser(name, usage.options()).parse(words);
    console.setQuiet(arguments.get(CommonOptions.QUIET));
    Parallel.withThreads(
        arguments.find(CommonOptions.THREADS).orElse(Parallel.threads()),
        () -> {
          boolean done = false;
          while (!done) {
            done = attempt(command, arguments, console);
          }
          return true;
        });
  }

  /**
   * A key at the top of a config file is for whichever jobs can use it. If this one cannot, the key
   * is withdrawn, and the result is false. Settings are checked before the work, so little is lost.
   */
  private static boolean attempt(Command command, Arguments arguments, Console console) {
    try (Invocation run = new Invocation(arguments, console)) {
      command.run(run);
      return true;
    } catch (InputException fault) {
      if (fault.unusedSetting().filter(arguments::withdraw).isPresent()) {
        return false;
      }
      throw fault;
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }

  /** Tells the user what ended the run. A failure may be wrapped by each thread that it crossed. */
  private static int explain(Throwable failure, Console console) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Console.OutputLost) {
        String reason = String.valueOf(cause.getMessage());
        if (reason.contains("pipe")) {
          return console.finish(); // The reader, "head" say, has all that it wants.
        }
        console.error("standard output: " + reason);
      } else if (cause instanceof InputException) {
        console.error(String.valueOf(cause.getMessage()));
      } else if (cause instanceof OutOfMemoryError) {
        long megabytes = Runtime.getRuntime().maxMemory() >> 20;
        console.error(
            "out of memory in a heap of "
                + megabytes
                + " MB; allow more, as with JAVA_OPTS=-Xmx"
                + (megabytes / 512 + 1)
                + "g, or use fewer --threads or a smaller model");
      } else if (cause instanceof IOException) {
        console.error("cannot read or write: " + cause.getMessage());
      } else {
        continue;
      }
      return NOTHING_DONE;
    }
    console.error("internal error; please report it with the lines below");
    console.trace(failure);
    return NOTHING_DONE;
  }
}
