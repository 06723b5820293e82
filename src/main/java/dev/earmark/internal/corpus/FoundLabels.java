package dev.earmark.internal.corpus;

import dev.earmark.internal.io.Lines;
import dev.earmark.internal.label.PlainTranscript;
import dev.earmark.internal.label.RecordingLabels;
import dev.earmark.internal.label.Speech;
import dev.earmark.io.Source;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The label files and transcripts of one recording, and the choice among them. Two that say
 * different things are rivals, and nothing is chosen. TIMIT's two files are tiers, a transcript
 * stands beside labels, and so do subtitles.
 */
public final class FoundLabels {
  /** Those of an input that has no file. */
  public static final FoundLabels NONE = new FoundLabels("", null, LabelOptions.defaults());

  private final String recording;
  private final LabelOptions options;
  private final List<RecordingLabels> timed = new ArrayList<>();
  private final List<RecordingLabels> transcripts = new ArrayList<>();
  private @Nullable InputException fault;

  /** Reads each file, and keeps a fault for when its labels are needed. */
  public FoundLabels(
      String recording,
      List<Source> files,
      Function<Source, RecordingLabels> reader,
      LabelOptions options) {
    this.recording = recording;
    this.options = options;
    List<Source> chosen =
        files.stream().filter(file -> file.extension().equalsIgnoreCase(options.tier())).toList();
    for (Source file : files) {
      try {
        RecordingLabels labels = reader.apply(file);
        if (labels.transcript() != null) {
          transcripts.add(labels);
        } else {
          timed.add(labels);
        }
      } catch (InputException e) {
        fault = fault == null && (chosen.isEmpty() || chosen.contains(file)) ? e : fault;
      }
    }
  }

  /** What a search that has failed finds. */
  public FoundLabels(String recording, @Nullable InputException fault, LabelOptions options) {
    this.recording = recording;
    this.options = options;
    this.fault = fault;
  }

  /** Whether there is a file of labels with times, or one that cannot be read. */
  public boolean hasLabels() {
    return fault != null || !timed.isEmpty();
  }

  public boolean hasTranscript() {
    return !transcripts.isEmpty();
  }

  /** Whether a file that could be a transcript has nothing in it. */
  public boolean hasBlankFile() {
    return timed.stream()
        .anyMatch(
            labels -> labels.isEmpty() && PlainTranscript.isExtension(labels.file().extension()));
  }

  /** Whether a file could not be read, so that nothing is known of what it holds. */
  public boolean hasFault() {
    return fault != null;
  }

  /** The labels with times, in the files that could be read. */
  public List<RecordingLabels> timed() {
    return timed;
  }

  /** Whether the option {@code tier} picks a tier or a file here. */
  public boolean takesTier() {
    return Stream.concat(timed.stream(), transcripts.stream())
        .anyMatch(labels -> labels.hasChosenTier() || isNamed(labels));
  }

  public Annotation annotation() {
    return chosen().get(0).annotation();
  }

  /** The tiers by name. A format without tiers has one, with the empty name. */
  public Map<String, Annotation> tiers() {
    Map<String, Annotation> tiers = new LinkedHashMap<>();
    chosen().forEach(labels -> tiers.putAll(labels.tiers()));
    return tiers;
  }

  /** One file, or TIMIT's phones and then its words. */
  public List<RecordingLabels> chosen() {
    if (fault != null) {
      throw fault;
    }
    List<RecordingLabels> files = prefer(timed.isEmpty() ? transcripts : timed, this::isNamed);
    files = prefer(files, RecordingLabels::hasChosenTier);
    files =
        prefer(
            files,
            labels -> !labels.isSubtitles() && !(labels.isEmpty() && is(labels, LabelFormat.HTK)));
    if (files.stream().allMatch(labels -> is(labels, LabelFormat.TIMIT))) {
      return files.stream()
          .sorted(Comparator.comparing(labels -> labels.file().extension()))
          .toList();
    }
    return List.of(theOne(files, "labels", labels -> labels.annotation().segments()));
  }

  /** The words, if a file gives them without times. */
  public @Nullable String transcript() {
    return transcripts.isEmpty()
        ? null
        : theOne(prefer(transcripts, this::isNamed), "words", labels -> words(labels.transcript()))
            .transcript();
  }

  /** The file that says what is spoken when, or null. An earlier alignment is the last resort. */
  public @Nullable Speech speech() {
    if (fault != null) {
      throw fault;
    }
    List<RecordingLabels> files =
        timed.stream().filter(labels -> !new Speech(labels).utterances().isEmpty()).toList();
    files = prefer(prefer(files, this::isNamed), labels -> !new Speech(labels).isAlignment());
    return files.isEmpty()
        ? null
        : new Speech(
            theOne(
                files,
                "words",
                labels -> new Speech(labels).utterances().stream().map(Segment::label).toList()));
  }

  /** Words, whatever their case and punctuation. */
  private static List<String> words(@Nullable String text) {
    return Lines.words(String.valueOf(text).toLowerCase(Locale.ROOT).replaceAll("\\p{P}", " "));
  }

  private boolean isNamed(RecordingLabels labels) {
    return labels.file().extension().equalsIgnoreCase(options.tier());
  }

  private static boolean is(RecordingLabels labels, LabelFormat format) {
    return labels.file().format() == format;
  }

  private static List<RecordingLabels> prefer(
      List<RecordingLabels> all, Predicate<RecordingLabels> better) {
    return all.size() > 1 && all.stream().anyMatch(better)
        ? all.stream().filter(better).toList()
        : all;
  }

  private RecordingLabels theOne(
      List<RecordingLabels> files, String what, Function<RecordingLabels, Object> content) {
    if (files.size() > 1 && files.stream().map(content).distinct().count() > 1) {
      throw InputException.of(
          "%s: its %s could be those of %s; move one away, or choose by extension, as with `tier %s`",
          recording,
          what,
          files.stream()
              .map(labels -> labels.file().name())
              .sorted()
              .collect(Collectors.joining(" or of ")),
          files.get(files.size() - 1).file().extension());
    }
    return files.get(0);
  }
}
