package dev.earmark.label;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a label file may need to say about a recording.
 *
 * @param name its path as the user gave it, for CSV and JSON
 * @param id its path within the corpus, for RTTM, CTM and MLF
 * @param file where it lies, for ELAN, or null
 * @param channel the one that was used, counted from 1, or 0 for all
 * @param frameSeconds the time between the frames of a matrix, or 0 if times are in seconds
 * @param background the label that RTTM, CTM, subtitles and named tiers leave out. Empty means
 *     none, and null means {@code silence} or {@code non-speech} where there are no tiers
 * @param tiers those to write even if they have no segments, in order
 */
public record RecordingInfo(
    String name,
    String id,
    @Nullable Path file,
    int channel,
    double frameSeconds,
    @Nullable String background,
    List<String> tiers) {
  public RecordingInfo {
    tiers = List.copyOf(tiers);
  }

  /** A recording of which only the name is known. Its id is the base name. */
  public static RecordingInfo of(String name) {
    String file = name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
    String id = file.lastIndexOf('.') > 0 ? file.substring(0, file.lastIndexOf('.')) : file;
    return new RecordingInfo(name, name.equals("-") ? "stdin" : id, null, 0, 0, null, List.of());
  }

  public RecordingInfo withId(String other) {
    return new RecordingInfo(name, other, file, channel, frameSeconds, background, tiers);
  }

  public RecordingInfo withBackground(@Nullable String label) {
    return new RecordingInfo(name, id, file, channel, frameSeconds, label, tiers);
  }

  public RecordingInfo withTiers(List<String> names) {
    return new RecordingInfo(name, id, file, channel, frameSeconds, background, names);
  }

  /** Whether a segment has the background label. */
  public boolean isBackground(Segment segment) {
    String label = segment.label();
    return background != null
        ? label.equals(background)
        : label.equals(LabelOptions.SILENCE) || label.equals(LabelOptions.NON_SPEECH);
  }
}
