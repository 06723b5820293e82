package dev.earmark.spark;

import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;

/** What every job on a Spark context needs. */
record Cluster(JavaSparkContext context) {
  /** Starts an application. */
  static Cluster start(String master, SparkConf settings) {
    return run(
        master, () -> new Cluster(new JavaSparkContext(settings.setMaster(master))), () -> false);
  }

  /** Runs part of a task on the cores that Spark gave it, not on all of its machine's. */
  static <R> R onOwnCores(Supplier<R> work) {
    return Parallel.withThreads(TaskContext.get().cpus(), work);
  }

  /** Runs the driver's side of a job. */
  <R> R run(Callable<R> job) {
    return run(context.master(), job, context.sc()::isStopped);
  }

  /** Spark expects the calling thread to see Earmark's classes. Its failures become one line. */
  private static <R> R run(String master, Callable<R> job, BooleanSupplier stopped) {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(Cluster.class.getClassLoader());
    try {
      return job.call();
    } catch (InputException fault) {
      throw fault;
    } catch (Exception failure) {
      String message = String.valueOf(failure.getMessage()).strip();
      // A context that has stopped fails in whatever way it happens to, which tells users nothing.
      boolean gone = stopped.getAsBoolean() || message.contains("stopped SparkContext");
      throw InputException.causedBy(
          failure,
          "%s: Spark gave up (%s); %s",
          master,
          gone
              ? "the master does not answer, or it ended the application"
              : message.lines().findFirst().orElse(""),
          message.contains("OutOfMemory")
              ? "raise --executor-memory in EARMARK_SPARK_OPTS"
              : "check that the master and its workers are up, and see their logs");
    } finally {
      thread.setContextClassLoader(usual);
    }
  }
}
