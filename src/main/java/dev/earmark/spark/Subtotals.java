package dev.earmark.spark;

import dev.earmark.internal.math.Shards;
import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of a run of neighbouring shards, merged as far as the tree of {@link
 * Parallel#fold} allows: at most two for each of its levels. Rounding is then that of a local fold,
 * wherever the runs are cut.
 */
final class Subtotals<R> implements Serializable {
  private static final long serialVersionUID = 1;

  private record Node<R>(int from, int to, R value) implements Serializable {}

  private final int shards;
  private final Shards.Merge<R> merge;
  private final List<Node<R>> nodes = new ArrayList<>();

  /** A fault travels as a result, since Spark would retry a task that throws and then bury it. */
  private @Nullable InputException fault;

  /** An empty run in a fold of so many shards. */
  Subtotals(int shards, Shards.Merge<R> merge) {
    this.shards = shards;
    this.merge = merge;
  }

  /** Takes the statistics of the next shard. */
  void add(int shard, R value) {
    push(new Node<>(shard, shard + 1, value));
  }

  /** Takes the next run. */
  void add(Subtotals<R> later) {
    try {
      if (fault == null) {
        later.nodes.forEach(this::push);
        fault = later.fault;
      }
    } catch (InputException unmergeable) {
      fail(unmergeable);
    }
  }

  /** Ends this run with a fault. */
  void fail(InputException cause) {
    fault = cause;
  }

  /** The statistics of all the shards, or the first fault. */
  R total() {
    if (fault != null) {
      throw fault;
    }
    if (nodes.size() != 1 || nodes.get(0).to - nodes.get(0).from != shards) {
      throw new IllegalStateException("some shards are missing from the fold");
    }
    return nodes.get(0).value;
  }

  private void push(Node<R> next) {
    Node<R> node = next;
    while (!nodes.isEmpty() && isSubtree(nodes.get(nodes.size() - 1).from, node.to)) {
      Node<R> earlier = nodes.remove(nodes.size() - 1);
      node = new Node<>(earlier.from, node.to, merge.apply(earlier.value, node.value));
    }
    nodes.add(node);
  }

  private boolean isSubtree(int from, int to) {
    int low = 0;
    int high = shards;
    while (low != from || high != to) {
      int middle = (low + high) >>> 1;
      if (to <= middle) {
        high = middle;
      } else if (from >= middle) {
        low = middle;
      } else {
        return false;
      }
    }
    return true;
  }
}
