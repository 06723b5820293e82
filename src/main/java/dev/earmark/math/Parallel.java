package dev.earmark.math;

import dev.earmark.internal.math.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.TimeUnit;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * Runs work on all cores, or on as many as {@link #withThreads} allows. Calls may nest. A waiting
 * thread runs other tasks, so never hold thread-local buffers across one of these calls.
 */
public final class Parallel {
  private Parallel() {}

  /** Runs a job whose parallel parts use this many threads. */
  public static <R> R withThreads(int threads, Supplier<R> job) {
    Limits.within("threads", threads, 1, 4096);
    var factory = ForkJoinPool.defaultForkJoinWorkerThreadFactory;
    var pool =
        new ForkJoinPool(
            threads, factory, null, false, threads, threads, 1, full -> true, 1, TimeUnit.MINUTES);
    try {
      return pool.invoke(ForkJoinTask.adapt(job::get));
    } finally {
      pool.shutdownNow();
    }
  }

  /** The number of threads that work started from this thread will use. */
  public static int threads() {
    ForkJoinPool pool = ForkJoinTask.getPool();
    return pool == null || pool == ForkJoinPool.commonPool()
        ? Runtime.getRuntime().availableProcessors()
        : pool.getParallelism();
  }

  /** Maps {@code 0..count-1} and merges the results along a tree fixed by the count alone. */
  public static <R> R fold(int count, IntFunction<R> step, BinaryOperator<R> merge) {
    if (count < 1) {
      throw new IllegalArgumentException("nothing to fold");
    }
    return fold(0, count, step, merge);
  }

  private static <R> R fold(int from, int to, IntFunction<R> step, BinaryOperator<R> merge) {
    if (to - from == 1) {
      return step.apply(from);
    }
    int middle = (from + to) >>> 1;
    ForkJoinTask<R> later = ForkJoinTask.adapt(() -> fold(middle, to, step, merge)).fork();
    R earlier;
    try {
      earlier = fold(from, middle, step, merge);
    } catch (RuntimeException | Error failure) {
      later.cancel(false);
      throw failure;
    }
    return merge.apply(earlier, later.join());
  }

  /** Runs an action for each of {@code 0..count-1}. */
  public static void forEach(int count, IntConsumer action) {
    if (count > 0) {
      IntFunction<Boolean> step =
          index -> {
            action.accept(index);
            return true;
          };
      fold(count, step, Boolean::logicalAnd);
    }
  }

  /** Maps {@code 0..count-1} to a list. */
  public static <R> List<R> map(int count, IntFunction<R> step) {
    if (count == 0) {
      return List.of();
    }
    return fold(
        count,
        index -> new ArrayList<>(List.of(step.apply(index))),
        (earlier, later) -> {
          earlier.addAll(later);
          return earlier;
        });
  }

  /**
   * Maps a stream of any length in order, a few items ahead of the reader. The inputs are pulled on
   * the reader's thread.
   */
  public static <T, R> Iterator<R> mapOrdered(Iterator<T> inputs, Function<T, R> step) {
    int ahead = threads() == 1 ? 1 : 2 * threads();
    Deque<ForkJoinTask<R>> pending = new ArrayDeque<>();
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return !pending.isEmpty() || inputs.hasNext();
      }

      @Override
      public R next() {
        while (pending.size() < ahead && inputs.hasNext()) {
          T input = inputs.next();
          if (pending.isEmpty() && (ahead == 1 || !inputs.hasNext())) {
            return step.apply(input);
          }
          pending.add(ForkJoinTask.adapt(() -> step.apply(input)).fork());
        }
        // Other threads take the oldest tasks; rather than wait for them, run the newest.
        ForkJoinTask<R> first = pending.remove();
        Iterator<ForkJoinTask<R>> newest = pending.descendingIterator();
        while (!first.isDone() && newest.hasNext()) {
          ForkJoinTask<R> task = newest.next();
          if (task.tryUnfork()) {
            task.quietlyInvoke();
          }
        }
        return first.join();
      }
    };
  }
}
