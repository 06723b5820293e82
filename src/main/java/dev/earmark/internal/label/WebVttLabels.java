package dev.earmark.internal.label;

import dev.earmark.internal.io.Lines;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The W3C's subtitles. A cue's voice is its speaker. */
public final class WebVttLabels extends SubtitleSyntax {
  private static final String MARK = "WEBVTT";
  private static final Pattern VOICE = Pattern.compile("<v(?:\\.[^\\s>]*)?\\s+([^<>]+)>");
  private static final Pattern ENTITY =
      Pattern.compile("&(#\\d{1,6}|#[xX]\\p{XDigit}{1,5}|[a-z]{2,4});");
  private static final Map<String, String> ENTITIES =
      Map.of(
          "amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'", "nbsp", " ", "lrm", "",
          "rlm", "");

  @Override
  boolean recognises(LabelText file) {
    return file.head().startsWith(MARK);
  }

  @Override
  boolean isAside(String firstLine) {
    return firstLine.matches("(?s)(WEBVTT|NOTE|STYLE|REGION)(\\s.*)?");
  }

  @Override
  String plain(String text, ParsedLabels labels) {
    Matcher voice = VOICE.matcher(text);
    labels.speaker = voice.find() ? unescape(voice.group(1)).strip() : "";
    return unescape(text.replaceAll("(?s)<rt>[^<]*|<[^<>\\s][^<>]*>", ""));
  }

  private static String unescape(String text) {
    return ENTITY
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(character(found.group(1))));
  }

  private static String character(String entity) {
    if (!entity.startsWith("#")) {
      return ENTITIES.getOrDefault(entity, "&" + entity + ";");
    }
    boolean hex = !Character.isDigit(entity.charAt(1));
    return Character.toString(Integer.parseInt(entity.substring(hex ? 2 : 1), hex ? 16 : 10));
  }

  /** Text that no parser of markup takes for more. */
  static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  @Override
  boolean isOutput(String start) {
    return start.matches("(?s)WEBVTT\n\n([\\d:.]{12,} --> [\\d:.]{12,}\n.*)?");
  }

  @Override
  String header(boolean tiered) {
    return MARK + "\n\n";
  }

  @Override
  String row(RecordingInfo recording, Segment cue, long number, boolean tiered) {
    String speaker = String.join(" ", Lines.words(TierNames.speakerOf(cue.tier())));
    String voice = speaker.isEmpty() ? "" : "<v " + escape(speaker) + ">";
    return times(cue, '.') + voice + escape(lines(cue)) + "\n\n";
  }
}
