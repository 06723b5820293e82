package dev.earmark.internal.label;

import dev.earmark.internal.io.Csv;
import dev.earmark.internal.io.CsvTable;
import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.label.LabelUnit;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.util.List;
import java.util.Objects;

/** A table with a row a segment, whose header says what its columns hold. */
public final class TableLabels extends WritableSyntax {
  private static final List<String> START =
      List.of("start", "onset", "begin", "tmin", "xmin", "from", "time");
  private static final List<String> END = List.of("end", "offset", "stop", "tmax", "xmax", "to");
  private static final List<String> DURATION = List.of("duration", "dur", "length");
  private static final List<String> FILE =
      List.of("file", "path", "filename", "recording", "audiofile", "audiopath", "notatedpath");
  private static final List<String> LABEL =
      List.of(
          "label",
          "labels",
          "eventlabel",
          "annotation",
          "class",
          "speaker",
          "word",
          "phone",
          "text",
          "name");
  private static final List<String> WRITTEN =
      List.of("file", "start", "end", "label", "confidence");
  private static final String TIER = "tier";

  @Override
  boolean recognises(LabelText file) {
    boolean json =
        file.extension().equals("json")
            || file.head().startsWith("[")
            || file.head().startsWith("{");
    // A line of a transcript may hold the words "from" and "to", but a table has numbers too.
    boolean prose =
        PlainTranscript.isExtension(file.extension())
            && file.head().chars().noneMatch(Character::isDigit);
    return !json && !prose && CsvTable.hasHeader(file.text(), TableLabels::isHeader);
  }

  /** Whether these names, in lower case, head a table with a start and an end. */
  public static boolean isHeader(List<String> header) {
    return header.size() > 1
        && TimeColumn.find(header, START) != null
        && (TimeColumn.find(header, END) != null || TimeColumn.find(header, DURATION) != null);
  }

  @Override
  void read(LabelText file, ParsedLabels labels) {
    CsvTable table = CsvTable.find(file.text(), TableLabels::isHeader);
    if (table == null) {
      AudacityLabels.readRows(file, labels);
      return;
    }
    TimeColumn end = TimeColumn.find(table.header(), END);
    TimeColumn second =
        Objects.requireNonNull(end != null ? end : TimeColumn.find(table.header(), DURATION));
    TimeColumn start =
        Objects.requireNonNull(TimeColumn.find(table.header(), START)).orUnitOf(second);
    second = second.orUnitOf(start);
    start.requireAlone(table.header());
    second.requireAlone(table.header());
    readUnit(table.header(), start, second, labels);
    CsvTable named =
        new CsvTable(
            table.header().stream().map(name -> name.replaceAll("\\P{L}", "")).toList(),
            table.rows());
    int label = named.column(LABEL);
    int recording = named.column(FILE);
    int confidence = named.column(List.of("confidence"));
    int tier = named.column(List.of(TIER));
    int channel = named.column(List.of("channel"));
    InputException.require(label >= 0, "no column holds the labels; call one \"label\"");
    // A recording has no rows in Earmark's own table when none of its segments was kept.
    labels.omitsSilentRecordings = table.header().containsAll(WRITTEN);
    if (recording < 0) {
      labels.startRecording(ParsedLabels.UNNAMED);
    }
    for (CsvTable.Row row : table.rows()) {
      InputException.require(
          recording < 0 || !row.get(recording).isEmpty(),
          "line %d names no file; fill it in",
          row.line());
      labels.startRecording(row.get(recording));
      labels.turnToTier(row.get(tier));
      labels.channel = Math.max(0, (int) Numbers.parse(row.get(channel)));
      double from = start.read(row, labels);
      double to =
          end != null
              ? second.read(row, labels)
              : ParsedLabels.after(from, second.read(row, labels));
      labels.add(row.line(), from, to, row.get(label), Numbers.parse(row.get(confidence)));
    }
  }

  private static void readUnit(
      List<String> header, TimeColumn start, TimeColumn second, ParsedLabels labels) {
    if ((start.isTime() && second.isTime()) || labels.statedUnit != LabelUnit.AUTO) {
      return;
    }
    labels.countsFrames = start.unit().equals(TimeColumn.FRAME);
    labels.unit = start.unit().equals(TimeColumn.SAMPLE) ? LabelUnit.SAMPLES : LabelUnit.SECONDS;
    InputException.require(
        start.unit().equals(second.unit())
            && (labels.countsFrames || labels.unit == LabelUnit.SAMPLES),
        "the units of the columns %s and %s are not known, or do not go together; give seconds, or"
            + " say what the times count with `label-unit`",
        TextFiles.quote(header.get(start.index())),
        TextFiles.quote(header.get(second.index())));
  }

  @Override
  boolean isOutput(String start) {
    return start.startsWith(header(false)) || start.startsWith(header(true));
  }

  @Override
  String header(boolean tiered) {
    return String.join(",", WRITTEN) + (tiered ? "," + TIER : "") + "\n";
  }

  @Override
  String row(RecordingInfo recording, Segment segment, long number, boolean tiered) {
    List<Object> cells =
        List.of(
            recording.name(),
            segment.start(),
            segment.end(),
            segment.label(),
            segment.confidence(),
            segment.tier());
    return Csv.row(tiered ? cells : cells.subList(0, WRITTEN.size()));
  }
}
