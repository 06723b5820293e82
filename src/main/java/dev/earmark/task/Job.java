package dev.earmark.task;

import dev.earmark.math.Options;
import org.jspecify.annotations.Nullable;

/**
 * The settings of some work on a corpus, and where it runs. A job may be run any number of times.
 *
 * @param <J> the subclass
 */
public abstract class Job<J extends Job<J>> extends Options<J> {
  private static final long serialVersionUID = 1;

  private transient @Nullable Engine engine;

  Job() {}

  /** This job on a cluster, or on any other engine. */
  public J on(Engine other) {
    return with("spark", copy -> ((Job<J>) copy).engine = other);
  }

  Engine engine() {
    return engine != null ? engine : Engine.local();
  }
}
