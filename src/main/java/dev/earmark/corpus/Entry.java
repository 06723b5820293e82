package dev.earmark.corpus;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Input;
import dev.earmark.internal.audio.FfmpegBatch;
import dev.earmark.internal.corpus.RecordingName;
import dev.earmark.internal.corpus.RecordingNames;
import dev.earmark.internal.corpus.RecordingNames.Origin;
import dev.earmark.internal.io.Lines;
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
import org.jspecify.annotations.Nullable;

/** One recording or matrix, and what is known about it. Its files are read only when asked for. */
public final class Entry implements Serializable, Cloneable {
  private static final long serialVersionUID = 3;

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

  // What was said of it. These are set only on a fresh copy, before anyone else sees it.
  final Origin origin;
  @Nullable RecordingName identity;
  int channel;
  @Nullable String label;
  @Nullable String text;
  @Nullable List<String> words;
  @Nullable List<Utterance> utterances;
  @Nullable Annotation annotation;
  @Nullable Source labelFile;
  LabelFinder finder;

  /** Null if the entry's folder is never its class, as in a list. */
  @Nullable Neighbours neighbours;

  private @Nullable Source source;
  private @Nullable Input input;
  private @Nullable String fault;
  private @Nullable String group;
  private transient @Nullable FfmpegBatch batch;
  private transient volatile @Nullable Truth truth;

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

  Source requireSource(String otherwise) {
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
    return truth().label();
  }

  String folderName() {
    Source folder = source == null ? null : source.parent();
    return folder == null ? "" : folder.fileName();
  }

  /** The transcript as labels, after renaming, or nothing. A word renamed to nothing is dropped. */
  public List<String> words() {
    return truth().words();
  }

  /**
   * What is said, by start, or nothing if there is no transcript. The first of these counts: the
   * entry's text, a transcript or a file of utterances that was named for it, one beside it.
   */
  public List<Utterance> utterances() {
    return truth().utterances();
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
    return truth().kind();
  }

  /** Whether there are labels with times. */
  public boolean hasAnnotation() {
    return truth().hasAnnotation();
  }

  /** Reads the labelled spans, renamed. An entry without a label file is a fault. */
  public Annotation annotation() {
    return truth().annotation();
  }

  /** The same for every tier, by name. A label file without tiers has one, with the empty name. */
  public Map<String, Annotation> tiers() {
    return truth().tiers();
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
      copy.truth = null;
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  RecordingName identity() {
    return identity != null ? identity : RecordingNames.of(List.of(origin)).get(0);
  }

  /** What follows from all that is known. It keeps the label files once it has read them. */
  Truth truth() {
    Truth known = truth;
    if (known == null) {
      known = new Truth(this);
      truth = known;
    }
    return known;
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
}
