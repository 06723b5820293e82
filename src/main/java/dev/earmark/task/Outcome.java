package dev.earmark.task;

import dev.earmark.corpus.Entry;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What became of a job on one entry: a value or a fault, and the warnings on the way. */
public record Outcome<R>(
    Entry entry, @Nullable R value, @Nullable InputException fault, List<String> warnings)
    implements Serializable {

  /** Runs a job here and now. */
  public static <R> Outcome<R> of(Entry entry, Engine.Work<R> work) {
    List<String> warnings = Collections.synchronizedList(new ArrayList<>());
    Listener collector =
        new Listener() {
          @Override
          public void warn(String message) {
            warnings.add(message);
          }
        };
    try {
      return new Outcome<>(entry, work.apply(entry, collector), null, warnings);
    } catch (InputException fault) {
      return new Outcome<>(entry, null, fault, warnings);
    }
  }

  /** Passes the warnings on, then returns the value or throws the fault. */
  public R get(Listener listener) {
    warnings.forEach(listener::warn);
    if (fault != null) {
      throw fault;
    }
    return Objects.requireNonNull(value);
  }
}
