package dev.earmark.internal.audio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.earmark.audio.Recording;
import dev.earmark.audio.Sounds;
import dev.earmark.math.Listener;
import java.io.ByteArrayInputStream;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.Line;
import javax.sound.sampled.TargetDataLine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DevicesAndClipsTest {
  @TempDir Path folder;

  @Test
  void theMicrophoneIsHeardAtARateThatItOffers() {
    assumeFalse(
        AudioSystem.isLineSupported(new Line.Info(TargetDataLine.class)),
        "a real device would listen");
    assertThatThrownBy(() -> Recording.microphone().samples(16_000))
        .hasMessageStartingWith("microphone: no recording device");
    float[] sound = Sounds.noise(5000, 1);
    PretendMixers.SOUND.set(
        new ByteArrayInputStream(Sounds.integers(sound, 2, ByteOrder.LITTLE_ENDIAN)));
    try {
      assertThat(Recording.microphone().samples(48_000)).isEqualTo(sound);
    } finally {
      PretendMixers.SOUND.remove();
    }
  }

  @Test
  void aChunkAfterTheDataOfWave64IsNoSound() {
    float[] sound = Sounds.noise(101, 1);
    byte[] data = Sounds.integers(sound, 2, ByteOrder.LITTLE_ENDIAN);
    byte[] guid = Arrays.copyOf(new byte[] {(byte) 0xf3, (byte) 0xac, (byte) 0xd3, 0x11}, 12);
    byte[] format = Sounds.little("fmt ", guid, 40L, Sounds.format(1, 1, 8000, 2));
    byte[] chunks =
        Sounds.little(
            format,
            "data",
            guid,
            24L + data.length,
            data,
            new byte[6],
            "junk",
            guid,
            88L,
            new byte[64]);
    List<String> warnings = new ArrayList<>();
    Recording recording =
        Sounds.recording(Sounds.little("riff", guid, 40L + chunks.length, "wave", guid, chunks));
    assertThat(recording.describe(Sounds.into(warnings)).samples()).isEqualTo(sound.length);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aClipOfMuLawIs16BitPcmAndIsKnownAsOurs() throws Exception {
    byte[] codes = new byte[800];
    new Random(1).nextBytes(codes);
    byte[] file =
        Sounds.riff(
            Sounds.chunk("fmt ", Sounds.format(7, 1, 8000, 1)), Sounds.chunk("data", codes));
    Path clip = folder.resolve("clip.wav");
    try (Clips clips = Sounds.recording(file).clips()) {
      Sounds.cut(clips, 0, 1, clip);
    }
    assertThat(AudioSystem.getAudioFileFormat(clip.toFile()).getFormat().getSampleSizeInBits())
        .isEqualTo(16);
    assertThat(Recording.of(clip).samples(8000)).isEqualTo(Sounds.recording(file).samples(8000));
    assertThat(Clips.isClip(clip)).isTrue();
    assertThat(Clips.isClip(Files.write(clip, file))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {16_000, 44_100})
  void aTapSeesEachFrameOfEveryChannelOnce(int rateHz) {
    float[] right = Sounds.noise(30_011, 2);
    byte[] file = Sounds.wav(rateHz, Sounds.noise(right.length, 1), right);
    Recording cut = Sounds.recording(Arrays.copyOf(file, file.length - 800));
    FloatBuffer seen = FloatBuffer.allocate(right.length - 100);
    try (SampleBlocks blocks =
        cut.spans(16_000, new SampleBlocks.Cut(160, 16, 240), Listener.SILENT)) {
      ChannelTap tap =
          (values, from, frames) ->
              IntStream.range(0, frames).forEach(i -> seen.put(values[from + 2 * i + 1]));
      blocks.forEachRemaining(block -> block.samples(tap));
      assertThat(blocks.missingSeconds() * rateHz).isCloseTo(100, within(1e-6));
    }
    assertThat(seen.array()).isEqualTo(Arrays.copyOf(right, right.length - 100));
  }
}
