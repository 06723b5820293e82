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
public enum LabelFormat {
  AUDACITY(new AudacityLabels()),
  TEXTGRID(new TextGridLabels()),
  RTTM(new RttmLabels()),
  HTK(new HtkLabels()),
  MLF(new MlfLabels()),
  CTM(new CtmLabels()),
  VTT(new WebVttLabels()),
  SRT(new SubRipLabels()),
  EAF(new ElanLabels()),
  RAVEN(new RavenLabels()),
  LABEL_STUDIO(new LabelStudioLabels()),
  CSV(new TableLabels()),
  JSON(new JsonLabels()),
  SONIC_VISUALISER(new SonicVisualiserLabels()),
  XWAVES(new XwavesLabels()),
  TIMIT(new TimitLabels()),
  TRANSCRIPT(new PlainTranscript());

  @SuppressWarnings("ImmutableEnumChecker") // A syntax has no state.
  private final LabelSyntax syntax;

  LabelFormat(LabelSyntax syntax) {
    this.syntax = syntax;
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
    return syntax.title();
  }

  /** A line about it, for the help and the manual. */
  public String help() {
    return syntax.help();
  }

  /** The usual extension, without its dot. */
  public String extension() {
    return syntax.extensions().get(0);
  }

  /** The usual extension and then the others. */
  public List<String> extensions() {
    return syntax.extensions();
  }

  /** Whether one file can hold several recordings. */
  public boolean holdsMany() {
    return syntax.holdsMany();
  }

  /** Whether it has tiers. A format without them gets the words of an alignment. */
  public boolean holdsTiers() {
    return syntax.holdsTiers();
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
    return writableSyntax().wrote(Source.of(file));
  }

  /** Starts to write this format to a stream. */
  public LabelWriter writer(Writer out) {
    return writer(out, null);
  }

  /**
   * Starts to write what will be this file, from which ELAN's link to the recording is relative.
   */
  public LabelWriter writer(Writer out, @Nullable Path file) {
    return new LabelOutput(writableSyntax(), out, file);
  }

  private WritableSyntax writableSyntax() {
    if (syntax instanceof WritableSyntax writable) {
      return writable;
    }
    throw InputException.of("%s is read but not written; choose another `format`", title());
  }

  /** Saves the segments of one recording, atomically. */
  public void save(Path file, String recording, List<Segment> segments) {
    AtomicFile.writeText(
        file,
        out -> {
          LabelWriter writer = writer(out, file);
          writer.begin(recording);
          for (Segment segment : segments) {
            writer.write(segment);
          }
          writer.finish();
        });
  }
}
