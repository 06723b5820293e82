package dev.earmark.cli;

import java.nio.file.Path;

/** The options of every command, and a few that many commands list among their own. */
final class CommonOptions {
  static final Option<Path> CONFIG =
      Option.path(
          "config", "FILE", "Read options from a TOML file or a named preset; may be repeated");
  static final Option<Integer> THREADS =
      Option.integer("threads", "Threads to use (default: all cores)");
  static final Option<Integer> SEED =
      Option.integer("seed", "Seed of every random choice").withDefault(1);
  static final Option<Boolean> QUIET =
      Option.flag("quiet", "Print only results and errors").withLetter('q');
  static final Option<Boolean> HELP =
      Option.flag("help", "Show the help: -h for the main options, --help for all").withLetter('h');

  static final OptionGroup GROUP =
      OptionGroup.of("Common options", CONFIG, THREADS, SEED, QUIET, HELP);

  /** For commands that print tables. */
  static final Option<TableFormat> FORMAT =
      Option.choice("format", TableFormat.values(), "How to print the results")
          .withDefault(TableFormat.TABLE);

  /** For commands that apply a model. */
  static final Option<Path> MODEL =
      Option.path("model", "MODEL", "The model file to use").withLetter('m');

  /** For commands that can run on a cluster. */
  static final Option<String> SPARK =
      Option.text("spark", "MASTER", "Run on Apache Spark, such as spark://host:7077");

  static final Option<Path> REPORT =
      Option.output("report", "FILE", "Write an HTML page on which to see and hear the results");
  static final Option<Path> PLOT =
      Option.output("plot", "FILE", "Write the main figure as .png or .svg");
  static final OptionGroup REPORTS = OptionGroup.of("Report and figure", REPORT, PLOT);

  private CommonOptions() {}
}
