package dev.earmark.cli;

import java.io.IOException;

/** One verb of the command line. {@link Commands} lists them. */
interface Command {
  Usage usage();

  /**
   * Does the work, on as many threads as the user allows. An input that fails while others go on is
   * given to {@link Console#failed}; an exception ends the run with exit code 2.
   */
  void run(Invocation run) throws IOException;
}
