package dev.earmark.internal.label;

import dev.earmark.internal.io.TextFiles;
import dev.earmark.io.Source;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A format that is also written. A file is a header, then for each recording an opening, its rows
 * and a closing, and then a footer.
 */
public abstract class WritableSyntax extends LabelSyntax {
  /** A time as Earmark writes it, with no trailing zero. Most tools write fixed decimals. */
  static final String PLAIN_TIME = "\\d+(\\.\\d*[1-9])?";

  private static final int FIRST_LINES_CHARS = 200;

  /**
   * All the segments of a recording.
   *
   * @param tiers in order, each sorted by time. A tier with no name has the empty one
   * @param output the file that is being written, if that is known
   */
  record Whole(
      RecordingInfo recording,
      Map<String, List<Segment>> tiers,
      double duration,
      @Nullable Path output) {}

  /** The syntax of a format, which must be one that is written. */
  public static WritableSyntax of(LabelFormat format) {
    if (format.syntax() instanceof WritableSyntax writable) {
      return writable;
    }
    throw InputException.of("%s is read but not written; choose another `format`", format.title());
  }

  /** Whether a file is empty or starts as this class writes. */
  public boolean wrote(Source file) {
    try {
      String start = LabelText.startOf(file).text();
      // Earmark ends its lines alike on every system, so a carriage return is another program's.
      return start.isEmpty()
          || (isOutput(start) && !TextFiles.start(file, FIRST_LINES_CHARS).contains("\r\n"));
    } catch (InputException unreadable) {
      return false;
    }
  }

  /** Whether the first lines of a file are as this class writes them. */
  abstract boolean isOutput(String start);

  /** Whether the background gets rows. */
  boolean writesBackground() {
    return true;
  }

  /** Whether all is written by {@link #closing}, as when a file starts with its size. */
  boolean waitsForTheEnd() {
    return false;
  }

  String header(boolean tiered) {
    return "";
  }

  String opening(RecordingInfo recording) {
    return "";
  }

  /** The rows to write for a recording's aligned segments, which are sorted by time. */
  List<Segment> arrange(List<Segment> aligned) {
    return aligned;
  }

  /** The row with this number, counted from 1 through the whole file. */
  String row(RecordingInfo recording, Segment segment, long number, boolean tiered) {
    return "";
  }

  String closing(Whole whole) {
    return "";
  }

  String footer() {
    return "";
  }

  static boolean everyLineMatches(String text, String regex) {
    return text.lines().allMatch(Pattern.compile(regex).asMatchPredicate());
  }
}
