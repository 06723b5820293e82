package dev.earmark.corpus;

import dev.earmark.internal.audio.FfmpegBatch;
import dev.earmark.internal.corpus.RecordingName;
import dev.earmark.internal.corpus.RecordingNames;
import dev.earmark.internal.math.Limits;
import dev.earmark.internal.matrix.KaldiArchive;
import dev.earmark.internal.matrix.MatrixFiles;
import dev.earmark.io.Source;
import dev.earmark.label.LabelOptions;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Recordings or frame matrices in order, with what is known about each. Making one reads no audio
 * and no label file, so a missing or bad input shows only when its entry is used.
 */
public final class Corpus {
  /** The entries before they have been given their ids. */
  private final List<Entry> given;

  /** The lists and archives that named them. */
  private final List<Source> lists;

  private @Nullable List<Entry> entries;

  private Corpus(List<Entry> given, List<Source> lists) {
    this.given = List.copyOf(given);
    this.lists = List.copyOf(lists);
  }

  /**
   * Files and folders. The labels of each lie beside it, or else its class is its folder's name. A
   * folder with a {@code wav.scp} is a Kaldi data folder.
   */
  public static Corpus of(Path... inputs) {
    return fromInputs(Arrays.stream(inputs).map(Source::of).toList());
  }

  /** Entries made in any way, such as from samples or frames in memory. */
  public static Corpus of(List<Entry> entries) {
    return new Corpus(entries, List.of());
  }

  /** As {@link #of(Path...)}, from any kind of source. */
  public static Corpus fromInputs(List<Source> inputs) {
    return fromInputs(inputs, Listener.SILENT);
  }

  /** The same, with a note of the files that a folder leaves out. */
  public static Corpus fromInputs(List<Source> inputs, Listener listener) {
    Inputs found = new Inputs(listener);
    List<Entry> entries = new ArrayList<>();
    for (Source input : inputs) {
      entries.addAll(found.expand(input));
    }
    return new Corpus(entries, found.lists());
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
    Inputs found = new Inputs(listener);
    List<Entry> entries = ListReader.read(list, found, listener);
    found.lists().add(list);
    return new Corpus(entries, found.lists()).withLabels(null, LabelOptions.defaults());
  }

  /**
   * Says where the label files are and how to read them. Renaming also applies to classes and to
   * the words of transcripts.
   *
   * @param labels one file for all the entries, or a folder; null to look beside each recording
   */
  public Corpus withLabels(@Nullable Source labels, LabelOptions options) {
    return new Corpus(new LabelFinder(labels, options).attachTo(given), lists);
  }

  /** One channel of each recording, counted from 1, in place of the mean of all. */
  public Corpus withChannel(int number) {
    Limits.within("the channel", number, 1, Limits.CHANNELS);
    if (!given.isEmpty() && given.stream().allMatch(entry -> entry.info().frameSeconds() > 0)) {
      throw InputException.noEffect("channel", "on frame matrices");
    }
    return new Corpus(given.stream().map(entry -> entry.withChannel(number)).toList(), lists);
  }

  /**
   * One transcript for every recording that has no text of its own. It beats any file beside one.
   */
  public Corpus withText(String text) {
    if (given.stream().allMatch(Entry::hasText)) {
      throw InputException.noEffect("text", "where every recording has its own");
    }
    return new Corpus(
        given.stream().map(entry -> entry.hasText() ? entry : entry.withText(text)).toList(),
        lists);
  }

  /** These entries and then another corpus's. */
  public Corpus plus(Corpus other) {
    return new Corpus(
        Stream.concat(given.stream(), other.given.stream()).toList(),
        Stream.concat(lists.stream(), other.lists.stream()).toList());
  }

  /**
   * The entries, each with an {@link Entry#id} of its own. Those of a larger corpus keep theirs.
   */
  public synchronized List<Entry> entries() {
    if (entries == null) {
      Set<String> ids = new HashSet<>();
      List<RecordingNames.Origin> origins = new ArrayList<>();
      boolean settled = true;
      for (Entry entry : given) {
        settled = settled && entry.identity != null && ids.add(entry.id().toLowerCase(Locale.ROOT));
        origins.add(entry.origin);
      }
      List<Entry> identified = new ArrayList<>(given);
      List<RecordingName> names = settled ? List.of() : RecordingNames.of(origins);
      List<@Nullable FfmpegBatch> batches =
          settled
              ? List.of()
              : FfmpegBatch.plan(given.stream().<@Nullable Source>map(Entry::source).toList());
      for (int index = 0; index < names.size(); index++) {
        identified.set(index, given.get(index).placed(names.get(index), batches.get(index)));
      }
      entries = List.copyOf(identified);
    }
    return entries;
  }

  public int size() {
    return given.size();
  }

  /**
   * For a job that uses the labels: refuses a renaming rule, a tier or a unit that has no effect on
   * any of them, and warns if other folders could be the classes.
   */
  public void checkLabels(Listener listener) {
    entries().stream()
        .collect(
            Collectors.groupingBy(
                entry -> entry.finder.options(), LinkedHashMap::new, Collectors.toList()))
        .forEach((options, alike) -> LabelChecks.requireEffect(alike, options));
    LabelChecks.warnOfNestedClasses(entries(), listener);
  }

  /**
   * For a fit: the names of the columns of the matrix files, or nothing if they have no header.
   * Refuses matrices whose frames seem to be their columns.
   */
  public List<String> checkMatrices(Listener listener) {
    List<Source> matrices =
        given.stream()
            .map(Entry::source)
            .filter(Objects::nonNull)
            .filter(MatrixFiles::isMatrix)
            .toList();
    return MatrixFiles.checkForFitting(matrices, listener);
  }

  /** The files that no output may replace: inputs, lists, label files and transcripts. */
  public List<Source> sources() {

    Set<Source> sources = new LinkedHashSet<>(lists);
    for (Entry entry : entries()) {
      Source source = entry.source();
      if (source != null) {
        sources.add(source instanceof KaldiArchive.Member member ? member.archive() : source);
        sources.addAll(entry.finder.stated(entry));
        sources.addAll(entry.finder.beside.of(source, entry.identity().baseName()));
      }
    }
    return List.copyOf(sources);
  }
}
