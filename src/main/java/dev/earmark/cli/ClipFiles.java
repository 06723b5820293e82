package dev.earmark.cli;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.audio.Clips;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.label.Segment;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Cuts segments into {@code NAME-0001-LABEL.wav}, numbered so that they sort by time. */
record ClipFiles(Path folder, OutputNames names) {
  void write(Entry entry, List<Segment> segments) {
    int digits = Math.max(4, String.valueOf(segments.size()).length());
    try (Clips clips = entry.input().recording().clips()) {
      int number = 0;
      for (Segment segment : segments) {
        number++;
        String name =
            String.format(
                Locale.ROOT,
                "%s-%0" + digits + "d-%s",
                SegmentFiles.baseName(entry),
                number,
                segment.label());
        clips.write(segment.start(), segment.end(), names.next(folder, name, "wav"));
      }
    }
  }
}
