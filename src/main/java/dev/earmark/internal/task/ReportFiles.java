package dev.earmark.internal.task;

import dev.earmark.internal.io.OutputKind;
import dev.earmark.internal.io.Outputs;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.report.Figure;
import dev.earmark.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a run's HTML page and its figure go, if they were asked for. */
public record ReportFiles(@Nullable Path page, @Nullable Path plot) {
  public static final ReportFiles NONE = new ReportFiles(null, null);

  public static final OutputKind PAGE =
      OutputKind.starting("a report", "(?i)<!doctype html>.*<title>Earmark report");

  public boolean isAsked() {
    return page != null || plot != null;
  }

  /** Refuses, before the work starts, a path that could not be used after it. */
  public void claim(Outputs outputs) {
    if (page != null) {
      outputs.claim(page, PAGE);
      InputException.require(
          List.of("html", "htm", "xhtml", "").contains(Source.of(page).extension()),
          "%s: a report is a web page; end its name in .html",
          page);
    }
    if (plot != null) {
      FigureFormat.of(outputs.claim(plot, FigureFormat.KIND));
    }
  }

  /** Writes whichever of the two was asked for. */
  public void write(
      Outputs outputs, Report report, Function<Report, Figure> figure, Listener listener) {
    if (page != null) {
      report.write(outputs.open(page), listener);
    }
    if (plot != null) {
      try {
        figure.apply(report).write(outputs.open(plot));
      } catch (LinkageError | InternalError noFonts) {
        throw InputException.causedBy(
            noFonts,
            "%s: Java cannot draw text here; install fontconfig and a font, such as DejaVu",
            plot);
      }
    }
  }
}
