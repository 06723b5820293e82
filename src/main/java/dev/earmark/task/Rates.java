package dev.earmark.task;

import dev.earmark.corpus.Entry;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/**
 * Chooses a model's rate by its recordings. One that cannot be read is reported when it is used.
 */
final class Rates {
  private Rates() {}

  static boolean isRecording(Entry entry) {
    return Boolean.TRUE.equals(
        Result.of(entry, (own, listener) -> own.input().isRecording()).value());
  }

  /** The lowest rate among the recordings, at most the cap. A warning names any that lower it. */
  static int lowest(Engine engine, List<Entry> entries, int capHz, Listener listener) {
    TreeMap<Integer, List<String>> byRate = new TreeMap<>();
    engine
        .map(entries, (entry, silent) -> Math.min(capHz, entry.input().recording().rateHz()))
        .forEachRemaining(
            result -> {
              if (result.fault() == null) {
                byRate
                    .computeIfAbsent(result.get(), rate -> new ArrayList<>())
                    .add(result.entry().name());
              }
            });
    if (byRate.size() > 1) {
      listener.warn(
          Suggestions.some(byRate.firstEntry().getValue())
              + (": recorded at "
                  + byRate.firstKey()
                  + " Hz, so the other recordings are brought down to that too;")
              + (" leave out what is so low, or give `rate " + byRate.lastKey() + "`"));
    }
    return byRate.isEmpty() ? FrontEndOptions.USUAL_RATE_HZ : byRate.firstKey();
  }
}
