package dev.earmark.internal.label;

import dev.earmark.internal.io.Suggestions;
import dev.earmark.io.Source;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.LabelUnit;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.DoubleSupplier;

/** A label file in any {@link LabelFormat}, with the labels of one recording or of many. */
public final class LabelFile {
  /** The rate of times in samples when there is no recording to ask: TIMIT's. */
  private static final int TIMIT_RATE_HZ = 16_000;

  /** These have a header even when they hold no labels. */
  private static final Set<LabelFormat> NEVER_EMPTY =
      EnumSet.of(LabelFormat.TEXTGRID, LabelFormat.EAF, LabelFormat.JSON, LabelFormat.MLF);

  private static final Set<String> EXTENSIONS = new HashSet<>();

  static {
    for (LabelFormat format : LabelFormat.values()) {
      for (String extension : format.extensions()) {
        EXTENSIONS.add(extension.toLowerCase(Locale.ROOT));
      }
    }
  }

  private final String name;
  private final String extension;
  final LabelOptions options;
  final ParsedLabels parsed;
  private final LabelFormat format;
  private final LabelUnit unit;
  private final Set<Integer> channels = new HashSet<>();

  private LabelFile(Source source, LabelOptions options) {
    name = source.name();
    extension = source.extension();
    this.options = options;
    UnreadFormats.refuse(UnreadFormats.byExtension(source.extension()));
    LabelText text = LabelText.of(source);
    UnreadFormats.refuse(UnreadFormats.byContent(text));
    format = formatOf(text);
    InputException.require(
        format == LabelFormat.TEXTGRID || text.head().chars().filter(c -> c == 0).count() < 8,
        "this is not text; give a label file");
    parsed = new ParsedLabels(options.unit());
    InputException.require(
        !text.head().isEmpty() || !NEVER_EMPTY.contains(format),
        "the file is empty; export it again");
    format.syntax().read(text, parsed);
    LabelUnit stated = options.unit() == LabelUnit.AUTO ? parsed.unit : options.unit();
    unit = stated == LabelUnit.AUTO ? unitBySize() : stated;
    parsed.recordings.values().forEach(rows -> rows.forEach(row -> channels.add(row.channel())));
  }

  /** Reads a file, and tells its format by its content and then by its extension. */
  public static LabelFile read(Source source, LabelOptions options) {
    try {
      return new LabelFile(source, options);
    } catch (InputException e) {
      throw e.in(source.name());
    }
  }

  /** Whether label files have this extension, given in lower case. */
  public static boolean isExtension(String extension) {
    return EXTENSIONS.contains(extension);
  }

  /** Whether the content of a CSV or JSON file marks it as labels, and not as other data. */
  public static boolean isMarked(Source source) {
    try {
      LabelText start = LabelText.startOf(source);
      LabelFormat format = formatOf(start);
      boolean segments =
          format != LabelFormat.JSON
              || start.text().contains("\"start\"")
              || !start.text().contains("{");
      return segments && format.syntax().recognises(start);
    } catch (InputException unreadable) {
      return false;
    }
  }

  private static LabelFormat formatOf(LabelText text) {
    for (LabelFormat format : LabelFormat.values()) {
      if (format.syntax().recognises(text)) {
        return format;
      }
    }
    for (LabelFormat format : LabelFormat.values()) {
      boolean usual = format.syntax() instanceof WritableSyntax || format == LabelFormat.TIMIT;
      if (usual && format.extensions().stream().anyMatch(text.extension()::equalsIgnoreCase)) {
        return format;
      }
    }
    return LabelFormat.AUDACITY;
  }

  /**
   * Whole numbers in a .lab file are 100 ns units, unless that makes the segments absurdly short.
   */
  private LabelUnit unitBySize() {
    List<ParsedLabels.Row> all = parsed.recordings.values().stream().flatMap(List::stream).toList();
    double end = all.stream().mapToDouble(ParsedLabels.Row::end).max().orElse(0);
    double[] lengths =
        all.stream()
            .mapToDouble(row -> row.end() - row.start())
            .filter(d -> d > 0)
            .sorted()
            .toArray();
    if (lengths.length == 0 || lengths[lengths.length / 2] >= 50_000) {
      return LabelUnit.HTK;
    }
    InputException.require(
        end < 1000,
        "its times are whole numbers up to %.0f, too close together for HTK's 100 ns units;"
            + " set `label-unit` to seconds, milliseconds, samples or htk",
        end);
    return LabelUnit.SECONDS;
  }

  public String name() {
    return name;
  }

  /** The extension in lower case. */
  public String extension() {
    return extension;
  }

  public LabelFormat format() {
    return format;
  }

  /** The recordings that the file names, in order. Empty for a format that names none. */
  public List<String> recordings() {
    return parsed.recordings.keySet().stream()
        .filter(key -> !key.equals(ParsedLabels.UNNAMED))
        .toList();
  }

  /** Whether the file holds one recording's labels, and does not say which. */
  public boolean isAnonymous() {
    return parsed.recordings.containsKey(ParsedLabels.UNNAMED);
  }

  /** The labels in a file that holds one recording. */
  public Annotation annotation() {
    InputException.require(
        parsed.recordings.size() <= 1,
        "%s: it holds several recordings (%s); say which one is meant",
        name,
        Suggestions.some(recordings()));
    return labelsOf(recordings().stream().findFirst().orElse(ParsedLabels.UNNAMED)).annotation();
  }

  /** What the file says of a recording whose sound is not at hand. */
  public RecordingLabels labelsOf(String recording) {
    return labelsOf(recording, 0, 0, () -> TIMIT_RATE_HZ);
  }

  /**
   * All that the file says of a recording. In RTTM and CTM, one with no row is silent.
   *
   * @param recording one of {@link #recordings}; any name will do if the file is anonymous
   * @param channel the one whose rows are wanted, counted from 1, or 0 for all
   * @param frameSeconds the time between the frames of a matrix, or 0 for sound
   * @param rateHz the recording's rate, asked for only if the times are in samples
   */
  public RecordingLabels labelsOf(
      String recording, int channel, double frameSeconds, DoubleSupplier rateHz) {
    String key = isAnonymous() ? ParsedLabels.UNNAMED : recording;
    List<ParsedLabels.Row> rows = parsed.recordings.get(key);
    List<String> warnings = new ArrayList<>();
    if (rows == null) {
      InputException.require(
          parsed.omitsSilentRecordings,
          "%s: it has no labels for %s; add them, or leave that recording out",
          name,
          recording);
      warnings.add(name + ": no row is for " + recording + ", so all of it is background");
      rows = List.of();
    } else if (rows.isEmpty() && isAnonymous()) {
      warnings.add(name + ": it holds no labels, so all is background");
    }
    InputException.require(
        !parsed.countsFrames || frameSeconds > 0,
        "%s: its times count frames of an unknown length; give seconds, or set `label-unit` to samples if they are",
        name);
    DoubleSupplier perUnit =
        switch (unit) {
          case AUTO, SECONDS -> () -> 1;
          case MILLISECONDS -> () -> frameSeconds > 0 ? 1000 * frameSeconds : 1000;
          case SAMPLES -> rateHz;
          case HTK ->
              () -> Math.rint(HtkLabels.UNITS_PER_SECOND * (frameSeconds > 0 ? frameSeconds : 1));
        };
    String called = parsed.recordings.size() > 1 ? name + " (" + recording + ")" : name;
    boolean counted = unit == LabelUnit.SECONDS && frameSeconds > 0;
    if (counted && rows.stream().anyMatch(row -> row.end() != Math.rint(row.end()))) {
      warnings.add(
          name
              + ": the times of a matrix count frames, but these are not whole numbers;"
              + " if they are seconds, convert them");
    }
    return new RecordingLabels(
        this,
        called,
        ofChannel(rows, channel, warnings),
        parsed.transcripts.get(key),
        perUnit,
        warnings);
  }

  /**
   * The rows of one channel. Most tools write 1 in every row, so such a file serves any channel.
   */
  private List<ParsedLabels.Row> ofChannel(
      List<ParsedLabels.Row> rows, int channel, List<String> warnings) {
    if (channel == 0 || rows.isEmpty()) {
      return rows;
    }
    if (channel > 1 && channels.equals(Set.of(1))) {
      warnings.add(name + ": all its rows are for channel 1, and are taken for channel " + channel);
      return rows;
    }
    return rows.stream().filter(row -> row.channel() == channel || row.channel() == 0).toList();
  }
}
