package dev.earmark.corpus;

import dev.earmark.internal.corpus.FoundLabels;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.io.Source;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.LabelUnit;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What can be said of the labels only when the whole corpus is in view. */
final class LabelChecks {
  private LabelChecks() {}

  /** Refuses options that nothing in the corpus responds to. */
  static void requireEffect(List<Entry> entries, LabelOptions options) {
    if (options.renames().isEmpty() && options.tier() == null && options.unit() == LabelUnit.AUTO) {
      return;
    }
    List<FoundLabels> found =
        Parallel.map(entries.size(), index -> entries.get(index).truth().found());
    if (found.stream().anyMatch(FoundLabels::hasFault)) {
      return; // That fault is the thing to say, and the file may hold what the options are for.
    }
    Set<String> spellings = new HashSet<>();
    entries.forEach(entry -> spellings.addAll(entry.truth().spellings()));
    options.requireEffect(spellings, found.stream().anyMatch(FoundLabels::takesTier));
    if (options.unit() != LabelUnit.AUTO && found.stream().noneMatch(FoundLabels::hasLabels)) {
      throw InputException.noEffect("label-unit", "without label files");
    }
  }

  /** In {@code yes/anna/1.wav} and {@code no/anna/1.wav}, either folder could be the class. */
  static void warnOfNestedClasses(List<Entry> entries, Listener listener) {
    Set<String> outer = new TreeSet<>();
    Set<String> inner = new TreeSet<>();
    for (Entry entry : entries) {
      Source source = entry.source();
      Source folder = source == null ? null : source.parent();
      Source above = folder == null ? null : folder.parent();
      if (folder != null
          && above != null
          && entry.label == null
          && entry.reference() == Entry.Reference.LABEL) {
        inner.add(folder.fileName());
        outer.add(above.fileName());
      }
    }
    if (outer.size() > 1) {
      listener.warn(
          String.format(
              "the classes are the folders that hold the recordings (%s), not those above (%s); if"
                  + " those are meant, give a `list` with the columns path and label, a row a folder",
              Suggestions.some(inner), Suggestions.some(outer)));
    }
  }
}
