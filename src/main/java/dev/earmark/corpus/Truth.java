package dev.earmark.corpus;

import dev.earmark.corpus.Entry.Reference;
import dev.earmark.internal.corpus.FoundLabels;
import dev.earmark.internal.io.Lines;
import dev.earmark.io.Source;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelOptions;
import dev.earmark.math.InputException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides what is true of an entry. What the user stated comes first, then the label files and
 * transcripts beside it, and last the name of its folder.
 */
final class Truth {
  private final Entry entry;
  private final LabelOptions options;
  private volatile @Nullable FoundLabels found;

  Truth(Entry entry) {
    this.entry = entry;
    options = entry.finder.options();
  }

  Reference kind() {
    if (entry.annotation != null) {
      return Reference.SPANS;
    }
    if (isStated()) {
      return found().hasTranscript() && !found().hasLabels() ? Reference.TEXT : Reference.SPANS;
    }
    if (entry.label != null || (entry.words != null && !entry.words.isEmpty())) {
      return entry.label != null ? Reference.LABEL : Reference.TEXT;
    }
    if (entry.utterances != null) {
      boolean sentences =
          entry.utterances.stream().anyMatch(said -> Lines.words(said.text()).size() > 1);
      return sentences ? Reference.TEXT : Reference.SPANS;
    }
    if (found().hasLabels() || found().hasTranscript()) {
      return found().hasLabels() ? Reference.SPANS : Reference.TEXT;
    }
    if (entry.neighbours != null && entry.neighbours.anyIsLabelled()) {
      return Reference.SPANS; // Its label file is missing, which shows when that is read.
    }
    return givenLabel() != null ? Reference.LABEL : Reference.NONE;
  }

  @Nullable String label() {
    String given = givenLabel();
    return given == null ? null : options.rename(given);
  }

  private @Nullable String givenLabel() {
    boolean byFolder =
        entry.label == null && entry.neighbours != null && !entry.neighbours.anyIsLabelled();
    return byFolder && !entry.folderName().isEmpty() ? entry.folderName() : entry.label;
  }

  List<String> words() {
    return givenWords().stream().map(options::rename).filter(word -> !word.isEmpty()).toList();
  }

  private List<String> givenWords() {
    if (entry.words != null) {
      return entry.words;
    }
    String all =
        entry.utterances != null
            ? entry.utterances.stream().map(Utterance::text).collect(Collectors.joining(" "))
            : found().transcript();
    return all == null ? List.of() : Lines.words(all);
  }

  /** Every label as it is spelt before renaming: the class, the words, and those in files. */
  Set<String> spellings() {
    Set<String> all = new HashSet<>(givenWords());
    Optional.ofNullable(givenLabel()).ifPresent(all::add);
    if (entry.utterances != null) {
      entry.utterances.forEach(said -> all.add(Utterances.label(said)));
    }
    found().timed().forEach(labels -> all.addAll(labels.spellings()));
    return all;
  }

  List<Utterance> utterances() {
    if (entry.text != null) {
      return List.of(Utterances.whole(entry.text, entry.speaker(), entry.channel));
    }
    Source source = entry.source();
    if (entry.utterances != null || source == null) {
      return Objects.requireNonNullElse(entry.utterances, List.of());
    }
    List<Utterance> said = Utterances.of(found(), entry);
    if (said.isEmpty() && isStated()) {
      said = Utterances.of(entry.finder.read(entry, source, false), entry);
    }
    if (said.isEmpty()) {
      entry.finder.beside.refuseUnread(source);
    }
    return said;
  }

  boolean hasAnnotation() {
    return entry.annotation != null
        || found().hasLabels()
        || (entry.utterances != null && kind() == Reference.SPANS);
  }

  Annotation annotation() {
    Annotation own = ownAnnotation();
    return own != null ? own : require(FoundLabels::annotation);
  }

  Map<String, Annotation> tiers() {
    Annotation own = ownAnnotation();
    return own != null ? Map.of("", own) : require(FoundLabels::tiers);
  }

  private @Nullable Annotation ownAnnotation() {
    return entry.annotation == null && entry.utterances != null && !isStated()
        ? Utterances.asSpans(entry.utterances, entry, options)
        : entry.annotation;
  }

  /** A part of the label files. It is a fault to have none, and every fault names the entry. */
  private <T> T require(Function<FoundLabels, T> part) {
    Source recording = entry.requireSource("it has no annotation; give it one");
    try {
      if (!found().hasLabels() && !found().hasTranscript()) {
        throw entry.finder.missing(entry, recording);
      }
      return part.apply(found());
    } catch (InputException e) {
      throw String.valueOf(e.getMessage()).contains(recording.baseName()) ? e : e.in(entry.name());
    }
  }

  /** Whether the user said where its label files are. */
  private boolean isStated() {
    return entry.labelFile != null || entry.finder.isStated();
  }

  /** The label files that were stated, or else those beside the input. */
  FoundLabels found() {
    FoundLabels files = found;
    if (files == null) {
      Source source = entry.source();
      files = source == null ? FoundLabels.NONE : entry.finder.read(entry, source, isStated());
      found = files;
    }
    return files;
  }
}
