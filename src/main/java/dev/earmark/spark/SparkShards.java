package dev.earmark.spark;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Shards;
import dev.earmark.internal.task.BatchGroup;
import dev.earmark.internal.task.Loader;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * Batches that executors made and keep, in memory or on their disks. A partition is a run of
 * groups. If its executor is lost, another makes it again from the recordings.
 */
final class SparkShards<A> implements Shards<Batch<A>> {
  /** A group is at most 8 MB of files, so a partition of WAV files is some 130 MB of frames. */
  private static final int PARTITION_GROUPS = 32;

  /** The most partitions whose statistics meet in one place, be that an executor or the driver. */
  private static final int FAN_IN = 16;

  private record Group<A>(int index, String firstName, BatchGroup<A> loaded)
      implements Serializable {}

  /** What the first pass found, by group. The last of {@code firstBatches} is their number. */
  private record Layout(int[] firstBatches, long[] frames) implements Serializable {
    int batches() {
      return firstBatches[frames.length];
    }

    <A> List<Batch<A>> unchanged(Group<A> group) {
      BatchGroup.Summary summary = group.loaded.summary();
      InputException.require(
          summary.frames() == frames[group.index]
              && summary.batches() == firstBatches[group.index + 1] - firstBatches[group.index],
          "%s: this or an input soon after it changed during training, or a worker cannot read it;"
              + " give every worker the same files and run again",
          group.firstName);
      return group.loaded.batches();
    }
  }

  private final Cluster cluster;
  private final JavaRDD<Group<A>> groups;
  private final int groupsEach;
  private final Broadcast<Layout> layout;

  private SparkShards(Cluster cluster, JavaRDD<Group<A>> groups, int groupsEach, Layout layout) {
    this.cluster = cluster;
    this.groups = groups;
    this.groupsEach = groupsEach;
    this.layout = cluster.context().broadcast(layout);
  }

  static <A> SparkShards<A> load(
      Cluster cluster, List<Entry> entries, Loader<A> loader, boolean skipBad, Listener listener) {
    List<List<Entry>> all = BatchGroup.groups(entries);
    int tasks = 2 * cluster.context().defaultParallelism();
    int each = Math.min(PARTITION_GROUPS, (all.size() - 1) / tasks + 1);
    JavaRDD<Group<A>> groups = lazily(cluster, all, each, loader);
    try {
      List<BatchGroup.Summary> summaries = groups.map(group -> group.loaded.summary()).collect();
      BatchGroup.Summary.report(summaries, skipBad, listener);
      int[] firstBatches = new int[all.size() + 1];
      for (int index = 0; index < all.size(); index++) {
        firstBatches[index + 1] = firstBatches[index] + summaries.get(index).batches();
      }
      long[] frames = summaries.stream().mapToLong(BatchGroup.Summary::frames).toArray();
      return new SparkShards<>(cluster, groups, each, new Layout(firstBatches, frames));
    } catch (InputException fault) {
      groups.unpersist(false);
      throw fault;
    }
  }

  /** The entries are broadcast by partition: as its own data they would be sent in every pass. */
  private static <A> JavaRDD<Group<A>> lazily(
      Cluster cluster, List<List<Entry>> all, int each, Loader<A> loader) {
    Broadcast<Loader<A>> sent = cluster.context().broadcast(loader);
    List<Tuple2<Integer, Broadcast<List<List<Entry>>>>> runs = new ArrayList<>();
    for (int from = 0; from < all.size(); from += each) {
      List<List<Entry>> run = List.copyOf(all.subList(from, Math.min(all.size(), from + each)));
      runs.add(new Tuple2<>(from, cluster.context().broadcast(run)));
    }
    return cluster
        .context()
        .parallelize(runs, runs.size())
        .flatMap(run -> made(run._1(), run._2().value(), sent.value()))
        .persist(StorageLevel.MEMORY_AND_DISK());
  }

  private static <A> Iterator<Group<A>> made(int first, List<List<Entry>> run, Loader<A> loader) {
    return IntStream.range(0, run.size())
        .mapToObj(
            at ->
                new Group<>(
                    first + at,
                    run.get(at).get(0).name(),
                    Cluster.onOwnCores(() -> BatchGroup.of(run.get(at), loader))))
        .iterator();
  }

  @Override
  public int count() {
    return layout.value().batches();
  }

  @Override
  public Batch<A> get(int index) {
    int[] firstBatches = layout.value().firstBatches;
    int wanted =
        IntStream.range(0, firstBatches.length)
            .filter(group -> index < firstBatches[group + 1])
            .findFirst()
            .orElseThrow();
    int within = index - firstBatches[wanted];
    Broadcast<Layout> expected = layout;
    return cluster.run(
        () ->
            groups
                .filter(group -> group.index == wanted)
                .map(group -> expected.value().unchanged(group).get(within))
                .collectPartitions(new int[] {wanted / groupsEach})[0]
                .get(0));
  }

  @Override
  public <R> R fold(Step<Batch<A>, R> step, Merge<R> merge) {
    Broadcast<Layout> expected = layout;
    return cluster.run(
        () -> {
          Broadcast<Step<Batch<A>, R>> sent = cluster.context().broadcast(step);
          JavaRDD<Subtotals<R>> runs =
              groups.mapPartitions(
                  own -> List.of(fold(own, expected.value(), sent.value(), merge)).iterator());
          while (runs.getNumPartitions() > FAN_IN) {
            runs = gathered(runs);
          }
          R total = joined(runs.collect()).total();
          sent.unpersist(false);
          return total;
        });
  }

  private static <A, R> Subtotals<R> fold(
      Iterator<Group<A>> own, Layout layout, Step<Batch<A>, R> step, Merge<R> merge) {
    return Cluster.onOwnCores(
        () -> {
          Subtotals<R> run = new Subtotals<>(layout.batches(), merge);
          try {
            while (own.hasNext()) {
              Group<A> group = own.next();
              int shard = layout.firstBatches[group.index];
              for (Batch<A> batch : layout.unchanged(group)) {
                run.add(shard++, step.apply(batch));
              }
            }
          } catch (InputException fault) {
            run.fail(fault);
          }
          return run;
        });
  }

  /** Joins neighbouring partitions' statistics on the executors. A small key is its own hash. */
  private static <R> JavaRDD<Subtotals<R>> gathered(JavaRDD<Subtotals<R>> runs) {
    return runs.mapPartitionsWithIndex(
            (index, own) -> List.of(new Tuple2<>(index, own.next())).iterator(), false)
        .groupBy(run -> run._1() / FAN_IN, (runs.getNumPartitions() - 1) / FAN_IN + 1)
        .map(
            arrived -> {
              List<Tuple2<Integer, Subtotals<R>>> ordered = new ArrayList<>();
              arrived._2().forEach(ordered::add);
              ordered.sort(Comparator.comparing(Tuple2::_1));
              return joined(ordered.stream().map(Tuple2::_2).toList());
            });
  }

  private static <R> Subtotals<R> joined(List<Subtotals<R>> runs) {
    runs.subList(1, runs.size()).forEach(runs.get(0)::add);
    return runs.get(0);
  }

  @Override
  public void close() {
    if (!cluster.context().sc().isStopped()) {
      groups.unpersist(false);
    }
  }
}
