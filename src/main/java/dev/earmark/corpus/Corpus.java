package dev.earmark.corpus;

import dev.earmark.internal.math.Limits;
import dev.earmark.io.Source;
import dev.earmark.label.LabelOptions;
import dev.earmark.math.Listener;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Recordings or frame matrices in order, with what is known about each. Making one reads no audio
 * and no label file, so a missing or bad input shows only when its entry is used.
 */
public final class Corpus {
  private final List<Entry> entries;

  private Corpus(List<Entry> entries) {
    this.entries = List.copyOf(entries);
  }

  /**
   * Files and folders. The class of each is its folder's name, and its annotation lies beside it.
   */
  public static Corpus of(Path... inputs) {
    return fromInputs(Arrays.stream(inputs).map(Source::of).toList());
  }

  /** Entries made in any way, such as from samples or frames in memory. */
  public static Corpus of(List<Entry> entries) {
    return new Corpus(entries);
  }

  /** As {@link #of(Path...)}, from any kind of source. */
  public static Corpus fromInputs(List<Source> inputs) {
    LabelFinder finder = new LabelFinder(null, LabelOptions.defaults());
    List<Entry> entries = new ArrayList<>();
    for (Source input : inputs) {
      entries.addAll(Folders.expand(input, finder));
    }
    return new Corpus(entries);
  }

  /**
   * The rows of a CSV file with the column {@code path}, relative to the list, and any of {@code
   * label}, {@code text}, {@code annotation} and {@code group}.
   */
  public static Corpus fromList(Path list) {
    return fromList(Source.of(list), Listener.SILENT);
  }

  /** As {@link #fromList(Path)}, with warnings of columns and labels that look like slips. */
  public static Corpus fromList(Source list, Listener listener) {
    return new Corpus(ListReader.read(list, listener)).withLabels(null, LabelOptions.defaults());
  }

  /**
   * Says where the label files are and how to read them. Renaming also applies to classes and to
   * the words of transcripts.
   *
   * @param labels one file for all the entries, or a folder; null to look beside each recording
   */
  public Corpus withLabels(@Nullable Source labels, LabelOptions options) {
    return new Corpus(new LabelFinder(labels, options).attachTo(entries));
  }

  /** One channel of each recording, counted from 1, in place of the mean of all. */
  public Corpus withChannel(int number) {
    Limits.within("the channel", number, 1, Limits.CHANNELS);
    return new Corpus(entries.stream().map(entry -> entry.withChannel(number)).toList());
  }

  /** These entries and then another corpus's. */
  public Corpus plus(Corpus other) {
    List<Entry> all = new ArrayList<>(entries);
    all.addAll(other.entries);
    return new Corpus(all);
  }

  public List<Entry> entries() {
    return entries;
  }

  public int size() {
    return entries.size();
  }

  /** The files that no output may replace: the inputs and their label files. */
  public List<Source> sources() {
    return sources(true);
  }

  /** The same without the label files that only lie beside the inputs, and that nobody named. */
  public List<Source> statedSources() {
    return sources(false);
  }

  private List<Source> sources(boolean beside) {
    List<Source> sources = new ArrayList<>();
    for (Entry entry : entries) {
      entry.addSourcesTo(sources, beside);
    }
    return sources;
  }
}
