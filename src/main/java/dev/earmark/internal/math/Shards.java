package dev.earmark.internal.math;

import dev.earmark.math.Parallel;
import java.io.Serializable;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * Training data in parts: in memory, on disk or on a cluster. A trainer sees it only through {@link
 * #fold}, so whatever its steps capture and return must be serializable.
 */
public interface Shards<T> extends AutoCloseable {
  /** Maps a shard to its statistics. */
  interface Step<T, R> extends Function<T, R>, Serializable {}

  /** Merges the statistics of earlier and later shards. It may change and return the first. */
  interface Merge<R> extends BinaryOperator<R>, Serializable {}

  /** The number of shards, at least one. */
  int count();

  /** One shard, for minibatch training. On a cluster this is slow. */
  T get(int index);

  /** Maps every shard and merges the results, in an order that depends on the data alone. */
  default <R> R fold(Step<T, R> step, Merge<R> merge) {
    return Parallel.fold(count(), index -> step.apply(get(index)), merge);
  }

  /** Frees whatever holds the shards. */
  @Override
  default void close() {}

  /** Shards in memory. */
  static <T> Shards<T> of(List<T> shards) {
    return new Shards<>() {
      @Override
      public int count() {
        return shards.size();
      }

      @Override
      public T get(int index) {
        return shards.get(index);
      }
    };
  }
}
