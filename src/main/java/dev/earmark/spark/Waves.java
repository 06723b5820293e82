package dev.earmark.spark;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.task.BatchGroup;
import dev.earmark.task.Engine;
import dev.earmark.task.Result;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.spark.broadcast.Broadcast;

/**
 * Runs a job on entries in waves, and gives the outcomes in order. The driver holds only the wave
 * being read and the two that keep the cluster busy meanwhile.
 */
final class Waves<R> implements Iterator<Result<R>> {
  private static final int TASKS_A_CORE = 2;
  private static final int TASK_GROUPS = 8;

  private final Cluster cluster;
  private final Broadcast<Engine.Work<R>> work;
  private final List<List<Entry>> groups;
  private final Deque<Future<List<Result<R>>>> waves = new ArrayDeque<>();
  private int started;
  private Iterator<Result<R>> ready = Collections.emptyIterator();

  Waves(Cluster cluster, List<Entry> entries, Engine.Work<R> work) {
    this.cluster = cluster;
    this.work = cluster.context().broadcast(work);
    this.groups = BatchGroup.groups(entries);
  }

  @Override
  public boolean hasNext() {
    return ready.hasNext() || !waves.isEmpty() || started < groups.size();
  }

  @Override
  public Result<R> next() {
    if (!ready.hasNext() && hasNext()) {
      ready = cluster.run(this::nextWave).iterator();
    }
    return ready.next();
  }

  private List<Result<R>> nextWave() throws Exception {
    Broadcast<Engine.Work<R>> sent = work;
    while (waves.size() < 3 && started < groups.size()) {
      int tasks = TASKS_A_CORE * cluster.context().defaultParallelism();
      int end = Math.min(groups.size(), started + tasks * TASK_GROUPS);
      List<List<Entry>> wave = List.copyOf(groups.subList(started, end));
      started = end;
      waves.add(
          cluster
              .context()
              .parallelize(wave, Math.min(tasks, wave.size()))
              .flatMap(group -> Cluster.onOwnCores(() -> of(group, sent.value())).iterator())
              .collectAsync());
    }
    return waves.remove().get();
  }

  private static <R> List<Result<R>> of(List<Entry> group, Engine.Work<R> work) {
    return group.stream().map(entry -> Result.of(entry, work)).toList();
  }
}
