package dev.earmark.audio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.audio.Clips;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as other programs write them. Needs the data folder and ffmpeg. */
@Tag("data")
class SharedFormatsTest {
  private static final Set<String> WITHOUT_AUDIO =
      Set.of(
          "edit_header_only.wav",
          "edit_no_samples_valid.wav",
          "edit_truncated_in_header.wav",
          "edit_zero_bytes.wav");

  private static Path folder(String name) {
    return Path.of(System.getProperty("earmark.data"), "audio-formats", name);
  }

  private static List<Path> list(String name) throws IOException {
    try (Stream<Path> files = Files.list(folder(name))) {
      return files.sorted().toList();
    }
  }

  static List<Path> made() throws IOException {
    return list("made");
  }

  static List<Path> published() throws IOException {
    return list("public");
  }

  @ParameterizedTest
  @MethodSource("made")
  void givesTheOriginalSamples(Path file) {
    String name = file.getFileName().toString();
    if (WITHOUT_AUDIO.contains(name)) {
      assertThatThrownBy(() -> Recording.of(file).samples(8000))
          .isInstanceOf(InputException.class)
          .hasMessageStartingWith(file + ": ");
      return;
    }
    float[] original = Recording.of(folder("made").resolve("orig.wav")).samples(8000);
    float[] samples = Recording.of(file).samples(8000);
    boolean lossy = name.matches(".*(mp3|m4a|ogg|opus|ima|adpcm|gsm).*");
    if (name.contains("truncated")) {
      assertThat(samples).isEqualTo(Arrays.copyOf(original, 2000));
    } else if (name.equals("ff.w64")) {
      // ffmpeg counts the chunk's padding as three more samples.
      assertThat(samples).isEqualTo(Arrays.copyOf(original, original.length + 3));
    } else if (lossy) {
      // Codecs pad their last block, and MP3 in WAV has nowhere to say how late it starts.
      assertThat(samples.length).isBetween(original.length - 30, original.length + 700);
      double best = 0;
      for (int delay = 0; delay < (name.contains("mp3_in_wav") ? 300 : 1); delay++) {
        best = Math.max(best, correlation(original, samples, delay));
      }
      assertThat(best).isGreaterThan(0.9);
    } else {
      assertThat(samples).hasSameSizeAs(original);
      assertThat(correlation(original, samples, 0))
          .isGreaterThan(name.matches(".*([us]8|law).*") ? 0.995 : 0.9995);
      if (!name.matches(".*([us]8|law|_r\\d|48k|6ch|over_fullscale|rightonly|sox_stereo\\.).*")) {
        assertThat(samples).containsExactly(original, within(1e-6f));
      }
    }
  }

  private static double correlation(float[] a, float[] b, int delay) {
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (int i = 0; i < Math.min(a.length, b.length - delay); i++) {
      ab += a[i] * b[i + delay];
      aa += a[i] * a[i];
      bb += b[i + delay] * b[i + delay];
    }
    return ab / Math.sqrt(aa * bb);
  }

  @ParameterizedTest
  @MethodSource("published")
  void givesTheSamplesThatAnotherReaderDoes(Path file) throws IOException, InterruptedException {
    Recording first = Recording.of(file).withChannel(1);
    float[] samples = first.samples(first.rateHz());
    if (file.toString().contains("24bit-4byte")) {
      // ffmpeg takes these for floats. The values are the ones that hound's own tests expect.
      assertThat(Sounds.scaled(samples, 1 << 23, 0)).containsExactly(-96, 8_388_607);
      return;
    }
    // ffmpeg misreads RIFX, so those files are compared with their little-endian twins.
    String twin = file.toString().replace("-be-", "-le-").replace("-be.", "-le.");
    byte[] expected = ffmpeg("-i", twin, "-af", "pan=mono|c0=c0", "-f", "f32le", "-");
    float[] reference = new float[expected.length / 4];
    ByteBuffer.wrap(expected).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(reference);
    assertThat(samples).containsExactly(reference, within(1e-6f));
  }

  @Test
  void decodesLongFlacAsFfmpegWroteIt(@TempDir Path folder) throws Exception {
    float[] left = Sounds.noise(300_000, 1);
    Path wav =
        Files.write(
            folder.resolve("a.wav"),
            Sounds.wav(48_000, Sounds.tone(440, 48_000, left.length), left));
    byte[] flac = ffmpeg("-i", wav.toString(), "-sample_fmt", "s32", "-f", "flac", "-");
    assertThat(Sounds.recording(flac).withChannel(2).samples(48_000)).isEqualTo(left);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-ch_mode left_side -lpc_type fixed -frame_size 192",
        "-ch_mode right_side -compression_level 12 -frame_size 1000",
        "-ch_mode mid_side -sample_fmt s32 -lpc_coeff_precision 15",
        "-ch_mode indep -lpc_type none -frame_size 200 -ar 11025"
      })
  void decodesEveryKindOfFlacFrame(String options, @TempDir Path folder) throws Exception {
    String flac = folder.resolve("a.flac").toString();
    String sound =
        "aevalsrc=0.9*sin(999*t*t)*lt(t\\,1)+random(0)*gt(t\\,1.5)|0.5*sin(1000*t*t)*lt(t\\,1):d=2";
    ffmpeg(("-f lavfi -i " + sound + " -sample_fmt s16 " + options + " " + flac).split(" ", -1));
    Path wav =
        Files.write(
            folder.resolve("a.wav"), ffmpeg("-i", flac, "-c:a", "pcm_s32le", "-f", "wav", "-"));
    int rateHz = Recording.of(wav).rateHz();
    for (int channel = 1; channel <= 2; channel++) {
      assertThat(Recording.of(Path.of(flac)).withChannel(channel).samples(rateHz))
          .isEqualTo(Recording.of(wav).withChannel(channel).samples(rateHz));
    }
  }

  /** A tone from 3 s on, by the container's own times. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.mp4 | -f lavfi -i color=s=32x32:d=5 -itsoffset 2 -f lavfi -i sine=d=2,adelay=1000",
        "a.ts | -f lavfi -i color=s=32x32:d=5 -itsoffset 2 -f lavfi -i sine=d=2,adelay=1000",
        "a.webm | -f lavfi -i sine=d=2,adelay=3000 -af aselect=not(between(t\\,1\\,2))",
        "a.mkv | -f lavfi -i sine=d=4 -f lavfi -i sine=d=2,adelay=3000 -map 0 -map 1 -c:a flac"
            + " -disposition:a:0 0 -disposition:a:1 default",
        "a.mxf | -f lavfi -i color=s=32x32:d=5 -f lavfi -i sine=d=2,adelay=3000 -ar 48000"
      })
  void timesAreAPlayersAndSoIsTheTrack(String name, String options, @TempDir Path folder)
      throws Exception {
    ffmpeg((options + " " + folder.resolve(name)).split(" ", -1));
    float[] samples = Recording.of(folder.resolve(name)).samples(8000);
    int onset =
        IntStream.range(0, samples.length).filter(i -> samples[i] > 0.05).findFirst().orElseThrow();
    assertThat(onset / 8000.0).isCloseTo(3, within(0.02));
  }

  @Test
  void gsmIsReadWithoutAWordOfDamageAndItsClipsAre16BitPcm(@TempDir Path folder) throws Exception {
    Path bare = folder.resolve("a.gsm");
    ffmpeg("-i", folder("made").resolve("orig.wav").toString(), bare.toString());
    for (Path file : List.of(bare, folder("made").resolve("sox_gsm.wav"))) {
      List<String> warnings = new ArrayList<>();
      assertThat(Recording.of(file).describe(Sounds.into(warnings)).peak()).isGreaterThan(0.05);
      assertThat(warnings).isEmpty();
      try (Clips clips = Recording.of(file).clips()) {
        Sounds.cut(clips, 0, 0.25, folder.resolve("clip.wav"));
      }
      Recording clip = Recording.of(folder.resolve("clip.wav"));
      assertThat(clip.describe(Listener.SILENT).encoding()).isEqualTo("16-bit PCM");
      assertThat(clip.samples(8000))
          .isEqualTo(Arrays.copyOf(Recording.of(file).samples(8000), 2000));
    }
  }

  @Test
  void filesThatAreDecodedTogetherGiveTheirOwnSamplesAndFaults(@TempDir Path folder)
      throws IOException {
    for (String name :
        List.of(
            "ff.m4a",
            "ff.ogg",
            "ff.opus",
            "ff_16k.mp3",
            "ff_44k_vbr.mp3",
            "ff_8k.mp3",
            "sox.ogg")) {
      Files.copy(folder("made").resolve(name), folder.resolve(name));
    }
    for (int first : new int[] {1, 3}) {
      List<Entry> entries = Corpus.of(folder).entries();
      for (Entry entry : entries.subList(first, entries.size())) {
        assertThat(entry.input().recording().samples(8000))
            .isEqualTo(Recording.of(entry.source()).samples(8000));
      }
    }
    Files.writeString(folder.resolve("a.mp3"), "no sound");
    List<Entry> withBad = Corpus.of(folder).entries();
    assertThat(withBad.get(4).input().recording().samples(8000))
        .isEqualTo(Recording.of(withBad.get(4).source()).samples(8000));
    assertThatThrownBy(() -> withBad.get(0).input().recording().samples(8000))
        .hasMessageContaining("a.mp3");
  }

  @Test
  void handsOverBytesThatAreInNoFile() throws IOException {
    Path file = folder("made").resolve("ff.m4a");
    assertThat(Recording.of(Source.of("-v", Files.readAllBytes(file))).samples(8000))
        .isEqualTo(Recording.of(file).samples(8000));
  }

  @Test
  void aBrokenCoverPictureIsNoDamage() throws IOException {
    byte[] picture =
        Sounds.big("APIC", 34, new byte[3], "image/png\0\3\0", "this is not a picture");
    byte[] mp3 = Files.readAllBytes(folder("made").resolve("ff_8k.mp3"));
    List<String> warnings = new ArrayList<>();
    Sounds.recording(Sounds.big("ID3\3\0\0", picture.length, picture, mp3))
        .describe(Sounds.into(warnings));
    assertThat(warnings).isEmpty();
  }

  @Test
  void namesWhatFfmpegCannotGive(@TempDir Path folder) throws Exception {
    Path mute = folder.resolve("a.mp4");
    ffmpeg("-f", "lavfi", "-i", "color=s=32x32:d=1", mute.toString());
    assertThatThrownBy(() -> Recording.of(mute).samples(8000))
        .hasMessageContaining("no sound track");
    String header =
        "NIST_1A\n   1024\nsample_rate -i 8000\nchannel_count -i 1\nsample_n_bytes -i 1\n"
            + "sample_coding -s27 ulaw,embedded-shorten-v2.00\nend_head\n";
    byte[] shorten =
        Sounds.big("%-1024s".formatted(header), "ajkg\2", 0xfbb170f9, 0xf9240000, new byte[999]);
    assertThatThrownBy(() -> Sounds.recording(shorten).samples(8000))
        .hasMessageContaining("sph2pipe");
  }

  @Test
  void refusesAPlaylistAndText(@TempDir Path folder) throws IOException {
    Files.copy(folder("made").resolve("orig.wav"), folder.resolve("a.wav"));
    for (String text : List.of("ffconcat version 1.0\nfile a.wav\n", "just some notes\n")) {
      Path file = Files.writeString(folder.resolve("b.wav"), text);
      assertThatThrownBy(() -> Recording.of(file).samples(8000))
          .hasMessageStartingWith(file + ": this is not audio");
    }
  }

  private static byte[] ffmpeg(String... arguments) throws IOException, InterruptedException {
    var command =
        Stream.concat(Stream.of("ffmpeg", "-nostdin", "-v", "quiet"), Stream.of(arguments));
    Process process = new ProcessBuilder(command.toList()).start();
    byte[] output = process.getInputStream().readAllBytes();
    assertThat(process.waitFor()).isZero();
    return output;
  }
}
