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
import java.util.function.Consumer;

/** The float WAV that ffmpeg makes of a file, as a stream whose end checks how ffmpeg fared. */
final class Ffmpeg extends FilterInputStream {
  static final String PROGRAM = "ffmpeg";

  /** Containers only. A playlist could name other files, or addresses, for ffmpeg to open. */
  private static final String FORMATS =
      "aac,ac3,aiff,amr,ape,asf,au,avi,caf,dss,dts,eac3,flac,flv,matroska,mov,mp3,mpc,mpc8,mpeg,"
          + "mpegts,nistsphere,ogg,shn,tta,voc,w64,wav,wv";

  private final Process process;
  private final Temporary files;
  private final Path log;
  private final String codec;
  private final Consumer<String> warnings;
  private boolean ended;

  private Ffmpeg(
      Process process, Temporary files, Path log, String codec, Consumer<String> warnings) {
    super(process.getInputStream());
    this.process = process;
    this.files = files;
    this.log = log;
    this.codec = codec;
    this.warnings = warnings;
  }

  /** Decodes a file whose codec has this name, or is unknown if the name is empty. */
  static Pcm decode(String program, Source source, String codec, Consumer<String> warnings)
      throws IOException {
    Temporary files = new Temporary();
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
      Pcm pcm = WavReader.read(new HeaderInput(output, HeaderInput.UNKNOWN, warnings));
      unfinished = null;
      String container = codec.isEmpty() ? "another format" : codec;
      return new Pcm(container + ", through ffmpeg", pcm.format(), pcm.data());
    } finally {
      if (unfinished != null) {
        unfinished.close();
      }
    }
  }

  private static Process start(String program, Path file, Path log, String codec) {
    List<String> command = new ArrayList<>(List.of(program, "-nostdin", "-v", "error"));
    command.addAll(List.of("-protocol_whitelist", "file", "-format_whitelist", FORMATS));
    command.addAll(List.of("-i", "file:" + file.toAbsolutePath()));
    command.addAll(List.of("-map", "0:a:0", "-c:a", "pcm_f32le", "-f", "wav", "-"));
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
      complaint = HeaderInput.text(text.readNBytes(200)).lines().findFirst().orElse("");
      complaint = complaint.replaceAll("^\\[.*?] |^file:.*: |[^ -~]", "").strip();
    }
    InputException.require(
        status == 0 || !codec.isEmpty(),
        "this is not audio that Earmark or ffmpeg can read; give a recording, such as WAV or FLAC");
    InputException.require(
        status == 0, "ffmpeg cannot decode this %s (%s); export the file again", codec, complaint);
    if (!complaint.isEmpty()) {
      warnings.accept("ffmpeg found damage (" + complaint + "); using what it decoded");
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

  /** Files that go when the decoding is over. */
  private static final class Temporary implements Closeable {
    private final List<Path> paths = new ArrayList<>();

    Path create() throws IOException {
      Path path = Files.createTempFile("earmark-", ".ffmpeg");
      paths.add(path);
      return path;
    }

    @Override
    public void close() {
      paths.forEach(path -> path.toFile().delete());
    }
  }
}
