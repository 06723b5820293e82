package dev.earmark.internal.label;

import dev.earmark.internal.io.Lines;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.label.LabelUnit;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.List;

/** HTK's master label file: for each recording a name in quotes, its labels, and a full stop. */
public final class MlfLabels extends WritableSyntax {
  private static final String MARK = "#!MLF!#";

  @Override
  boolean recognises(LabelText file) {
    return file.head().contains(MARK);
  }

  @Override
  void read(LabelText file, ParsedLabels labels) {
    labels.unit = LabelUnit.AUTO;
    Entries entries = new Entries(labels);
    Lines.forEach(HtkLabels.tabsAsSpaces(file.text()), entries::add);
    InputException.require(
        !entries.open, "the last entry has no closing \".\"; the file may be cut short");
  }

  private static final class Entries {
    private final ParsedLabels labels;
    private final List<String> words = new ArrayList<>();
    private boolean open;
    private boolean timed;
    private boolean alternative;

    Entries(ParsedLabels labels) {
      this.labels = labels;
    }

    void add(String text, long line) {
      String bare = text.strip();
      if (!open) {
        start(bare, line);
      } else if (bare.equals(".")) {
        if (!words.isEmpty()) {
          labels.addTranscript(String.join(" ", words));
        }
        words.clear();
        open = false;
      } else if (alternative || bare.equals(HtkLabels.ALTERNATIVE)) {
        alternative = true;
      } else {
        addLabel(bare, line);
      }
    }

    private void start(String bare, long line) {
      InputException.require(
          bare.length() > 2
              && bare.startsWith("\"")
              && bare.endsWith("\"")
              && !bare.contains("> \""),
          "line %d is %s; start each entry with a name in quotes, such as \"*/a.lab\"",
          line,
          TextFiles.quote(bare));
      String name = HtkText.unescape(bare.substring(1, bare.length() - 1));
      InputException.require(
          !labels.recordings.containsKey(name),
          "line %d: %s has a second entry; keep one, or name each with its folder",
          line,
          TextFiles.quote(name));
      labels.startRecording(name);
      open = true;
      timed = false;
      alternative = false;
    }

    private void addLabel(String bare, long line) {
      TimedRow row = TimedRow.of(bare, line);
      if (row != null && words.isEmpty()) {
        HtkLabels.add(row, labels);
        timed = true;
      } else if (row == null && !timed && !bare.startsWith("\"*/")) {
        words.add(HtkText.label(bare, false));
      } else {
        throw TimedRow.malformed(bare, line);
      }
    }
  }

  @Override
  boolean isOutput(String start) {
    return start.startsWith(MARK)
        && everyLineMatches(start, MARK + "|\"\\*/.*\\.lab\"|\\.|\\d+ \\d+ (\\S+|\".*\")");
  }

  @Override
  String header(boolean tiered) {
    return MARK + "\n";
  }

  @Override
  String opening(RecordingInfo recording) {
    return HtkText.quoted("*/" + recording.id() + ".lab") + "\n";
  }

  @Override
  String row(RecordingInfo recording, Segment segment, long number, boolean tiered) {
    return HtkLabels.line(recording, segment);
  }

  @Override
  String closing(Whole whole) {
    return ".\n";
  }
}
