package dev.earmark.label;

import dev.earmark.internal.io.AtomicFile;
import dev.earmark.internal.label.LabelFile;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** The label formats that Earmark writes. {@link LabelFile} reads every one of them back. */
public enum LabelFormat {
  AUDACITY("txt", false),
  TEXTGRID("TextGrid", false),
  RTTM("rttm", true),
  HTK("lab", false),
  /** HTK's master label file. */
  MLF("mlf", true),
  CTM("ctm", true),
  CSV("csv", true),
  JSON("json", true);

  private final String extension;
  private final boolean holdsMany;

  LabelFormat(String extension, boolean holdsMany) {
    this.extension = extension;
    this.holdsMany = holdsMany;
  }

  /** The usual extension, without its dot. */
  public String extension() {
    return extension;
  }

  /** Whether one file can hold several recordings. */
  public boolean holdsMany() {
    return holdsMany;
  }

  /** Starts a file in this format. */
  public LabelWriter writer(Writer out) throws IOException {
    return new LabelWriter(this, out);
  }

  /** Saves the segments of one recording, atomically. */
  public void save(Path file, String recording, List<Segment> segments) {
    AtomicFile.writeText(
        file,
        out -> {
          LabelWriter writer = writer(out);
          writer.begin(recording);
          for (Segment segment : segments) {
            writer.write(segment);
          }
          writer.finish();
        });
  }
}
