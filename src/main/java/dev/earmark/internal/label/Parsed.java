package dev.earmark.internal.label;

import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.label.LabelUnit;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a reader has found in a label file, with times still in the file's own unit. */
public final class Parsed {
  /** The key of the only recording in a format that names none. */
  static final String UNNAMED = "";

  final Map<String, List<Segment>> recordings = new LinkedHashMap<>();
  final List<String> warnings = new ArrayList<>();

  /** Stays {@code AUTO} for bare whole numbers, whose size must tell. */
  LabelUnit unit = LabelUnit.SECONDS;

  /** Whether the format has no way to list a recording that has no segments. */
  boolean omitsSilentRecordings;

  List<Segment> recording(String name) {
    return recordings.computeIfAbsent(name, unused -> new ArrayList<>());
  }

  /** Adds a segment, and names its line if the times are impossible. */
  void add(String recording, long line, double start, double end, String label, double confidence) {
    try {
      recording(recording).add(new Segment(start, end, label, confidence));
    } catch (InputException e) {
      throw e.in("line " + line);
    }
  }

  static double time(String text, long line) {
    double time = Numbers.parse(text.strip());
    if (!Double.isFinite(time)) {
      throw InputException.of(
          "line %d: %s is not a time; write a plain number such as 1.25",
          line, TextFiles.quote(text));
    }
    return time;
  }

  /** Adds a duration without the rounding error that would make neighbours overlap. */
  public static double after(double start, double duration) {
    return duration == 0 ? start : Math.rint((start + duration) * 1e9) / 1e9;
  }
}
