package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.internal.io.Outputs;
import dev.earmark.internal.task.ReportFiles;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.model.Model;
import dev.earmark.report.Figure;
import dev.earmark.report.Report;
import dev.earmark.spark.SparkEngine;
import dev.earmark.task.Earmark;
import dev.earmark.task.Engine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of a command: its arguments, its console, its inputs, where its work runs, and the gate
 * for its files. Each is set up when it is first needed.
 */
final class Invocation implements AutoCloseable {
  private final Arguments arguments;
  private final Console console;
  private final List<Source> inputs = new ArrayList<>();
  private final Outputs outputs = new Outputs(this::spared);
  private @Nullable Engine engine;
  private @Nullable Corpus corpus;

  Invocation(Arguments arguments, Console console) {
    this.arguments = arguments;
    this.console = console;
  }

  Arguments arguments() {
    return arguments;
  }

  Console console() {
    return console;
  }

  /** It spares the corpus and every file that an option reads. */
  Outputs outputs() {
    return outputs;
  }

  /** Without {@code --spark}, nothing of Spark loads. */
  Engine engine() {
    if (engine == null) {
      engine = onSpark() ? SparkEngine.open(arguments.get(CommonOptions.SPARK)) : Engine.local();
    }
    return engine;
  }

  /** The file or folder that a user means by a path. */
  Source source(String path) {
    Source source = onSpark() ? SparkEngine.source(path) : arguments.source(path);
    inputs.add(source);
    return source;
  }

  /**
   * The inputs. There is at least one.
   *
   * @param labelled whether the command reads their labels; if not, the options for those are
   *     refused
   */
  Corpus corpus(boolean labelled) {
    // A cluster's file systems are known once it has started.
    engine();
    corpus = CorpusOptions.read(this, labelled);
    return corpus;
  }

  /** The model that the user named, or else a built-in one. */
  Model model(Supplier<Model> builtIn) {
    return arguments.find(CommonOptions.MODEL).map(Earmark::load).orElseGet(builtIn);
  }

  /** Works on each input, and passes on each value as it comes. */
  <R> void each(String stage, Corpus entries, Engine.Work<R> work, Console.Receiver<R> receiver)
      throws IOException {
    console.each(engine().run(stage, entries, work, console), receiver);
  }

  /** Where the page and the figure go, if they were asked for. */
  ReportFiles reports() {
    return new ReportFiles(
        arguments.find(CommonOptions.REPORT).orElse(null),
        arguments.find(CommonOptions.PLOT).orElse(null));
  }

  /** Writes the page and the figure that have been claimed, and commits. */
  void commit(Report report, Function<Report, Figure> figure) {
    reports().write(outputs, report, figure, console);
    commit();
  }

  /** Puts the files in place, and says where the options sent them. */
  void commit() {
    outputs.commit();
    noteOutputs();
  }

  void noteOutputs() {
    arguments.paths(Option.Kind.OUTPUT).forEach(path -> console.note("wrote " + path));
  }

  private List<Source> spared() {
    List<Source> spared = new ArrayList<>(inputs);
    arguments.paths(Option.Kind.INPUT).forEach(path -> spared.add(Source.parse(path)));
    spared.addAll(corpus == null ? List.of() : corpus.sources());
    return spared;
  }

  private boolean onSpark() {
    if (!arguments.has(CommonOptions.SPARK)) {
      return false;
    }
    InputException.require(
        ClassLoader.getSystemResource("org/apache/spark/SparkConf.class") != null,
        "--spark needs Apache Spark 4 to start Earmark; set SPARK_HOME and give --spark on the"
            + " command line of the earmark launcher, or run the jar with spark-submit");
    return true;
  }

  @Override
  public void close() {
    try (outputs) {
      if (engine != null) {
        engine.close();
      }
    }
  }
}
