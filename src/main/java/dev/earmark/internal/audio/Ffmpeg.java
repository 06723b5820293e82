package dev.earmark.internal.audio;

import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** The float WAV that ffmpeg makes of a file, as a stream whose end checks how ffmpeg fared. */
final class Ffmpeg extends FilterInputStream {
  static final String PROGRAM = "ffmpeg";

  /** Fills with silence where a track starts late or has a gap, so that times are a player's. */
  private static final String TRUE_TIMES = "aresample=async=1:min_hard_comp=0.05:first_pts=0";

  /**
   * What ffmpeg says of pictures and of tags, which it looks at even when it takes only the sound.
   */
  private static final String NOT_ABOUT_SOUND =
      "\\[(h26\\d|hevc|mpeg[124]video|mpeg4|vp\\d|av1|libdav1d|mjpeg|png|NULL) @ .*"
          + "|.*(Incorrect BOM|Cannot read BOM|Error reading .*, skipped|Last message repeated).*";

  private static final int LOG_LINES = 500;
  private static final int LOG_BYTES = 200 * LOG_LINES;

  private final Process process;
  private final TemporaryFiles files;
  private final Path log;
  private final String codec;
  private final ReadingLog warnings;
  private boolean ended;

  private Ffmpeg(
      Process process, TemporaryFiles files, Path log, String codec, ReadingLog warnings) {
    super(process.getInputStream());
    this.process = process;
    this.files = files;
    this.log = log;
    this.codec = codec;
    this.warnings = warnings;
  }

  /** Decodes a file whose codec has this name, or is unknown if the name is empty. */
  static Pcm decode(String program, Source source, String codec, ReadingLog warnings)
      throws IOException {
    TemporaryFiles files = new TemporaryFiles();
    Closeable unfinished = files;
    try {
      Path file = source.file();
      if (file == null) {
        file = files.create();
        try (InputStream bytes = source.open()) {
          Files.copy(bytes, file, StandardCopyOption.REPLACE_EXISTING);
        }
      }
      Path log = files.create();
      var output = new Ffmpeg(start(program, file, log, codec), files, log, codec, warnings);
      unfinished = output;
      Pcm pcm = read(output, codec, warnings);
      unfinished = null;
      return pcm;
    } finally {
      if (unfinished != null) {
        unfinished.close();
      }
    }
  }

  static List<String> command(String program) {
    return new ArrayList<>(List.of(program, "-nostdin", "-y", "-v", "error"));
  }

  static List<String> input(Path file) {
    List<String> words = new ArrayList<>(List.of("-protocol_whitelist", "file"));
    words.addAll(List.of("-format_whitelist", SoundFiles.ffmpegFormats()));
    // Without an offset, MPEG streams count from the start of the sound and not of the picture.
    words.addAll(List.of("-itsoffset", "0.000001", "-i", "file:" + file.toAbsolutePath()));
    return words;
  }

  static List<String> output(String codec, String place) {
    List<String> words = new ArrayList<>(List.of("-vn", "-sn", "-dn"));
    // A bare Vorbis stream has no gaps, and ffmpeg misplaces the start of a short one.
    words.addAll(codec.equals(Containers.VORBIS) ? List.of() : List.of("-af", TRUE_TIMES));
    words.addAll(List.of("-c:a", "pcm_f32le", "-f", "wav", place));
    return words;
  }

  /** The samples in the WAV that ffmpeg has made. */
  static Pcm read(InputStream wav, String codec, ReadingLog warnings) throws IOException {
    Pcm pcm = WavReader.read(new HeaderInput(wav, HeaderInput.UNKNOWN, warnings));
    String container = codec.isEmpty() ? "another format" : codec;
    return new Pcm(container + Pcm.THROUGH_FFMPEG, pcm.format(), pcm.data());
  }

  private static Process start(String program, Path file, Path log, String codec) {
    List<String> command = command(program);
    command.addAll(input(file));
    // With no track named, ffmpeg takes the one that is marked as the default.
    command.addAll(output(codec, "-"));
    try {
      return new ProcessBuilder(command).redirectError(log.toFile()).start();
    } catch (IOException e) {
      throw codec.isEmpty()
          ? InputException.causedBy(
              e,
              "this is not WAV, AIFF, AU, FLAC or SPHERE audio; give one of those, or install ffmpeg for other formats")
          : InputException.causedBy(
              e,
              "this is %s, which needs ffmpeg on the PATH; install it, or convert with: ffmpeg -i FILE out.wav",
              codec);
    }
  }

  @Override
  public int read(byte[] target, int at, int length) throws IOException {
    int count = in.read(target, at, length);
    if (count < 0 && !ended) {
      ended = true;
      checkOutcome();
    }
    return count;
  }

  private void checkOutcome() throws IOException {
    int status;
    try {
      status = process.waitFor();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    String complaint;
    try (InputStream text = Files.newInputStream(log)) {
      List<String> lines =
          HeaderInput.text(text.readNBytes(LOG_BYTES)).lines().limit(LOG_LINES).toList();
      complaint =
          lines.stream().filter(line -> !line.matches(NOT_ABOUT_SOUND)).findFirst().orElse("");
      complaint = complaint.replaceAll("^\\[.*?] |^file:.*: |[^ -~]", "").strip();
    }
    InputException.require(
        !complaint.contains("does not contain any stream"),
        "it has no sound track; give a recording");
    InputException.require(
        status == 0 || !codec.isEmpty(),
        "this is not audio that Earmark or ffmpeg can read; give a recording, such as WAV or FLAC");
    InputException.require(
        status == 0,
        "ffmpeg cannot decode this %s (%s); %s",
        codec,
        complaint,
        codec.endsWith("SPHERE")
            ? "convert it with the LDC's tool: sph2pipe -p -f wav FILE out.wav"
            : "export the file again");
    // sox counts the byte that pads an odd number of GSM blocks as data.
    boolean padding = codec.startsWith("GSM") && complaint.equals("Packet is too small");
    if (!complaint.isEmpty() && !padding) {
      // ffmpeg does not say how much is missing.
      warnings.missing(
          complaint.matches("(?i).*(partial|premature|truncat|incomplete|end of file).*")
              ? Double.MIN_NORMAL
              : 0);
      warnings.warn("ffmpeg found damage (" + complaint + "); using what it decoded");
    }
  }

  @Override
  public void close() throws IOException {
    try (files) {
      process.destroy();
      process.getOutputStream().close();
      super.close();
    }
  }
}
