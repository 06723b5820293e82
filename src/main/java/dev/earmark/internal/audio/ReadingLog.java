package dev.earmark.internal.audio;

import dev.earmark.math.Listener;
import java.util.Locale;

/** Hears what is amiss with a recording that can be read all the same. */
public final class ReadingLog {
  private final String name;
  private final Listener listener;
  private volatile double missingSeconds;
  private volatile boolean warned;

  public ReadingLog(String name, Listener listener) {
    this.name = name;
    this.listener = listener;
  }

  /** Whether nothing was amiss. */
  boolean isClean() {
    return !warned;
  }

  void warn(String message) {
    warned = true;
    listener.warn(name + ": " + message);
  }

  /** The header is wrong about the length. */
  void wrongLength(double claimedSeconds, double seconds) {
    missing(claimedSeconds - seconds);
    warn(
        String.format(
            Locale.ROOT,
            "%s: it should have %.3f s, but has %.3f s; using all that is there",
            seconds < claimedSeconds
                ? "the file is cut short"
                : "the file is longer than its header says",
            claimedSeconds,
            seconds));
  }

  void missing(double seconds) {
    missingSeconds = Math.max(0, seconds);
  }

  double missingSeconds() {
    return missingSeconds;
  }
}
