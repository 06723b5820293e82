package dev.earmark.internal.audio;

import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Tells the containers apart by their first bytes, and opens them. */
public final class Containers {
  static final String VORBIS = "Ogg Vorbis";

  private Containers() {}

  /** With {@code live}, a pipe is read as it is written, and cannot be opened again. */
  public static Pcm open(
      Source source, boolean live, @Nullable FfmpegBatch batch, ReadingLog warnings)
      throws IOException {
    Pcm kept = live ? null : DecodedAudio.find(source);
    if (kept != null) {
      return kept;
    }
    InputStream bytes = live ? source.openLive() : source.open();
    Pcm pcm = null;
    try {
      pcm = read(new HeaderInput(bytes, live ? HeaderInput.UNKNOWN : source.size(), warnings));
      return pcm.data() instanceof FlacReader ? DecodedAudio.keeping(source, pcm, warnings) : pcm;
    } catch (ForeignCodec foreign) {
      String codec = String.valueOf(foreign.getMessage());
      InputException.require(
          !live,
          "%s cannot be read from a live pipe; send WAV, as from: ffmpeg -i FILE -f wav -",
          codec.isEmpty() ? "this format" : codec);
      Path file = source.file();
      byte[] wav = batch == null || file == null ? null : batch.wav(file, codec);
      return wav == null
          ? DecodedAudio.keeping(
              source, Ffmpeg.decode(Ffmpeg.PROGRAM, source, codec, warnings), warnings)
          : fromBatch(source, wav, codec, warnings);
    } catch (EOFException e) {
      throw InputException.causedBy(
          e, "the file ends within its header and holds no audio; record or copy it again");
    } finally {
      if (pcm == null) {
        bytes.close();
      }
    }
  }

  /** It is decoded already, so it is kept even if the caller wants only its header. */
  private static Pcm fromBatch(Source source, byte[] wav, String codec, ReadingLog warnings)
      throws IOException {
    if (DecodedAudio.isKeeping()) {
      ReadingLog unheard = new ReadingLog(source.name(), Listener.SILENT);
      try (Pcm copied =
          DecodedAudio.keeping(
              source, Ffmpeg.read(new ByteArrayInputStream(wav), codec, unheard), unheard)) {
        copied.data().transferTo(OutputStream.nullOutputStream());
      }
    }
    return Ffmpeg.read(new ByteArrayInputStream(wav), codec, warnings);
  }

  static Pcm read(HeaderInput in) throws IOException {
    String head = HeaderInput.text(in.peek(12));
    InputException.require(!head.isEmpty(), "the file is empty; record or copy it again");
    boolean tagged = head.startsWith("ID3") && head.length() == 12;
    if (tagged) {
      long size = 0;
      for (int i = 6; i < 10; i++) {
        size = size << 7 | (head.charAt(i) & 0x7f);
      }
      in.skip(10 + size);
      head = HeaderInput.text(in.peek(12));
    }
    String magic = head.substring(0, Math.min(4, head.length()));
    boolean wave = head.length() < 12 || head.endsWith("WAVE");
    if (magic.equals("riff") || (wave && (magic.startsWith("RIF") || magic.endsWith("64")))) {
      return WavReader.read(in);
    }
    if (magic.equals("FORM") && head.startsWith("AIF", 8)) {
      return AiffReader.read(in);
    }
    return switch (magic) {
      case "fLaC" -> FlacReader.read(in);
      case ".snd" -> JavaSound.readAu(in);
      case "NIST" -> SphereReader.read(in);
      default -> throw new ForeignCodec(tagged ? "MP3" : foreignName(in));
    };
  }

  /** The name of a format that ffmpeg reads, or nothing. */
  private static String foreignName(HeaderInput in) throws IOException {
    String head = HeaderInput.text(in.peek(40));
    if (head.startsWith("OggS")) {
      return head.contains("Opus") ? "Ogg Opus" : head.contains("vorbis") ? VORBIS : "Ogg";
    }
    if (head.startsWith("ftyp", 4)) {
      return "MP4 (M4A, AAC)";
    }
    if (head.length() > 1 && head.charAt(0) == 0xff && head.charAt(1) >= 0xe0) {
      // 0xff 0xfe is far more often the start of UTF-16 text than of MPEG layer 1.
      return head.charAt(1) == 0xfe ? "" : (head.charAt(1) & 6) == 0 ? "AAC" : "MP3";
    }
    return switch (head.substring(0, Math.min(4, head.length()))) {
      case "\032E\337\243" -> "Matroska or WebM";
      case "0&\262u" -> "WMA";
      case "caff" -> "CAF";
      case "#!AM" -> "AMR";
      case "wvpk" -> "WavPack";
      default -> "";
    };
  }
}
