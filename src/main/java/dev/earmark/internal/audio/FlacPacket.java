package dev.earmark.internal.audio;

import dev.earmark.math.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jflac.FLACDecoder;
import org.jflac.FrameListener;
import org.jflac.frame.Frame;
import org.jflac.metadata.Metadata;
import org.jflac.metadata.StreamInfo;
import org.jspecify.annotations.Nullable;

/** A run of whole FLAC frames, which jflac decodes apart from the rest of the stream. */
final class FlacPacket implements FrameListener {
  /** Silence can grow ten thousand times, so a thread decodes only this far ahead of the reader. */
  private static final int AHEAD_BYTES = 1 << 20;

  private final FLACDecoder decoder;
  private final StreamInfo info;
  private final boolean last;
  private final Queue<ByteBuffer> ready = new ArrayDeque<>();
  private boolean ended;
  private boolean faulted;
  private boolean damaged;

  /** The head is the stream's mark and its one block of metadata. */
  FlacPacket(byte[] head, byte[] frames, boolean last) {
    this.last = last;
    var bytes =
        new SequenceInputStream(new ByteArrayInputStream(head), new ByteArrayInputStream(frames));
    decoder = new FLACDecoder(bytes);
    decoder.addFrameListener(this);
    try {
      info = decoder.readStreamInfo();
    } catch (IOException e) {
      throw HeaderInput.damaged("it has no stream information");
    }
  }

  PcmFormat format() {
    int bytes = (info.getBitsPerSample() + 7) / 8;
    return new PcmFormat(
        info.getSampleRate(), info.getChannels(), PcmFormat.Encoding.SIGNED, bytes, false);
  }

  FlacPacket decodeAhead() {
    int bytes = 0;
    while (!ended && bytes < AHEAD_BYTES) {
      ByteBuffer block = decodeFrame();
      ended = block == null;
      if (block != null) {
        ready.add(block);
        bytes += block.remaining();
      }
    }
    return this;
  }

  /** The samples of the next frame, or null at the end. */
  @Nullable ByteBuffer next() {
    if (ready.isEmpty()) {
      decodeAhead();
    }
    if (ready.isEmpty() && damaged) {
      throw InputException.of(
          "the FLAC data is damaged; copy it again, or rescue the rest with: ffmpeg -i FILE out.wav");
    }
    return ready.poll();
  }

  private @Nullable ByteBuffer decodeFrame() {
    try {
      Frame frame = decoder.readNextFrame();
      if (frame == null) {
        // The last packet may end in a tag, or in a frame that was cut off.
        damaged = faulted && !last;
        return null;
      }
      damaged = faulted || frame.header.channels != info.getChannels();
      return damaged ? null : interleave(frame.header.blockSize);
    } catch (IOException | RuntimeException e) {
      // Damage can lead jflac out of its arrays before it reaches a checksum.
      damaged = true;
      return null;
    }
  }

  /** jflac skips a bad frame, or turns it into silence, and says so only here. */
  @Override
  public void processError(String message) {
    faulted = true;
  }

  @Override
  public void processMetadata(Metadata metadata) {}

  @Override
  public void processFrame(Frame frame) {}

  private ByteBuffer interleave(int count) {
    PcmFormat format = format();
    byte[] block = new byte[count * format.frameBytes()];
    int unused = 8 * format.sampleBytes() - info.getBitsPerSample();
    for (int c = 0; c < format.channels(); c++) {
      int[] samples = decoder.getChannelData()[c].getOutput();
      for (int b = 0; b < format.sampleBytes(); b++) {
        int at = c * format.sampleBytes() + b;
        int step = format.frameBytes();
        for (int i = 0; i < count; i++) {
          block[at + i * step] = (byte) ((samples[i] << unused) >> (8 * b));
        }
      }
    }
    return ByteBuffer.wrap(block);
  }
}
