package dev.earmark.internal.audio;

import static dev.earmark.audio.Sounds.big;
import static dev.earmark.audio.Sounds.chunk;
import static dev.earmark.audio.Sounds.floats;
import static dev.earmark.audio.Sounds.format;
import static dev.earmark.audio.Sounds.integers;
import static dev.earmark.audio.Sounds.little;
import static dev.earmark.audio.Sounds.recording;
import static dev.earmark.audio.Sounds.riff;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.Refusals;
import dev.earmark.audio.Recording;
import dev.earmark.audio.Sounds;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
  private static final float[] SAMPLES = Sounds.noise(301, 1);
  private static final byte[] SHORTS = integers(SAMPLES, 2, LITTLE_ENDIAN);
  private static final byte[] FORMAT = chunk("fmt ", format(1, 1, 8000, 2));
  private static final byte[] DATA = chunk("data", SHORTS);

  /** The same samples at 8 kHz in each. */
  private static final Map<String, byte[]> FILES = new LinkedHashMap<>();

  static {
    for (int size = 1; size <= 4; size++) {
      byte[] data = integers(SAMPLES, size, LITTLE_ENDIAN);
      for (int i = 0; size == 1 && i < data.length; i++) {
        data[i] ^= (byte) 0x80;
      }
      byte[] swapped = integers(SAMPLES, size, BIG_ENDIAN);
      FILES.put("WAV of " + size, wav(format(1, 1, 8000, size), data));
      FILES.put("extensible of " + size, wav(extensible(1, size, 8 * size), data));
      FILES.put("AIFF of " + size, aiff("AIFF", "", size, swapped));
      FILES.put("AU of " + size, big(".snd", 28, swapped.length, 1 + size, 8000, 1, 0, swapped));
    }
    byte[] swapped = integers(SAMPLES, 2, BIG_ENDIAN);
    byte[] lowBits = integers(Sounds.scaled(SAMPLES, 1 / 256.0, 0), 4, LITTLE_ENDIAN);
    FILES.put("24 high in 32", wav(extensible(1, 4, 24), integers(SAMPLES, 4, LITTLE_ENDIAN)));
    FILES.put(
        "24 low in 32", wav(little(Arrays.copyOf(format(1, 1, 8000, 4), 14), (short) 24), lowBits));
    FILES.put("floats", wav(extensible(3, 4, 32), floats(SAMPLES, 4, LITTLE_ENDIAN)));
    FILES.put("doubles", wav(format(3, 1, 8000, 8), floats(SAMPLES, 8, LITTLE_ENDIAN)));
    FILES.put(
        "metadata around",
        riff(chunk("bext", new byte[70_001]), FORMAT, DATA, chunk("levl", SHORTS)));
    FILES.put("a forgotten pad", riff(FORMAT, little("note", 1, "x"), DATA));
    FILES.put("only the outer size kept up", riff(FORMAT, little("data", 0, SHORTS)));
    FILES.put("a tag after the end", little(riff(FORMAT, DATA), "TAG", new byte[125]));
    FILES.put("a tag before the start", big("ID3\3\0\0", 5, new byte[5], riff(FORMAT, DATA)));
    byte[] sizes = chunk("ds64", little(0L, (long) SHORTS.length, 0L, 0));
    FILES.put(
        "RF64",
        little("RF64", -1, "WAVE", sizes, FORMAT, "data", -1, SHORTS, chunk("iXML", SHORTS)));
    byte[] fields = big((short) 1, (short) 1, 8000, 16_000, (short) 2, (short) 16);
    FILES.put("RIFX", big("RIFX", 0, "WAVEfmt ", 16, fields, "data", swapped.length, swapped));
    byte[] guid = new byte[12];
    byte[] wide =
        little("fmt ", guid, 40L, format(1, 1, 8000, 2), "data", guid, 24L + SHORTS.length);
    FILES.put("Wave64", little("riff", guid, 0L, "wave", guid, wide, SHORTS));
    FILES.put("sowt", aiff("AIFC", "sowt\0\0", 2, SHORTS));
    FILES.put("fl32", aiff("AIFC", "fl32\0\0", 4, floats(SAMPLES, 4, BIG_ENDIAN)));
    FILES.put("piped AU", big(".snd", 24, -1, 6, 8000, 1, floats(SAMPLES, 4, BIG_ENDIAN)));
    FILES.put("SPHERE 01", sphere("sample_byte_format -s2 01", SHORTS));
    FILES.put("SPHERE 10", sphere("sample_byte_format -s2 10", swapped));
  }

  private static byte[] wav(byte[] format, byte[] data) {
    return riff(chunk("fmt ", format), chunk("data", data));
  }

  private static byte[] extensible(int tag, int size, int bits) {
    return little(format(0xfffe, 1, 8000, size), (short) 22, (short) bits, 4, tag, new byte[12]);
  }

  private static byte[] aiff(String form, String codec, int size, byte[] data) {
    byte[] common =
        big((short) 1, SAMPLES.length, (short) (8 * size), 0x400bfa00, new byte[6], codec);
    return big("FORM", 0, form, "COMM", common.length, common, "SSND", data.length + 8, 0L, data);
  }

  private static byte[] sphere(String line, byte[] data) {
    String header = "NIST_1A\n    256\nsample_count -i 301\nsample_rate -i 8000\n" + line;
    return big(Arrays.copyOf(big(header, "\nend_head\n"), 256), data);
  }

  static Set<String> names() {
    return FILES.keySet();
  }

  @ParameterizedTest
  @MethodSource("names")
  void readsAndCutsTheSameSamples(String name, @TempDir Path folder) {
    Recording recording = recording(FILES.get(name));
    List<String> warnings = new ArrayList<>();
    assertThat(recording.describe(Sounds.into(warnings)).rateHz()).isEqualTo(8000);
    assertThat(warnings).isEmpty();
    assertThat(recording.samples(8000)).isEqualTo(SAMPLES);
    Path clip = folder.resolve("clip.wav");
    try (Clips clips = recording.clips()) {
      Sounds.cut(clips, 10 / 8000.0, 111 / 8000.0, clip);
    }
    assertThat(Recording.of(clip).samples(8000)).isEqualTo(Arrays.copyOfRange(SAMPLES, 10, 111));
  }

  @Test
  void expandsTheTelephoneCodecs() {
    byte[] codes = {0x00, (byte) 0x80, (byte) 0xff, (byte) 0xd5, 0x2a};
    assertThat(Sounds.scaled(recording(wav(format(7, 1, 8000, 1), codes)).samples(8000), 32768, 0))
        .containsExactly(-32124, 32124, 0, 716, -5372);
    assertThat(Sounds.scaled(recording(wav(format(6, 1, 8000, 1), codes)).samples(8000), 32768, 0))
        .containsExactly(-5504, 5504, 848, 8, -32256);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, -1, 0x7ffff000, 100, 101, 4000, 1_000_000_000})
  void readsAllThatIsThereWhateverTheHeaderClaims(int claimed) {
    Recording recording =
        recording(little("RIFF", claimed + 36, "WAVE", FORMAT, "data", claimed, SHORTS));
    List<String> warnings = new ArrayList<>();
    recording.describe(Sounds.into(warnings));
    assertThat(recording.samples(8000)).isEqualTo(SAMPLES);
    if (claimed <= 0 || claimed == 0x7ffff000) {
      assertThat(warnings).isEmpty();
    } else {
      String cause = claimed > SHORTS.length ? "cut short" : "longer than its header";
      assertThat(warnings).singleElement().asString().startsWith("x.wav: ").contains(cause);
    }
  }

  @Test
  void saysWhyAFileHasNoAudio() {
    assertRefused(new byte[0], "the file is empty");
    assertRefused(Arrays.copyOf(riff(FORMAT, DATA), 30), "ends within its header");
    assertRefused(riff(FORMAT, chunk("data", new byte[0])), "no samples");
    assertRefused(riff(FORMAT, chunk("data", new byte[0]), chunk("LIST", SHORTS)), "no samples");
    assertRefused(wav(format(1, 1, 800_000, 2), SHORTS), "outside 1000 to 768000");
    assertRefused(wav(format(1, 300, 8000, 2), SHORTS), "300 channels, outside 1 to 256");
    assertRefused(Sounds.wav(8000, new float[] {0, Float.NaN}), "a sample is NaN");
    assertThatThrownBy(() -> Recording.of(Path.of("absent.wav")).rateHz())
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("absent.wav: ");
  }

  private static void assertRefused(byte[] file, String cause) {
    Refusals.assertRefused(() -> recording(file).samples(8000), "x.wav", cause);
  }

  @Test
  void namesTheCodecAndTheCommandWithoutFfmpeg() {
    Map<String, byte[]> files =
        Map.of(
            "IMA ADPCM in WAV", wav(format(0x11, 1, 8000, 1), SHORTS),
            "Shorten in SPHERE", sphere("sample_coding -s26 pcm,embedded-shorten-v2.00", SHORTS),
            "MP3", big(0xfffb9000, SHORTS),
            "Ogg Opus", big("OggS", new byte[24], "OpusHead", SHORTS),
            "MP4 (M4A, AAC)", big(24, "ftypM4A ", SHORTS));
    files.forEach(
        (codec, file) -> {
          Source source = Source.of("x", file);
          assertThatThrownBy(() -> Containers.read(header(source))).hasMessage(codec);
          assertThatThrownBy(
                  () ->
                      Ffmpeg.decode(
                          "no-such-ffmpeg", source, codec, new ReadingLog("x", Listener.SILENT)))
              .isInstanceOf(InputException.class)
              .hasMessageContainingAll(codec, "ffmpeg -i FILE out.wav");
        });
  }

  private static HeaderInput header(Source source) {
    return new HeaderInput(source.open(), source.size(), new ReadingLog("x", Listener.SILENT));
  }

  @Test
  void joinsThePacketsOfALongFlacFile() {
    float[] samples = Sounds.noise(100 * 4096, 2);
    byte[] file = Sounds.flac(samples);
    assertThat(recording(big(file, "TAG", new byte[125])).samples(8000)).isEqualTo(samples);

    List<String> warnings = new ArrayList<>();
    Recording cut = recording(Arrays.copyOf(file, file.length - 100));
    assertThat(cut.describe(Sounds.into(warnings)).samples()).isEqualTo(99 * 4096);
    assertThat(warnings).singleElement().asString().contains("cut short");

    for (int at : new int[] {1000, 254_000, 262_100, 500_000, file.length - 9}) {
      byte[] damaged = file.clone();
      damaged[at] ^= 1;
      assertRefused(damaged, "the FLAC data is damaged");
    }
  }

  /** Any allocation from a header's claim, or any loop on it, would pass the time limit. */
  @Test
  @Timeout(60)
  void mutatedFilesGiveSamplesOrAClearError() throws IOException {
    List<byte[]> files = new ArrayList<>(FILES.values());
    files.removeIf(file -> file.length > 10_000);
    files.add(Files.readAllBytes(Path.of("src/test/resources/audio/yes.flac")));
    Random random = new Random(3);
    int[] outcomes = new int[2];
    for (byte[] file : files) {
      for (int i = 0; i < (file[0] == 'f' ? 1500 : 150); i++) {
        outcomes[survives(mutate(file, random)) ? 1 : 0]++;
      }
    }
    assertThat(outcomes[0]).as("refused").isGreaterThan(1000);
    assertThat(outcomes[1]).as("read").isGreaterThan(1000);
  }

  private static byte[] mutate(byte[] file, Random random) {
    byte[] mutant =
        Arrays.copyOf(file, random.nextInt(8) == 0 ? 1 + random.nextInt(file.length) : file.length);
    for (int change = random.nextInt(3); change >= 0; change--) {
      int at =
          random.nextInt(random.nextInt(4) == 0 ? mutant.length : Math.min(100, mutant.length));
      int value = new int[] {0, 0x7f, 0x80, 0xff, random.nextInt(256)}[random.nextInt(5)];
      Arrays.fill(mutant, at, Math.min(mutant.length, at + 1 + random.nextInt(4)), (byte) value);
    }
    return mutant;
  }

  private static boolean survives(byte[] file) throws IOException {
    try {
      // The parsers come first, so that no mutant starts ffmpeg.
      Containers.read(header(Source.of("x", file))).close();
      assertThat(recording(file).describe(Listener.SILENT).rms()).isFinite();
      return true;
    } catch (InputException e) {
      assertThat(e.getMessage()).contains("; ").hasLineCount(1);
      return false;
    } catch (ForeignCodec | EOFException reportedByContainers) {
      return false;
    }
  }
}
