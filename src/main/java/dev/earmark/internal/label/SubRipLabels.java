package dev.earmark.internal.label;

import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;

/** SubRip subtitles. They have no specification, and are read as players read them. */
public final class SubRipLabels extends SubtitleSyntax {
  private static final String MARKUP =
      "(?i)</?(b|i|u|s|font)( [^<>]{0,200})?>|\\{\\\\[^{}]{0,200}}";

  /** SubRip has no escapes. This invisible character keeps text from being taken for markup. */
  private static final String WORD_JOINER = "\u2060";

  @Override
  boolean recognises(LabelText file) {
    return file.head().contains(ARROW) && file.head().matches("(?s)\\d+\\s+[\\d:.,]+ *-->.*");
  }

  @Override
  String plain(String text, ParsedLabels labels) {
    return text.replaceAll(MARKUP, "").replace("\\N", " ").replace(WORD_JOINER, "");
  }

  @Override
  boolean isOutput(String start) {
    return start.matches("(?s)1\n[\\d:,]{12,} --> [\\d:,]{12,}\n.*");
  }

  @Override
  String row(RecordingInfo recording, Segment cue, long number, boolean tiered) {
    String text = lines(cue).replaceAll("(?=" + MARKUP + "|\\\\N|->)(.)", "$3" + WORD_JOINER);
    return number + "\n" + times(cue, ',') + text + "\n\n";
  }
}
