package dev.earmark.corpus;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Input;
import dev.earmark.io.Source;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelOptions;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One recording or matrix, and what is known about it. Its files are read only when asked for. */
public final class Entry implements Serializable {
  private static final long serialVersionUID = 1;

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
  private String name;
  private @Nullable Source source;
  private @Nullable Input input;
  private @Nullable String fault;
  private @Nullable String folder;
  private @Nullable String label;
  private @Nullable String group;
  private List<String> words = List.of();
  private @Nullable Annotation annotation;
  private @Nullable Source annotationFile;
  private LabelFinder finder;
  private int channel;

  /** How many parts of its path tell it from other entries with the same base name. */
  private int nameParts = 1;

  private Entry(String name, LabelFinder finder) {
    this.name = name;
    this.finder = finder;
  }

  /** An audio file or a matrix file. */
  public static Entry of(Source source) {
    return of(source, null, new LabelFinder(null, LabelOptions.defaults()));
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
    Entry entry = new Entry(input.name(), new LabelFinder(null, LabelOptions.defaults()));
    entry.input = input;
    return entry;
  }

  static Entry of(Source source, @Nullable String folder, LabelFinder finder) {
    Entry entry = new Entry(source.name(), finder);
    entry.source = source;
    entry.folder = folder;
    return entry;
  }

  /** Stands for an input that gave no files, so that its fault is reported in its turn. */
  static Entry failing(String name, InputException fault, LabelFinder finder) {
    Entry entry = new Entry(name, finder);
    entry.fault = fault.getMessage();
    return entry;
  }

  /** The path as the user or the list gave it. */
  public String name() {
    return name;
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
    if (source == null) {
      throw InputException.of("%s", String.valueOf(fault));
    }
    return channel == 0 ? Input.of(source) : Input.of(source).map(all -> all.withChannel(channel));
  }

  /** The class, after renaming: the list's, or without a list the folder's name. */
  public @Nullable String label() {
    String given = label != null ? label : folder;
    return given == null ? null : finder.options().rename(given);
  }

  /** The transcript, after renaming, or nothing. A word renamed to nothing is dropped. */
  public List<String> words() {
    return words.stream().map(finder.options()::rename).filter(word -> !word.isEmpty()).toList();
  }

  /** The speaker or other group that cross-validation keeps together. */
  public @Nullable String group() {
    return group;
  }

  /** The label of the time that an annotation or a transcript leaves out. */
  public String background() {
    return finder.options().rename(finder.options().background());
  }

  /** The truth to train on or compare with. What the user stated beats what lies on the disk. */
  public Reference reference() {
    if (annotation != null || annotationFile != null || finder.isStated()) {
      return Reference.SPANS;
    }
    if (label != null || !words.isEmpty()) {
      return label != null ? Reference.LABEL : Reference.TEXT;
    }
    if (hasAnnotation()) {
      return Reference.SPANS;
    }
    return folder != null ? Reference.LABEL : Reference.NONE;
  }

  /** The label file, whether a list, {@code --labels} or its place beside the input names it. */
  public @Nullable Source annotationFile() {
    return annotationFile != null || source == null
        ? annotationFile
        : finder.locate(source, nameParts);
  }

  public boolean hasAnnotation() {
    return annotation != null || annotationFile() != null;
  }

  /** Reads the labelled spans, renamed. An entry without a label file is a fault. */
  public Annotation annotation() {
    if (annotation != null) {
      return annotation;
    }
    Source file = annotationFile();
    if (source == null) {
      throw InputException.of(
          "%s", fault != null ? fault : name + ": it has no annotation; give it one");
    }
    try {
      if (file == null) {
        throw finder.missing(source);
      }
      return finder.read(file, source, nameParts);
    } catch (InputException e) {
      boolean named = String.valueOf(e.getMessage()).contains(source.baseName());
      throw named ? e : e.in(name);
    }
  }

  /** The same labels for other samples or frames, such as a noisy copy. */
  public Entry withInput(Input other) {
    Entry copy = copy();
    copy.input = other;
    return copy;
  }

  public Entry withLabel(String other) {
    Entry copy = copy();
    copy.label = other;
    return copy;
  }

  public Entry withWords(List<String> transcript) {
    Entry copy = copy();
    copy.words = List.copyOf(transcript);
    return copy;
  }

  public Entry withGroup(String other) {
    Entry copy = copy();
    copy.group = other;
    return copy;
  }

  /** This entry with labelled spans, which are taken as they are. */
  public Entry withAnnotation(Annotation other) {
    Entry copy = copy();
    copy.annotation = other;
    return copy;
  }

  Entry withChannel(int number) {
    Entry copy = copy();
    copy.channel = number;
    copy.input = input == null ? null : input.map(all -> all.withChannel(number));
    return copy;
  }

  Entry withAnnotationFile(Source file) {
    Entry copy = copy();
    copy.annotationFile = file;
    return copy;
  }

  Entry withFinder(LabelFinder other, int parts) {
    Entry copy = copy();
    copy.finder = other;
    copy.nameParts = parts;
    return copy;
  }

  @Nullable Source listedAnnotationFile() {
    return annotationFile;
  }

  void addSourcesTo(List<Source> sources, boolean beside) {
    if (source != null) {
      sources.add(source);
    }
    if (annotationFile != null) {
      sources.add(annotationFile);
    } else if (source != null && (beside || finder.isStated())) {
      sources.addAll(finder.candidates(source, nameParts));
    }
  }

  private Entry copy() {
    Entry copy = new Entry(name, finder);
    copy.source = source;
    copy.input = input;
    copy.fault = fault;
    copy.folder = folder;
    copy.label = label;
    copy.group = group;
    copy.words = words;
    copy.annotation = annotation;
    copy.annotationFile = annotationFile;
    copy.nameParts = nameParts;
    copy.channel = channel;
    return copy;
  }

  @Override
  public String toString() {
    return name;
  }
}
