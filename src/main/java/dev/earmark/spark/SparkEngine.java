package dev.earmark.spark;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.Internal;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.task.Loader;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.task.Engine;
import dev.earmark.task.Result;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.SparkConf;

/**
 * Runs on Apache Spark, with the results of a local run. Executors read the recordings and keep the
 * frames; the driver holds their names and the model.
 */
public final class SparkEngine implements Engine {
  private final Cluster cluster;

  private SparkEngine(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Starts a Spark application, with the settings that {@code spark-submit} was given. */
  public static Engine open(String master) {
    SparkConf settings =
        new SparkConf()
            .setAppName("Earmark")
            .set("spark.serializer", "org.apache.spark.serializer.JavaSerializer")
            // Groups are few and large, so each one must count against the memory for storage.
            .set("spark.storage.unrollMemoryCheckPeriod", "1")
            // A stream holds on to all that it has spilled since its last reset.
            .set("spark.serializer.objectStreamReset", "1");
    return new SparkEngine(Cluster.start(master, settings));
  }

  /** A URI that Hadoop can open, or a path that leads to the same file on every machine. */
  public static Source source(String path) {
    if (HadoopSource.isUri(path)) {
      return HadoopSource.of(path);
    }
    Source local = Source.parse(path);
    InputException.require(
        !local.isLive(), "%s: a cluster cannot read a pipe; save it to a file", path);
    return new MountedSource(local);
  }

  @Override
  public boolean isLocal() {
    return false;
  }

  @Override
  public <R> Iterator<Result<R>> map(List<Entry> entries, Work<R> work) {
    return cluster.run(() -> new Waves<>(cluster, entries, work));
  }

  /**
   * Keeps the sequences on the executors.
   *
   * @hidden
   */
  @Internal
  @Override
  public <A> Shards<Batch<A>> load(
      List<Entry> entries, Loader<A> loader, boolean skipBad, Listener listener) {
    listener.progress("reading", 0, 0);
    return cluster.run(() -> SparkShards.load(cluster, entries, loader, skipBad, listener));
  }

  @Override
  public void close() {
    cluster.context().close();
  }
}
