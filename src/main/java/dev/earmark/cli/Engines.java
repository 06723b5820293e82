package dev.earmark.cli;

import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.spark.SparkEngine;
import dev.earmark.task.Engine;

/** Opens the engine that the options ask for. Without {@code --spark}, nothing of Spark loads. */
final class Engines {
  private Engines() {}

  /** The file or folder that a user means by a path. */
  static Source source(Arguments arguments, String path) {
    return onSpark(arguments) ? SparkEngine.source(path) : Source.parse(path);
  }

  static Engine open(Arguments arguments) {
    return onSpark(arguments)
        ? SparkEngine.open(arguments.get(CommonOptions.SPARK))
        : Engine.local();
  }

  private static boolean onSpark(Arguments arguments) {
    if (!arguments.has(CommonOptions.SPARK)) {
      return false;
    }
    InputException.require(
        ClassLoader.getSystemResource("org/apache/spark/SparkConf.class") != null,
        "--spark needs Apache Spark 4 to start Earmark; set SPARK_HOME and give --spark on the"
            + " command line of the earmark launcher, or run the jar with spark-submit");
    return true;
  }
}
