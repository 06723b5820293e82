package dev.earmark.report;

import dev.earmark.feature.Input;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.io.Json;
import dev.earmark.io.Source;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The lanes of one input, on one time axis, and its sound. */
final class View {
  private static final int PEAKS_A_COLUMN = 4;
  private static final int FEWEST_SEGMENTS = 100;
  private static final int FEWEST_PEAKS = 1000;

  private final Input input;
  private final double duration;
  private final Budget budget;
  private final int columns;
  private final List<Track> tracks = new ArrayList<>();
  private @Nullable Map<String, Object> curve;

  /** The duration is in seconds, or for a matrix in frames. */
  View(Input input, double duration, Budget budget) {
    this.input = input;
    this.duration = duration;
    this.budget = budget;
    this.columns = budget.columnsFor(duration, input.isRecording());
  }

  double duration() {
    return duration;
  }

  /** Adds a lane for segments; see {@link Track}. */
  Track track(String name, List<String> states) {
    Track track = new Track(name, states, duration, Math.max(FEWEST_SEGMENTS, columns / 2));
    tracks.add(track);
    return track;
  }

  /** Room for one value a frame, to give to {@link #curve}. */
  Pooled pool() {
    return new Pooled(1, columns);
  }

  void curve(String name, Pooled values, Timeline timeline) {
    double[] means = Arrays.stream(values.means(0)).map(ModelPanels::brief).toArray();
    curve = Json.object("name", name, "values", means);
    curve.putAll(values.span(timeline));
  }

  boolean isThinned() {
    return tracks.stream().anyMatch(Track::isThinned);
  }

  /** Reads the input for its picture and sound. Sound that is cut short links to its source. */
  Map<String, Object> data(@Nullable Source source, Path page) {
    Map<String, Object> data =
        Json.object("duration", duration, "inSeconds", input.isRecording(), "curve", curve);
    data.put(
        "tracks",
        tracks.stream().filter(track -> !track.segments().isEmpty()).map(Track::data).toList());
    data.put("image", HeatMap.of(input, columns));
    if (input.isRecording()) {
      Base64.Encoder text = Base64.getEncoder();
      Waveform waveform =
          Waveform.of(
              input.recording(), duration, Math.max(FEWEST_PEAKS, PEAKS_A_COLUMN * columns));
      double seconds = Math.min(duration, budget.soundSeconds());
      data.put("peaks", text.encodeToString(waveform.bytes()));
      data.put("sound", text.encodeToString(Sound.wav(input.recording(), seconds, budget)));
      data.put("soundSeconds", seconds);
      Path file = source == null || source.isLive() ? null : source.file();
      if (seconds < duration && file != null) {
        data.put("link", link(page, file));
      }
    }
    return data;
  }

  /** A relative address, which still holds when the page and the file move together. */
  private static String link(Path page, Path file) {
    Path folder = page.toAbsolutePath().normalize().resolveSibling("");
    Path target = file.toAbsolutePath().normalize();
    if (!folder.getRoot().equals(target.getRoot())) {
      return target.toUri().toString();
    }
    List<String> parts = new ArrayList<>();
    for (Path part : folder.relativize(target)) {
      parts.add(URLEncoder.encode(part.toString(), StandardCharsets.UTF_8).replace("+", "%20"));
    }
    return String.join("/", parts);
  }
}
