package dev.earmark.corpus;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Input;
import dev.earmark.internal.audio.FfmpegBatch;
import dev.earmark.internal.corpus.FoundLabels;
import dev.earmark.internal.corpus.RecordingName;
import dev.earmark.internal.corpus.RecordingNames;
import dev.earmark.internal.corpus.RecordingNames.Origin;
import dev.earmark.internal.label.Lines;
import dev.earmark.internal.matrix.MatrixFiles;
import dev.earmark.io.Source;
import dev.earmark.label.Annotation;
import dev.earmark.label.RecordingInfo;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One recording or matrix, and what is known about it. Its files are read only when asked for. */
public final class Entry implements Serializable, Cloneable {
  private static final long serialVersionUID = 2;

  /** The kinds of truth that an entry may have. */
  public enum Reference {
    /** Labelled spans: {@link #annotation}. */
    SPANS,
    /** One class for all of it: {@link #label}. */
    LABEL,
    /** A transcript: {@link #words}. */
    TEXT,
    NONE
  }

  // These are set only on a fresh copy, before anyone else sees it.
  private final Origin origin;
  private @Nullable RecordingName identity;
  private @Nullable Source source;
  private @Nullable Input input;
  private @Nullable String fault;
  private int channel;
  private @Nullable String label;
  private @Nullable String group;
  private @Nullable String text;
  private @Nullable List<String> words;
  private @Nullable List<Utterance> utterances;
  private @Nullable Annotation annotation;
  private @Nullable Source labelFile;
  private LabelFinder finder;

  /** Null if the entry's folder is never its class, as in a list. */
  private @Nullable Neighbours neighbours;

  private transient @Nullable FfmpegBatch batch;
  private transient volatile @Nullable FoundLabels found;

  private Entry(Origin origin, LabelFinder finder) {
    this.origin = origin;
    this.finder = finder;
  }

  /** An audio file or a matrix file. */
  public static Entry of(Source source) {
    return of(source, source.baseName(), null, new LabelFinder());
  }

  /** A recording, such as samples in memory. */
  public static Entry of(Recording recording) {
    return of(Input.of(recording));
  }

  /** Frames in memory. */
  public static Entry of(Frames frames) {
    return of(Input.of(frames));
  }

  /** Any input. */
  public static Entry of(Input input) {
    return new Entry(Origin.of(input.name()), new LabelFinder()).withInput(input);
  }

  static Entry of(Source source, String id, @Nullable Source folder, LabelFinder finder) {
    String within = folder == null ? null : folder.location();
    Entry entry = new Entry(new Origin(source.name(), source.location(), id, within), finder);
    entry.source = source;
    return entry;
  }

  /** Stands for an input that gave no files, so that its fault is reported in its turn. */
  static Entry failing(String name, InputException fault, LabelFinder finder) {
    return new Entry(Origin.of(name), finder).with(copy -> copy.fault = fault.getMessage());
  }

  /** The path as the user or the list gave it. */
  public String name() {
    return origin.given();
  }

  /**
   * The path within the corpus, with slashes and without its extension, such as {@code anna/take}.
   * No other entry of the corpus has it, in any letter case.
   */
  public String id() {
    return identity != null ? identity.id() : origin.id();
  }

  /** What a {@link dev.earmark.label.LabelWriter} needs to know. */
  public RecordingInfo info() {
    double inMemory = input == null || input.isRecording() ? 0 : MatrixFiles.USUAL_HOP_SECONDS;
    double frameSeconds = source != null ? MatrixFiles.frameSeconds(source) : inMemory;
    Path file = source == null || source.parent() == null ? null : source.file();
    return new RecordingInfo(
        name(), id(), frameSeconds > 0 ? null : file, channel, frameSeconds, null, List.of());
  }

  /** The file, or null for an input in memory. */
  public @Nullable Source source() {
    return source;
  }

  /** The samples or frames. This may throw {@link InputException}, as reading them may. */
  public Input input() {
    if (input != null) {
      return input;
    }
    Source file = requireSource("it has no samples");

    return channel == 0 && batch == null
        ? Input.of(file)
        : Input.of(file).map(all -> all.inBatch(batch).withChannel(channel));
  }

  private Source requireSource(String otherwise) {
    if (source == null) {
      throw InputException.of("%s", fault != null ? fault : name() + ": " + otherwise);
    }
    return source;
  }

  /**
   * The class, after renaming: the list's, or else the folder's name. A folder is no class where
   * the recordings have label files.
   */
  public @Nullable String label() {
    String given = givenLabel();
    return given == null ? null : finder.options().rename(given);
  }

  private @Nullable String givenLabel() {
    boolean byFolder = label == null && neighbours != null && !neighbours.anyIsLabelled();
    return byFolder && !folderName().isEmpty() ? folderName() : label;
  }

  private String folderName() {
    Source folder = source == null ? null : source.parent();
    return folder == null ? "" : folder.fileName();
  }

  /** The transcript as labels, after renaming, or nothing. A word renamed to nothing is dropped. */
  public List<String> words() {
    return givenWords().stream()
        .map(finder.options()::rename)
        .filter(word -> !word.isEmpty())
        .toList();
  }

  private List<String> givenWords() {
    if (words != null) {
      return words;
    }
    String all =
        utterances != null
            ? utterances.stream().map(Utterance::text).collect(Collectors.joining(" "))
            : found().transcript();
    return all == null ? List.of() : Lines.words(all);
  }

  /**
   * What is said, by start, or nothing if there is no transcript. The first of these counts: the
   * entry's text, a transcript or a file of utterances that was named for it, one beside it.
   */
  public List<Utterance> utterances() {
    if (text != null) {
      return List.of(Utterances.whole(text, speaker(), channel));
    }
    return utterances != null
        ? utterances
        : source == null ? List.of() : finder.utterances(this, source);
  }

  /** The speaker or other group that cross-validation keeps together. */
  public @Nullable String group() {
    return group;
  }

  /** The group, or else the folder's name. */
  public String speaker() {
    return group != null ? group : folderName();
  }

  /** The label of the time that an annotation or a transcript leaves out. */
  public String background() {
    return finder.options().rename(finder.options().background());
  }

  /** The truth to train on or compare with. What the user stated beats what lies on the disk. */
  public Reference reference() {
    if (annotation != null || isStated()) {
      return annotation == null && found().hasTranscript() && !found().hasLabels()
          ? Reference.TEXT
          : Reference.SPANS;
    }
    if (label != null || (words != null && !words.isEmpty())) {
      return label != null ? Reference.LABEL : Reference.TEXT;
    }
    if (utterances != null) {
      boolean sentences = utterances.stream().anyMatch(said -> Lines.words(said.text()).size() > 1);
      return sentences ? Reference.TEXT : Reference.SPANS;
    }
    if (found().hasLabels() || found().hasTranscript()) {
      return found().hasLabels() ? Reference.SPANS : Reference.TEXT;
    }
    // Among recordings that have label files, this one's is missing.
    return givenLabel() != null
        ? Reference.LABEL
        : neighbours != null && neighbours.anyIsLabelled() ? Reference.SPANS : Reference.NONE;
  }

  /** Whether there are labels with times. */
  public boolean hasAnnotation() {
    return annotation != null
        || found().hasLabels()
        || (utterances != null && reference() == Reference.SPANS);
  }

  /** Reads the labelled spans, renamed. An entry without a label file is a fault. */
  public Annotation annotation() {
    Annotation own = ownAnnotation();
    return own != null ? own : read(FoundLabels::annotation);
  }

  /** The same for every tier, by name. A label file without tiers has one, with the empty name. */
  public Map<String, Annotation> tiers() {
    Annotation own = ownAnnotation();
    return own != null ? Map.of("", own) : read(FoundLabels::tiers);
  }

  private @Nullable Annotation ownAnnotation() {
    return annotation == null && utterances != null && !isStated()
        ? Utterances.asSpans(utterances, this, finder.options())
        : annotation;
  }

  private <T> T read(Function<FoundLabels, T> part) {
    return finder.require(this, requireSource("it has no annotation; give it one"), part);
  }

  /** The same labels for other samples or frames, such as a noisy copy. */
  public Entry withInput(Input other) {
    return with(copy -> copy.input = other);
  }

  public Entry withLabel(String other) {
    return with(copy -> copy.label = other);
  }

  /** This entry with a transcript as people write one. */
  public Entry withText(String transcript) {
    return withWords(Lines.words(transcript)).with(copy -> copy.text = transcript);
  }

  public Entry withWords(List<String> transcript) {
    return with(copy -> copy.words = List.copyOf(transcript))
        .with(copy -> copy.text = String.join(" ", transcript));
  }

  Entry withUtterances(List<Utterance> spoken) {
    return with(copy -> copy.utterances = List.copyOf(spoken));
  }

  public Entry withGroup(String other) {
    return with(copy -> copy.group = other);
  }

  /** This entry with labelled spans, which are taken as they are. */
  public Entry withAnnotation(Annotation other) {
    return with(copy -> copy.annotation = other);
  }

  Entry withChannel(int number) {
    Entry copy = with(same -> same.channel = number);
    copy.input = input == null ? null : input.map(all -> all.withChannel(number));
    return copy;
  }

  Entry withLabelFile(Source file) {
    return with(copy -> copy.labelFile = file);
  }

  Entry withFinder(LabelFinder other) {
    return with(copy -> copy.finder = other);
  }

  Entry placed(RecordingName name, @Nullable FfmpegBatch decodedWith) {
    Entry copy = with(same -> same.identity = name);
    copy.batch = decodedWith;
    return copy;
  }

  Entry inClassFolder(@Nullable Neighbours others) {
    return with(copy -> copy.neighbours = others);
  }

  private Entry with(Consumer<Entry> change) {
    try {
      Entry copy = (Entry) clone();
      copy.found = null;
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  Origin origin() {
    return origin;
  }

  boolean isIdentified() {
    return identity != null;
  }

  RecordingName identity() {
    return identity != null ? identity : RecordingNames.of(List.of(origin)).get(0);
  }

  LabelFinder finder() {
    return finder;
  }

  int channel() {
    return channel;
  }

  @Nullable Source listedLabelFile() {
    return labelFile;
  }

  boolean isStated() {
    return labelFile != null || finder.isStated();
  }

  /** The label files that were stated, or else those beside the input. */
  FoundLabels found() {
    FoundLabels files = found;
    if (files == null) {
      files = source == null ? FoundLabels.NONE : finder.read(this, source, isStated());
      found = files;
    }
    return files;
  }

  /** The class as the list or the folder spells it, and the words of the transcript. */
  Stream<String> givenLabels() {
    Stream<String> spoken =
        utterances == null ? Stream.empty() : utterances.stream().map(Utterances::label);
    return Stream.of(Stream.ofNullable(givenLabel()), givenWords().stream(), spoken)
        .flatMap(part -> part);
  }

  @Override
  public String toString() {
    return name();
  }

  /**
   * Whether the transcript was given with the entry, as in a list, and is in no file of its own.
   */
  public boolean hasText() {
    return text != null || utterances != null;
  }

  boolean hasListedLabel() {
    return label != null;
  }
}
