package dev.earmark.internal.label;

import dev.earmark.internal.io.CsvTable;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.io.Source;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.LabelUnit;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** A label file in any format that Earmark reads, with the labels of one recording or of many. */
public final class LabelFile {
  /** The extensions of label files, in the order of preference when a recording has several. */
  public static final List<String> EXTENSIONS =
      List.of("textgrid", "phn", "lab", "rttm", "wrd", "txt", "csv", "tsv", "ctm", "mlf", "rec");

  /** The rate of times in samples when there is no recording to ask: TIMIT's. */
  public static final DoubleSupplier TIMIT_RATE_HZ = () -> 16_000;

  private final String name;
  private final LabelOptions options;
  private final Parsed parsed;
  private final LabelUnit unit;
  private final NameIndex index;

  private LabelFile(String name, LabelOptions options, Parsed parsed) {
    this.name = name;
    this.options = options;
    this.parsed = parsed;
    LabelUnit stated = options.unit() == LabelUnit.AUTO ? parsed.unit : options.unit();
    unit = stated == LabelUnit.AUTO ? unitBySize(parsed) : stated;
    index = new NameIndex(parsed.recordings.keySet());
  }

  /** Reads a file, and tells its format by its content and then by its extension. */
  public static LabelFile read(Source source, LabelOptions options) {
    try {
      return new LabelFile(source.name(), options, parse(source, options));
    } catch (InputException e) {
      throw e.in(source.name());
    }
  }

  /** Whether the first lines of a CSV file have the header of a table of segments. */
  public static boolean isSegmentTable(String head) {
    return CsvTable.hasHeader(head, TableReader::isHeader);
  }

  private static Parsed parse(Source source, LabelOptions options) {
    String text = TextFiles.read(source).replace("\r\n", "\n").replace('\r', '\n');
    String head = text.substring(0, Math.min(200, text.length())).stripLeading();
    String extension = source.extension();
    if (text.isBlank()) {
      return RowReader.read("", extension);
    }
    if (TextGridReader.recognises(head)) {
      return TextGridReader.read(text, options.tier());
    }
    InputException.require(
        head.chars().filter(c -> c == 0).count() < 8, "this is not text; give a label file");
    if (head.contains("#!MLF!#")) {
      return RowReader.readMlf(text);
    }
    if (extension.equals("rttm") || head.startsWith("SPEAKER ") || head.startsWith("SPKR-INFO ")) {
      return NistReader.readRttm(text);
    }
    if (extension.equals("ctm")) {
      return NistReader.readCtm(text);
    }
    if (extension.equals("json") || head.startsWith("[")) {
      return TableReader.readJson(Json.read(source));
    }
    Parsed table = TableReader.readCsv(text);
    return table != null ? table : RowReader.read(text, extension);
  }

  /**
   * Whole numbers in a .lab file are 100 ns units, unless that makes the segments absurdly short.
   */
  private static LabelUnit unitBySize(Parsed parsed) {
    List<Segment> all = parsed.recordings.values().stream().flatMap(List::stream).toList();
    double end = all.stream().mapToDouble(Segment::end).max().orElse(0);
    double[] lengths =
        all.stream().mapToDouble(Segment::duration).filter(d -> d > 0).sorted().toArray();
    if (lengths.length == 0 || lengths[lengths.length / 2] >= 50_000) {
      return LabelUnit.HTK;
    }
    InputException.require(
        end < 1000,
        "its times are whole numbers up to %.0f, too close together for HTK's 100 ns units;"
            + " say what they count with `label-unit` seconds, milliseconds, samples or htk",
        end);
    return LabelUnit.SECONDS;
  }

  /** The recordings that the file names, in order. Empty for a format that names none. */
  public List<String> recordings() {
    return parsed.recordings.keySet().stream().filter(key -> !key.equals(Parsed.UNNAMED)).toList();
  }

  /** Whether the file holds one recording's labels, and does not say which. */
  public boolean isAnonymous() {
    return parsed.recordings.containsKey(Parsed.UNNAMED);
  }

  /** The file's name for the recording at this path, or null; see {@link NameIndex#find}. */
  public @Nullable String nameOf(String path, int leastParts) {
    try {
      return index.find(path, leastParts);
    } catch (InputException e) {
      throw e.in(name);
    }
  }

  /** The labels in a file that holds one recording. */
  public Annotation annotation() {
    InputException.require(
        parsed.recordings.size() <= 1,
        "%s: it holds several recordings (%s); say which one is meant",
        name,
        Suggestions.some(recordings()));
    return annotation(
        parsed.recordings.keySet().stream().findFirst().orElse(Parsed.UNNAMED), TIMIT_RATE_HZ);
  }

  /**
   * The labels of a recording, renamed and in seconds. In RTTM and CTM, one with no row is silent.
   *
   * @param recording one of {@link #recordings}; any name will do if the file is anonymous
   * @param rateHz the recording's rate, asked for only if the times are in samples
   */
  public Annotation annotation(String recording, DoubleSupplier rateHz) {
    List<Segment> found = parsed.recordings.get(isAnonymous() ? Parsed.UNNAMED : recording);
    List<String> warnings = new ArrayList<>(parsed.warnings);
    if (found == null) {
      InputException.require(
          parsed.omitsSilentRecordings,
          "%s: it has no labels for %s; add them, or leave that recording out",
          name,
          recording);
      warnings.add(name + ": no row is for " + recording + ", so all of it is background");
      found = List.of();
    }
    double perSecond =
        switch (unit) {
          case AUTO, SECONDS -> 1;
          case MILLISECONDS -> 1000;
          case SAMPLES -> rateHz.getAsDouble();
          case HTK -> 1e7;
        };
    List<Segment> segments = new ArrayList<>(found.size());
    for (Segment raw : found) {
      String label = options.rename(raw.label());
      segments.add(
          new Segment(raw.start() / perSecond, raw.end() / perSecond, label, raw.confidence()));
    }
    if (segments.isEmpty() && isAnonymous()) {
      warnings.add(name + ": it holds no labels, so all is background");
    }
    if (!segments.isEmpty()
        && segments.stream().allMatch(s -> s.duration() == 0 || s.label().isEmpty())) {
      warnings.add(
          name
              + ": it has only points and unnamed spans, so all is background;"
              + " name the spans, or use `map-label` '*=LABEL'");
    }
    warnings.addAll(LabelOptions.lookalikes(name, segments.stream().map(Segment::label).toList()));
    String called = parsed.recordings.size() > 1 ? name + " (" + recording + ")" : name;
    return new Annotation(called, segments, options.rename(options.background()), warnings);
  }
}
