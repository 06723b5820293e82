package dev.earmark.corpus;

import dev.earmark.internal.corpus.Folders;
import dev.earmark.internal.io.CsvTable;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.label.Spellings;
import dev.earmark.internal.label.TableLabels;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads a list of inputs as a spreadsheet or a person saved it. */
final class ListReader {
  private static final List<String> PATH = List.of("path", "file", "filename");
  private static final List<String> TEXT = List.of("text", "transcript");
  private static final List<String> COLUMNS = List.of("label", "text", "annotation", "group");

  private final Source list;
  private final Source folder;
  private final CsvTable table;
  private final Inputs inputs;

  private ListReader(Source list, CsvTable table, Inputs inputs) {
    this.inputs = inputs;
    Source parent = list.parent();
    folder = parent != null ? parent : Source.of(Path.of(""));
    this.list = list;
    this.table = table;
  }

  static List<Entry> read(Source list, Inputs inputs, Listener listener) {
    try {
      String text = TextFiles.read(list);
      InputException.require(
          !text.isBlank(), "the list is empty; give it a header and a row a file");
      // A title may say "File: ...", so the real name of the column is looked for first.
      CsvTable table = CsvTable.find(text, names -> names.contains("path"));
      table = table != null ? table : CsvTable.find(text, Folders::namesFiles);
      if (table == null) {
        throw InputException.of(
            "no column is called \"path\" (the first line is %s); start the list with a header such"
                + " as path,label",
            TextFiles.quote(text.strip().lines().findFirst().orElse("")));
      }
      InputException.require(
          !table.rows().isEmpty(), "the list has only a header; add a row a file");
      ListReader reader = new ListReader(list, table, inputs);
      reader.warnOfSlips(listener);
      return reader.entries();
    } catch (InputException e) {
      throw e.in(list.name());
    }
  }

  private List<Entry> entries() {
    int path = table.column(PATH);
    List<Entry> entries = new ArrayList<>();
    boolean spans = holdsSpans();
    Set<String> seen = new HashSet<>();
    for (CsvTable.Row row : table.rows()) {
      InputException.require(
          !row.get(path).isEmpty(),
          "line %d has no path; fill it in, or remove the row",
          row.line());
      Source source = resolve(row.get(path)).named(row.get(path));
      if (!spans || seen.add(row.get(path))) {
        for (Entry entry : inputs.expandListed(source)) {
          entries.add(spans ? grouped(entry, row).withLabelFile(list) : describe(entry, row));
        }
      }
    }
    return entries;
  }

  /** Whether the rows are parts of recordings. Otherwise times say where a clip was cut from. */
  private boolean holdsSpans() {
    int path = table.column(PATH);
    return hasTimes()
        && table.rows().stream().map(row -> row.get(path)).distinct().count() < table.rows().size();
  }

  private boolean hasTimes() {
    return TableLabels.isHeader(table.header());
  }

  private Entry grouped(Entry entry, CsvTable.Row row) {
    String group = cell(row, List.of("group"));
    return group.isEmpty() ? entry : entry.withGroup(group);
  }

  private Entry describe(Entry bare, CsvTable.Row row) {
    String label = cell(row, List.of("label"));
    String text = cell(row, TEXT);
    String annotation = row.get(table.column(List.of("annotation")));
    Entry entry = label.isEmpty() ? bare : bare.withLabel(label);
    entry = text.isEmpty() ? entry : entry.withText(text);
    entry = grouped(entry, row);
    return annotation.isEmpty() ? entry : entry.withLabelFile(resolve(annotation));
  }

  private String cell(CsvTable.Row row, List<String> names) {
    return TextFiles.tidy(row.get(table.column(names)));
  }

  /** A list may come from Windows, with backslashes, or from macOS, with accents set apart. */
  private Source resolve(String path) {
    Source literal = folder.resolve(path);
    if (path.chars().allMatch(c -> c < 128 && c != '\\') || literal.kind() != Source.Kind.MISSING) {
      return literal;
    }
    String slashed = path.replace('\\', '/');
    for (Normalizer.Form form : List.of(Normalizer.Form.NFC, Normalizer.Form.NFD)) {
      Source other = folder.resolve(Normalizer.normalize(slashed, form));
      if (other.kind() != Source.Kind.MISSING) {
        return other;
      }
    }
    return folder.resolve(slashed);
  }

  private void warnOfSlips(Listener listener) {
    List<String> absent = COLUMNS.stream().filter(name -> !table.header().contains(name)).toList();
    for (String name : table.header()) {
      boolean known = COLUMNS.contains(name) || PATH.contains(name) || TEXT.contains(name);
      String meant = known || name.length() < 4 ? null : Suggestions.nearest(name, absent);
      if (meant != null) {
        listener.warn(
            list.name() + ": the column " + name + " is not used; did you mean " + meant + "?");
      }
    }
    if (hasTimes() && !holdsSpans()) {
      listener.warn(
          list.name()
              + ": each file is named once, so it is taken whole and the times are not used; if they are"
              + " spans within the files, give this table as `labels` too");
    }
    List<String> labels = table.rows().stream().map(row -> cell(row, List.of("label"))).toList();
    Spellings.lookalikes(list.name(), labels).forEach(listener::warn);
  }
}
