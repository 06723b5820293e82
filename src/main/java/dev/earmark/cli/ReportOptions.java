package dev.earmark.cli;

import dev.earmark.internal.task.ReportFiles;
import java.nio.file.Path;

/** The options that ask for the HTML page and for a figure. */
final class ReportOptions {
  static final Option<Path> REPORT =
      Option.output("report", "FILE", "Write an HTML page on which to see and hear the results");
  static final Option<Path> PLOT =
      Option.output("plot", "FILE", "Write the main figure as .png or .svg");
  static final OptionGroup GROUP = OptionGroup.of("Report and figure", REPORT, PLOT);

  private ReportOptions() {}

  static ReportFiles read(Arguments arguments) {
    return new ReportFiles(arguments.find(REPORT).orElse(null), arguments.find(PLOT).orElse(null));
  }
}
