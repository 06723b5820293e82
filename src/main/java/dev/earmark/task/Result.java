package dev.earmark.task;

import dev.earmark.corpus.Entry;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What some work made of one entry: a value or a fault, and the warnings on the way. */
public record Result<R>(
    Entry entry, @Nullable R value, @Nullable InputException fault, List<String> warnings)
    implements Serializable {
  /** Does the work here and now. */
  public static <R> Result<R> of(Entry entry, Engine.Work<R> work) {
    List<String> warnings = Collections.synchronizedList(new ArrayList<>());
    try {
      return new Result<>(
          entry, work.apply(entry, Listener.onWarning(warnings::add)), null, warnings);
    } catch (InputException fault) {
      return new Result<>(entry, null, fault, warnings);
    }
  }

  /** Does all the work behind some results. */
  static <R> List<Result<R>> all(Iterable<Result<R>> results) {
    List<Result<R>> all = new ArrayList<>();
    results.forEach(all::add);
    return all;
  }

  /**
   * Passes on the values of a first look at some entries. A fault is told when its entry is used.
   */
  static <R> void eachValue(Iterator<Result<R>> results, Consumer<R> action) {
    results.forEachRemaining(result -> Optional.ofNullable(result.value).ifPresent(action));
  }

  /** Whether there is a value. */
  public boolean succeeded() {
    return fault == null;
  }

  /** Returns the value, or throws the fault. */
  public R get() {
    if (fault != null) {
      throw fault;
    }
    return Objects.requireNonNull(value);
  }
}
