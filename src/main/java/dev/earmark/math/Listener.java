package dev.earmark.math;

import java.util.function.Consumer;

/** Hears about work as it goes on. Calls may come from any thread. */
public interface Listener {
  /** Ignores everything. */
  Listener SILENT = new Listener() {};

  /** A listener to progress alone, which may be a lambda. */
  @FunctionalInterface
  interface Progress extends Listener {
    @Override
    void progress(String stage, long done, long total);
  }

  /** A listener from a lambda: {@code Listener.onProgress((stage, done, total) -> ...)}. */
  static Listener onProgress(Progress progress) {
    return progress;
  }

  /** A listener to warnings and failed inputs: {@code Listener.onWarning(log::warning)}. */
  static Listener onWarning(Consumer<String> sink) {
    return new Listener() {
      @Override
      public void warn(String message) {
        sink.accept(message);
      }
    };
  }

  /** Something that was found or chosen, and that needs no action. */
  default void note(String message) {}

  /** Something that the user should know, though the work goes on. */
  default void warn(String message) {}

  /** An input could not be processed. The work goes on with the others. */
  default void failed(InputException fault) {
    warn(String.valueOf(fault.getMessage()));
  }

  /** A stage has done so much of its total. The total is 0 when it is not known. */
  default void progress(String stage, long done, long total) {}
}
