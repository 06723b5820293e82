package dev.earmark.internal.audio;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Which files are sound. A file that is named by itself is read whatever its extension. */
public final class SoundFiles {
  private static final String NATIVE = "wav wave bwf rf64 w64 flac aif aiff aifc au snd sph nist";

  /** Each kind of container that ffmpeg may open, by ffmpeg's name, and then its extensions. */
  private static final List<String> THROUGH_FFMPEG =
      List.of(
          "aac aac adts",
          "ac3 ac3",
          "amr amr awb",
          "ape ape",
          "asf wma wmv asf",
          "avi avi",
          "caf caf",
          "dss dss",
          "dts dts",
          "dv dv",
          "eac3 eac3",
          "flv flv",
          "g722 g722",
          "gsm gsm",
          "matroska mkv mka webm weba",
          "mov mp4 m4a m4b m4v m4r mov 3gp 3g2 3ga",
          "mp3 mp3 mp2 mpga",
          "mpc mpc",
          "mpc8",
          "mpeg mpg mpeg vob",
          "mpegts mts m2ts ts",
          "mxf mxf",
          "ogg ogg oga ogv opus spx",
          "rm ra rm",
          "shn shn",
          "tta tta",
          "voc voc",
          "wv wv",
          "aiff",
          "au",
          "flac",
          "nistsphere",
          "w64",
          "wav");

  private static final Set<String> EXTENSIONS = new HashSet<>(List.of(NATIVE.split(" ", -1)));

  static {
    for (String container : THROUGH_FFMPEG) {
      List<String> words = List.of(container.split(" ", -1));
      EXTENSIONS.addAll(words.subList(1, words.size()));
    }
  }

  private SoundFiles() {}

  /** Whether recordings have this extension, given in lower case. */
  public static boolean isExtension(String extension) {
    return EXTENSIONS.contains(extension);
  }

  /** Containers only. A playlist could name other files, or addresses, for ffmpeg to open. */
  static String ffmpegFormats() {
    return THROUGH_FFMPEG.stream()
        .map(row -> row.split(" ", 2)[0])
        .collect(Collectors.joining(","));
  }
}
