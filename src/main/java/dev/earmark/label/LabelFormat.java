package dev.earmark.label;

import dev.earmark.internal.Internal;
import dev.earmark.internal.io.AtomicFile;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.label.AudacityLabels;
import dev.earmark.internal.label.CtmLabels;
import dev.earmark.internal.label.ElanLabels;
import dev.earmark.internal.label.HtkLabels;
import dev.earmark.internal.label.JsonLabels;
import dev.earmark.internal.label.LabelOutput;
import dev.earmark.internal.label.LabelStudioLabels;
import dev.earmark.internal.label.LabelSyntax;
import dev.earmark.internal.label.MlfLabels;
import dev.earmark.internal.label.PlainTranscript;
import dev.earmark.internal.label.RavenLabels;
import dev.earmark.internal.label.RttmLabels;
import dev.earmark.internal.label.SonicVisualiserLabels;
import dev.earmark.internal.label.SubRipLabels;
import dev.earmark.internal.label.TableLabels;
import dev.earmark.internal.label.TextGridLabels;
import dev.earmark.internal.label.TimitLabels;
import dev.earmark.internal.label.WebVttLabels;
import dev.earmark.internal.label.WritableSyntax;
import dev.earmark.internal.label.XwavesLabels;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The formats of label files. Earmark reads them all, and writes those that are {@link #writable}.
 * A file has the first format that recognises its content, or else the first with its extension.
 */
@SuppressWarnings("ImmutableEnumChecker") // Neither a syntax nor a list here can change.
public enum LabelFormat {
  AUDACITY(
      new AudacityLabels(),
      "Audacity",
      List.of("txt"),
      Holds.ONE_TIER,
      "Start, end and label. Decimal commas are read, and frequency rows skipped"),
  TEXTGRID(
      new TextGridLabels(),
      "Praat TextGrid",
      List.of("TextGrid"),
      Holds.MANY_TIERS,
      "Long, short or ELAN's; not binary or chronological"),
  RTTM(
      new RttmLabels(),
      "RTTM",
      List.of("rttm"),
      Holds.MANY_RECORDINGS,
      "The label is the speaker, and `NOSCORE` is `?`"),
  HTK(
      new HtkLabels(),
      "HTK",
      List.of("lab", "rec"),
      Holds.ONE_TIER,
      "Times in 100 ns, or in seconds if they have decimals"),
  MLF(
      new MlfLabels(),
      "HTK master label file",
      List.of("mlf"),
      Holds.MANY_RECORDINGS,
      "Times in 100 ns. Entries without times are transcripts"),
  CTM(
      new CtmLabels(),
      "CTM",
      List.of("ctm"),
      Holds.MANY_RECORDINGS,
      "A row a word, with its confidence"),
  VTT(
      new WebVttLabels(),
      "WebVTT",
      List.of("vtt"),
      Holds.ONE_TIER,
      "Subtitles likewise, with a voice for each of several speakers"),
  SRT(
      new SubRipLabels(),
      "SubRip",
      List.of("srt"),
      Holds.ONE_TIER,
      "Subtitles. Aligned words are gathered into cues"),
  EAF(
      new ElanLabels(),
      "ELAN",
      List.of("eaf"),
      Holds.MANY_TIERS,
      "Times in whole milliseconds, and a link to the recording"),
  RAVEN(
      new RavenLabels(),
      "Raven",
      List.of("txt"),
      Holds.ONE_TIER,
      "Selection tables. The label is `Annotation`, or the one column that you added"),
  LABEL_STUDIO(
      new LabelStudioLabels(),
      "Label Studio",
      List.of("json", "csv"),
      Holds.MANY_RECORDINGS,
      "Audio regions, exported as JSON, JSON-MIN or CSV"),
  CSV(
      new TableLabels(),
      "Table",
      List.of("csv", "tsv"),
      Holds.MANY_OF_BOTH,
      "`start`, `end` or `duration`, and `label`; perhaps `file`, `tier` and `channel`. Without a"
          + " header: start, end, label. inaSpeechSegmenter writes such tables"),
  JSON(
      new JsonLabels(),
      "JSON",
      List.of("json"),
      Holds.MANY_OF_BOTH,
      "An array of objects with the fields of a table"),
  SONIC_VISUALISER(
      new SonicVisualiserLabels(),
      "Sonic Visualiser",
      List.of("csv", "txt"),
      Holds.ONE_TIER,
      "Regions or notes: start, value, duration, label"),
  XWAVES(
      new XwavesLabels(),
      "xwaves, Festival",
      List.of("lab"),
      Holds.ONE_TIER,
      "End time, colour and label"),
  TIMIT(
      new TimitLabels(),
      "TIMIT",
      List.of("phn", "wrd"),
      Holds.ONE_TIER,
      "Times in samples. The two files are the tiers `phones` and `words`"),
  TRANSCRIPT(
      new PlainTranscript(),
      "Transcript",
      List.of("lab", "txt"),
      Holds.ONE_TIER,
      "The words alone, with no times");

  private enum Holds {
    ONE_TIER,
    MANY_TIERS,
    MANY_RECORDINGS,
    MANY_OF_BOTH
  }

  private final LabelSyntax syntax;
  private final String title;
  private final List<String> extensions;
  private final Holds holds;
  private final String help;

  LabelFormat(LabelSyntax syntax, String title, List<String> extensions, Holds holds, String help) {
    this.syntax = syntax;
    this.title = title;
    this.extensions = extensions;
    this.holds = holds;
    this.help = help;
  }

  /** The formats that Earmark writes. */
  public static List<LabelFormat> writable() {
    List<LabelFormat> formats = new ArrayList<>();
    for (LabelFormat format : values()) {
      if (format.syntax instanceof WritableSyntax) {
        formats.add(format);
      }
    }
    return formats;
  }

  /** The writable format with this name, title or extension, in any letter case. */
  public static LabelFormat named(String word) {
    List<String> names = new ArrayList<>();
    for (LabelFormat format : writable()) {
      for (String name : List.of(format.name(), format.title(), format.extension())) {
        if (name.equalsIgnoreCase(word.strip())) {
          return format;
        }
      }
      names.add(Suggestions.spelling(format));
    }
    throw InputException.of(
        "`format` cannot be %s; %s", TextFiles.quote(word), Suggestions.remedy(word, names));
  }

  /** The writable format that a file with this extension gets. */
  public static Optional<LabelFormat> byExtension(String extension) {
    for (LabelFormat format : writable()) {
      if (format.extension().equalsIgnoreCase(extension)) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }

  /** What people call it, such as "Praat TextGrid". */
  public String title() {
    return title;
  }

  /** A line about it, for the help and the manual. */
  public String help() {
    return help;
  }

  /** The usual extension, without its dot. */
  public String extension() {
    return extensions.get(0);
  }

  /** The usual extension and then the others. */
  public List<String> extensions() {
    return extensions;
  }

  /** Whether one file can hold several recordings. */
  public boolean holdsMany() {
    return holds == Holds.MANY_RECORDINGS || holds == Holds.MANY_OF_BOTH;
  }

  /** Whether it has tiers. A format without them gets the words of an alignment. */
  public boolean holdsTiers() {
    return holds == Holds.MANY_TIERS || holds == Holds.MANY_OF_BOTH;
  }

  /**
   * How the format is read.
   *
   * @hidden
   */
  @Internal
  public LabelSyntax syntax() {
    return syntax;
  }

  /**
   * Whether a file is empty, or is of this format and laid out as Earmark writes it. A simple
   * format such as HTK's looks the same whoever wrote it.
   */
  public boolean isOutput(Path file) {
    return WritableSyntax.of(this).wrote(Source.of(file));
  }

  /** Starts to write this format to a stream. */
  public LabelWriter writer(Writer out) {
    return writer(out, null);
  }

  /**
   * Starts to write what will be this file, from which ELAN's link to the recording is relative.
   */
  public LabelWriter writer(Writer out, @Nullable Path file) {
    return new LabelOutput(this, out, file);
  }

  /** Saves the segments of one recording, atomically. */
  public void save(Path file, String recording, List<Segment> segments) {
    AtomicFile.writeText(
        file,
        out -> {
          LabelWriter writer = writer(out, file);
          writer.write(RecordingInfo.of(recording), segments, 0);
          writer.finish();
        });
  }
}
