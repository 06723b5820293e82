package dev.earmark.internal.task;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.audio.Clips;
import dev.earmark.internal.io.AtomicFile;
import dev.earmark.internal.io.OutputKind;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.internal.io.Outputs;
import dev.earmark.label.Segment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Cuts segments into {@code ID-0001-LABEL.wav}, numbered so that they sort by time. */
public final class ClipFiles {
  private static final OutputKind CLIP = new OutputKind("a clip", Clips::isClip);

  /** A recording's own name may hold a number too, so the clip's is taken to be the last. */
  private static final Pattern NAME = Pattern.compile("(.*)-\\d{4,}-.*\\.wav");

  private final Outputs outputs;
  private final Path folder;

  /** For each folder, the clips of earlier runs, by the stem of their recording. */
  private final Map<Path, Map<String, List<Path>>> earlier = new HashMap<>();

  public ClipFiles(Outputs outputs, Path folder) {
    this.outputs = outputs;
    this.folder = folder;
    outputs.claimFolder(folder);
  }

  /** Writes an entry's clips in place of all that an earlier run wrote for it. */
  public void write(Entry entry, List<Segment> segments) {
    Path stem = OutputNames.mirror(folder, entry.id(), "");
    earlier
        .computeIfAbsent(stem.resolveSibling(""), this::clipsIn)
        .getOrDefault(String.valueOf(stem.getFileName()), List.of())
        .forEach(old -> outputs.supersede(old, CLIP));
    String numbering = "-%0" + Math.max(4, String.valueOf(segments.size()).length()) + "d-";
    try (Clips clips = entry.input().recording().clips()) {
      int number = 0;
      for (Segment segment : segments) {
        String name =
            stem.getFileName() + String.format(Locale.ROOT, numbering, ++number) + segment.label();
        try (AtomicFile file =
            outputs.open(
                outputs.claim(stem.resolveSibling(OutputNames.safe(name) + ".wav"), CLIP))) {
          clips.write(segment.start(), segment.end(), file);
          file.commit();
        }
      }
    }
  }

  private Map<String, List<Path>> clipsIn(Path place) {
    Map<String, List<Path>> byStem = new HashMap<>();
    for (Path clip : CorpusFiles.matching(place, NAME)) {
      String stem = NAME.matcher(String.valueOf(clip.getFileName())).replaceFirst("$1");
      byStem.computeIfAbsent(stem, absent -> new ArrayList<>()).add(clip);
    }
    return byStem;
  }
}
