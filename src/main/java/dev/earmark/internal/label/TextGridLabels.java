package dev.earmark.internal.label;

import dev.earmark.internal.io.Numbers;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Praat's TextGrid, written in the long form. */
public final class TextGridLabels extends WritableSyntax {
  /** The name of the tier of segments that have none. */
  static final String PLAIN_TIER = "labels";

  private static final String START = "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n";

  @Override
  boolean recognises(LabelText file) {
    return file.head().contains("\"ooTextFile") || otherForm(file) != null;
  }

  private static @Nullable String otherForm(LabelText file) {
    if (file.head().startsWith("ooBinaryFile")) {
      return "binary";
    }
    return file.head().startsWith("\"Praat chronological") ? "chronological" : null;
  }

  @Override
  void read(LabelText file, ParsedLabels labels) {
    String form = otherForm(file);
    if (form != null) {
      throw InputException.of(
          "a %s TextGrid cannot be read; open it in Praat and choose \"Save as text file\"", form);
    }
    new TextGridReader(file.text(), labels).read();
  }

  /** Praat and praatio end each line with a space, and name their tiers as they like. */
  @Override
  boolean isOutput(String start) {
    return start.startsWith(START + "xmin = 0\n")
        && start
            .lines()
            .filter(line -> line.startsWith("        name = "))
            .allMatch(line -> line.matches(".* = \"(labels|(.* - )?(words|phones))\""));
  }

  @Override
  boolean waitsForTheEnd() {
    return true;
  }

  /** Praat wants at least one tier, and intervals from end to end, so gaps become empty ones. */
  @Override
  String closing(Whole whole) {
    Map<String, List<Segment>> tiers =
        whole.tiers().isEmpty() ? Map.of("", List.of()) : whole.tiers();
    double end = whole.duration() > 0 ? whole.duration() : 1;
    StringBuilder grid = new StringBuilder(START);
    times(grid, "", 0, end);
    grid.append("tiers? <exists>\nsize = ").append(tiers.size()).append("\nitem []:\n");
    int item = 0;
    for (Map.Entry<String, List<Segment>> tier : tiers.entrySet()) {
      List<Segment> intervals =
          Annotation.of(tier.getValue()).withBackground("").cover(end, Listener.SILENT);
      grid.append("    item [").append(++item).append("]:\n        class = \"IntervalTier\"\n");
      grid.append("        name = ")
          .append(quoted(tier.getKey().isEmpty() ? PLAIN_TIER : tier.getKey()));
      times(grid, "        ", 0, end);
      grid.append("        intervals: size = ").append(intervals.size()).append('\n');
      int number = 0;
      for (Segment interval : intervals) {
        grid.append("        intervals [").append(++number).append("]:\n");
        times(grid, "            ", interval.start(), interval.end());
        grid.append("            text = ").append(quoted(interval.label()));
      }
    }
    return grid.toString();
  }

  private static void times(StringBuilder grid, String indent, double start, double end) {
    grid.append(indent).append("xmin = ").append(Numbers.plain(start)).append('\n');
    grid.append(indent).append("xmax = ").append(Numbers.plain(end)).append('\n');
  }

  private static String quoted(String text) {
    return '"' + text.replace("\"", "\"\"") + "\"\n";
  }
}
