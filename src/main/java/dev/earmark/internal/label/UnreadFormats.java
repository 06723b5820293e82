package dev.earmark.internal.label;

import dev.earmark.math.InputException;
import org.jspecify.annotations.Nullable;

/** The formats that Earmark knows by name only, so that it can say what a file is. */
public final class UnreadFormats {
  private UnreadFormats() {}

  /** The name of the format with this extension, or null. */
  public static @Nullable String byExtension(String extension) {
    return switch (extension) {
      case "trs" -> "Transcriber";
      case "exb" -> "EXMARaLDA";
      case "cha" -> "CHAT";
      case "stm" -> "NIST STM";
      case "uem" -> "NIST UEM";
      case "par" -> "BAS Partitur";
      case "jams" -> "JAMS";
      case "svl", "sv" -> "Sonic Visualiser XML";
      case "ass", "ssa" -> "SubStation Alpha";
      case "ttml", "dfxp" -> "TTML";
      case "sbv", "sub" -> "SubViewer";
      case "lrc" -> "LRC lyrics";
      case "aup", "aup3" -> "Audacity project";
      case "xlsx", "xls" -> "Excel";
      case "ods", "odt" -> "OpenDocument";
      case "docx", "doc" -> "Word";
      case "mat" -> "MATLAB";
      default -> null;
    };
  }

  /** The name of the format that a file starts like, or null. */
  static @Nullable String byContent(LabelText file) {
    String head = file.head();
    if (head.startsWith("<?xml") && !head.contains("<ANNOTATION_DOCUMENT")) {
      return head.contains("<Trans")
          ? "Transcriber"
          : head.contains("<sv>") ? "Sonic Visualiser XML" : "XML";
    }
    if (head.startsWith("{\\rtf")) {
      return "RTF";
    }
    boolean whisper =
        head.startsWith("{")
            && file.text().contains("\"segments\"")
            && file.text().contains("\"text\"");
    return whisper ? "Whisper JSON" : null;
  }

  static void refuse(@Nullable String name) {
    InputException.require(
        name == null,
        "this is in the %s format, which Earmark does not read; export it as a TextGrid, CSV, SRT or plain text",
        String.valueOf(name));
  }
}
