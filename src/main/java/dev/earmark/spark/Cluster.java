package dev.earmark.spark;

import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;

/** What every job on a Spark context needs. */
record Cluster(JavaSparkContext context) {
  /** Runs part of a task on the cores that Spark gave it, not on all of its machine's. */
  static <R> R onOwnCores(Supplier<R> work) {
    return Parallel.withThreads(TaskContext.get().cpus(), work);
  }

  /** Runs the driver's side of a job. */
  <R> R run(Callable<R> job) {
    return run(context.master(), job);
  }

  /**
   * Calls Spark from any thread, which it expects to see Earmark's classes, and puts its failures
   * into one line.
   */
  static <R> R run(String master, Callable<R> job) {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(Cluster.class.getClassLoader());
    try {
      return job.call();
    } catch (InputException fault) {
      throw fault;
    } catch (Exception failure) {
      throw InputException.causedBy(
          failure,
          "%s: Spark gave up (%s); %s",
          master,
          String.valueOf(failure.getMessage()).strip().lines().findFirst().orElse(""),
          String.valueOf(failure.getMessage()).contains("OutOfMemory")
              ? "raise --executor-memory in EARMARK_SPARK_OPTS"
              : "check that the master and its workers are up, and see their logs");
    } finally {
      thread.setContextClassLoader(usual);
    }
  }
}
