package dev.earmark.cli;

import dev.earmark.internal.io.OutputNames;
import dev.earmark.math.InputException;
import dev.earmark.report.Figure;
import dev.earmark.report.FigureFormat;
import dev.earmark.report.Report;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The options that ask for the HTML page and for a figure. */
final class ReportOptions {
  static final Option<Path> REPORT =
      Option.output("report", "FILE", "Write an HTML page on which to see and hear the results");
  static final Option<Path> PLOT =
      Option.output("plot", "FILE", "Write the main figure as .png or .svg");
  static final OptionGroup GROUP = OptionGroup.of("Report and figure", REPORT, PLOT);

  private ReportOptions() {}

  static boolean isAsked(Arguments arguments) {
    return arguments.has(REPORT) || arguments.has(PLOT);
  }

  /** Refuses, before the work starts, a path that could not be used after it. */
  static void check(Arguments arguments, OutputNames names) {
    if (arguments.has(REPORT)) {
      names.check(arguments.get(REPORT));
    }
    if (arguments.has(PLOT)) {
      FigureFormat.of(names.check(arguments.get(PLOT)));
    }
  }

  /** Writes whichever of the two was asked for. The figure is one of the report's. */
  static void write(Arguments arguments, Console console, Report report, Supplier<Figure> figure) {
    if (arguments.has(REPORT)) {
      report.write(arguments.get(REPORT), console);
      console.note("wrote " + arguments.get(REPORT));
    }
    if (arguments.has(PLOT)) {
      try {
        figure.get().write(arguments.get(PLOT));
      } catch (LinkageError | InternalError noFonts) {
        throw InputException.causedBy(
            noFonts,
            "%s: Java cannot draw text here; install fontconfig and a font, such as DejaVu",
            arguments.get(PLOT));
      }
      console.note("wrote " + arguments.get(PLOT));
    }
  }
}
