package dev.earmark.math;

/** Hears about work as it goes on. Calls may come from any thread. */
public interface Listener {
  /** Ignores everything. */
  Listener SILENT = new Listener() {};

  /** Something that the user should know, though the work goes on. */
  default void warn(String message) {}

  /** A stage has done so much of its total. The total is 0 when it is not known. */
  default void progress(String stage, long done, long total) {}
}
