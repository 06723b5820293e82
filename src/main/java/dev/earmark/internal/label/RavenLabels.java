package dev.earmark.internal.label;

import dev.earmark.internal.io.CsvTable;
import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.math.InputException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Raven's selection table, which has a row for each view of each selection. */
public final class RavenLabels extends LabelSyntax {

  private static final String BEGIN = "begin time (s)";
  private static final String END = "end time (s)";
  private static final List<String> LABEL =
      List.of(
          "annotation", "label", "species", "common name", "call type", "class", "type", "tags");

  /** Raven's own columns. Measurements end in their unit. */
  private static final Pattern MEASUREMENT =
      Pattern.compile(
          "selection|view|channel|(begin|end) .*|notes?|comments?|score|confidence|.*\\)|");

  /**
   * Raven names the table of {@code take.wav} {@code take.Table.1.selections.txt}: take.txt to us.
   */
  public static String withoutTableName(String path) {
    return path.contains(".selections.")
        ? path.replaceFirst("(\\.[^./]+\\.\\d+)?\\.selections(?=\\.\\w+$)", "")
        : path;
  }

  @Override
  boolean recognises(LabelText file) {
    return file.head().toLowerCase(Locale.ROOT).contains(BEGIN)
        && CsvTable.hasHeader(file.text(), RavenLabels::isHeader);
  }

  private static boolean isHeader(List<String> names) {
    return names.containsAll(List.of("selection", BEGIN, END));
  }

  @Override
  void read(LabelText file, ParsedLabels labels) {
    CsvTable table = Objects.requireNonNull(CsvTable.find(file.text(), RavenLabels::isHeader));
    int label = labelColumn(table);
    int selection = table.column(List.of("selection"));
    int channel = table.column(List.of("channel"));
    int sound = table.column(List.of("begin path", "begin file"));
    int offset = table.column(List.of("file offset (s)"));
    int begin = table.column(List.of(BEGIN));
    int end = table.column(List.of(END));
    // Over several files, times run on from one to the next.
    boolean several = table.rows().stream().map(row -> row.get(sound)).distinct().count() > 1;
    InputException.require(
        !several || offset >= 0,
        "it spans several recordings; add the measurement \"File Offset (s)\" in Raven");
    labels.omitsSilentRecordings = sound >= 0;
    if (sound < 0 || table.rows().isEmpty()) {
      labels.startRecording(ParsedLabels.UNNAMED);
    }
    Set<List<String>> seen = new HashSet<>();
    for (CsvTable.Row row : table.rows()) {
      if (seen.add(List.of(row.get(selection), row.get(channel), row.get(sound), row.get(begin)))) {
        double from = ParsedLabels.time(row.get(begin), row.line());
        double to = ParsedLabels.time(row.get(end), row.line());
        double start =
            sound >= 0 && offset >= 0 ? ParsedLabels.time(row.get(offset), row.line()) : from;
        labels.startRecording(row.get(sound));
        labels.channel = Math.max(0, (int) Numbers.parse(row.get(channel)));
        labels.add(row.line(), start, ParsedLabels.after(start, to - from), row.get(label));
      }
    }
  }

  private static int labelColumn(CsvTable table) {
    int known = table.column(LABEL);
    List<String> added =
        table.header().stream().filter(name -> !MEASUREMENT.matcher(name).matches()).toList();
    InputException.require(
        known >= 0 || added.size() <= 1,
        "the labels could be in any of the columns %s; call one \"Annotation\"",
        Suggestions.some(added));
    return known >= 0 ? known : table.column(added);
  }
}
