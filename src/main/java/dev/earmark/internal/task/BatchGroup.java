package dev.earmark.internal.task;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import dev.earmark.task.Result;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The batches made from one group of entries. Every engine groups and packs them this way. */
public record BatchGroup<A>(List<Batch<A>> batches, Summary summary) implements Serializable {
  private static final int GROUP_ENTRIES = 96;
  private static final long GROUP_BYTES = 8 << 20;

  /** What the user must hear about a group. */
  public record Summary(
      int batches, long frames, List<String> warnings, List<InputException> faults)
      implements Serializable {

    /** Passes on the warnings of groups in order, and stops at a fault unless told to skip it. */
    public static void report(List<Summary> groups, boolean skipBad, Listener listener) {
      long batches = 0;
      for (Summary group : groups) {
        group.warnings.forEach(listener::warn);
        for (InputException fault : group.faults) {
          if (!skipBad) {
            throw fault;
          }
          listener.warn("skipped " + fault.getMessage());
        }
        batches += group.batches;
      }
      InputException.require(
          batches > 0, "no input is left to train on; give at least one usable recording");
    }
  }

  /** Cuts entries into groups by their number and the sizes of their files. */
  public static List<List<Entry>> groups(List<Entry> entries) {
    List<Long> sizes = Parallel.map(entries.size(), index -> bytes(entries.get(index)));
    List<List<Entry>> groups = new ArrayList<>();
    long bytes = 0;
    for (int index = 0; index < entries.size(); index++) {
      bytes += sizes.get(index);
      if (index == 0
          || bytes > GROUP_BYTES
          || groups.get(groups.size() - 1).size() == GROUP_ENTRIES) {
        groups.add(new ArrayList<>());
        bytes = sizes.get(index);
      }
      groups.get(groups.size() - 1).add(entries.get(index));
    }
    return groups;
  }

  /** The size of an entry's file, or 0 if it has none that can be read. */
  public static long bytes(Entry entry) {
    Source source = entry.source();
    try {
      return source == null ? 0 : source.size();
    } catch (InputException reportedWhenRead) {
      return 0;
    }
  }

  /** Loads a group. */
  public static <A> BatchGroup<A> of(List<Entry> group, Loader<A> loader) {
    List<String> warnings = new ArrayList<>();
    List<InputException> faults = new ArrayList<>();
    Map<Object, List<Sequence<A>>> alike = new LinkedHashMap<>();
    for (var outcome : Parallel.map(group.size(), index -> Result.of(group.get(index), loader))) {
      warnings.addAll(outcome.warnings());
      if (outcome.fault() != null) {
        faults.add(outcome.fault());
        continue;
      }
      for (Sequence<A> sequence : outcome.get()) {
        // Frames of other dimensions stay apart, so that the trainer can name them.
        Object key = List.of(loader.batchKey(sequence.target()), sequence.frames().dimensions());
        alike.computeIfAbsent(key, absent -> new ArrayList<>()).add(sequence);
      }
    }
    List<Batch<A>> batches = new ArrayList<>();
    for (List<Sequence<A>> sequences : alike.values()) {
      batches.addAll(Batch.pack(sequences, (first, second) -> true));
    }
    long frames = batches.stream().mapToLong(batch -> batch.frames().count()).sum();
    return new BatchGroup<>(batches, new Summary(batches.size(), frames, warnings, faults));
  }
}
