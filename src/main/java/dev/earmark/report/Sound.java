package dev.earmark.report;

import dev.earmark.audio.Recording;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.math.Listener;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;

/** The copy of a recording that the page plays: mono WAV, which every browser knows. */
final class Sound {
  private Sound() {}

  /** The first so many seconds, in the quality that the budget allows. */
  static byte[] wav(Recording recording, double seconds, Budget budget) {
    int rateHz = recording.rateHz() <= 8000 ? 8000 : budget.soundRateHz();
    ByteBuffer pcm = ByteBuffer.allocate(2 * (int) Math.ceil(seconds * rateHz));
    pcm.order(ByteOrder.LITTLE_ENDIAN);
    try (SampleBlocks spans = recording.spans(rateHz, SampleBlocks.Cut.BLOCKS, Listener.SILENT)) {
      while (pcm.hasRemaining() && spans.hasNext()) {
        SampleBlock span = spans.next();
        float[] samples = span.samples();
        for (int i = 0; i < span.count() && pcm.hasRemaining(); i++) {
          pcm.putShort((short) Math.round(Short.MAX_VALUE * Math.max(-1, Math.min(1, samples[i]))));
        }
      }
    }
    var format = new AudioFormat(rateHz, 16, 1, true, false);
    var linear =
        new AudioInputStream(new ByteArrayInputStream(pcm.array()), format, pcm.position() / 2);
    var encoding = budget.compactSound() ? AudioFormat.Encoding.ULAW : format.getEncoding();
    ByteArrayOutputStream wav = new ByteArrayOutputStream();
    try (AudioInputStream encoded = AudioSystem.getAudioInputStream(encoding, linear)) {
      AudioSystem.write(encoded, AudioFileFormat.Type.WAVE, wav);
    } catch (IOException inMemory) {
      throw new UncheckedIOException(inMemory);
    }
    return wav.toByteArray();
  }
}
