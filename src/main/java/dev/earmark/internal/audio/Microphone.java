package dev.earmark.internal.audio;

import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.DataLine;
import javax.sound.sampled.LineUnavailableException;
import javax.sound.sampled.TargetDataLine;
import org.jspecify.annotations.Nullable;

/** The system's default input, as a WAV stream that ends when the device is closed. */
public record Microphone(String name) implements Source {
  /** Speech models want no more than the first. The others are what devices most often offer. */
  private static final int[] RATES_HZ = {16_000, 48_000, 44_100, 8000};

  /** The device holds this much while the reader is busy, as when a model is first compiled. */
  private static final int BUFFER_SECONDS = 4;

  private static final int READS_PER_SECOND = 50;

  public Microphone() {
    this("microphone");
  }

  @Override
  public Source named(String other) {
    return new Microphone(other);
  }

  @Override
  public boolean isLive() {
    return true;
  }

  @Override
  public InputStream open() {
    throw onlyLive();
  }

  @Override
  public long size() {
    throw onlyLive();
  }

  private InputException onlyLive() {
    return InputException.of(
        "%s: it can be heard only once, as it comes, and this needs a whole recording; record to a file first",
        name);
  }

  @Override
  public InputStream openLive() {
    String cause = "no recording device was found";
    for (int channels = 1; channels <= 2; channels++) {
      for (int rateHz : RATES_HZ) {
        AudioFormat format = new AudioFormat((float) rateHz, 16, channels, true, false);
        if (!AudioSystem.isLineSupported(new DataLine.Info(TargetDataLine.class, format))) {
          continue;
        }
        try {
          TargetDataLine line = AudioSystem.getTargetDataLine(format);
          line.open(format, BUFFER_SECONDS * rateHz * format.getFrameSize());
          line.start();
          return new Capture(
              line, new PcmFormat(rateHz, channels, PcmFormat.Encoding.SIGNED, 2, false));
        } catch (LineUnavailableException | IllegalArgumentException | SecurityException e) {
          cause = "the recording device cannot be opened (" + e.getMessage() + ")";
        }
      }
    }
    throw InputException.of(
        "%s: %s; connect one and allow its use, or pipe WAV to standard input", name, cause);
  }

  private static final class Capture extends BlockStream {
    private final TargetDataLine line;
    private final PcmFormat format;
    private boolean started;

    Capture(TargetDataLine line, PcmFormat format) {
      super(line::close);
      this.line = line;
      this.format = format;
    }

    @Override
    @Nullable ByteBuffer nextBlock() {
      if (!started) {
        started = true;
        return WavHeader.of(format, WavHeader.UNKNOWN_BYTES);
      }
      byte[] bytes = new byte[format.rateHz() / READS_PER_SECOND * format.frameBytes()];
      int count = line.read(bytes, 0, bytes.length);
      return count <= 0 ? null : ByteBuffer.wrap(bytes, 0, count);
    }
  }
}
