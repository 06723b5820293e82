package dev.earmark.audio;

import dev.earmark.math.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jflac.FLACDecoder;
import org.jflac.frame.Frame;
import org.jflac.metadata.StreamInfo;
import org.jspecify.annotations.Nullable;

/** Reads FLAC through jflac. */
final class FlacReader extends BlockStream {
  private final HeaderInput in;
  private final FLACDecoder decoder;
  private final StreamInfo info;
  private final PcmFormat format;
  private long frames;

  private FlacReader(HeaderInput in) throws IOException {
    super(in.rest());
    this.in = in;
    byte[] head = in.read(42, ByteOrder.BIG_ENDIAN).array();
    for (boolean last = head[4] < 0; !last; ) {
      int block = in.read(4, ByteOrder.BIG_ENDIAN).getInt();
      last = block < 0;
      in.skip(block & 0xffffff);
    }
    head[4] = (byte) 0x80;
    decoder = new FLACDecoder(new SequenceInputStream(new ByteArrayInputStream(head), in.rest()));
    info = decoder.readStreamInfo();
    int bytes = (info.getBitsPerSample() + 7) / 8;
    format =
        new PcmFormat(
            info.getSampleRate(), info.getChannels(), PcmFormat.Encoding.SIGNED, bytes, false);
  }

  static Pcm read(HeaderInput in) throws IOException {
    FlacReader reader = new FlacReader(in);
    return new Pcm("FLAC", reader.format, reader);
  }

  @Override
  @Nullable ByteBuffer nextBlock() throws IOException {
    Frame frame = decoder.readNextFrame();
    if (decoder.getBadFrames() > 0) {
      throw InputException.of("damaged");
    }
    if (frame == null) {
      if (frames < info.getTotalSamples()) {
        in.warn(
            DataChunk.mismatch(
                (double) info.getTotalSamples() / format.rateHz(),
                (double) frames / format.rateHz()));
      }
      return null;
    }
    int count = frame.header.blockSize;
    frames += count;
    int bytes = format.sampleBytes();
    byte[] block = new byte[count * format.frameBytes()];
    int shift = 8 * bytes - info.getBitsPerSample();
    for (int c = 0; c < format.channels(); c++) {
      int[] samples = decoder.getChannelData()[c].getOutput();
      for (int b = 0; b < bytes; b++) {
        for (int i = 0; i < count; i++) {
          block[i * format.frameBytes() + c * bytes + b] = (byte) (samples[i] << shift >> 8 * b);
        }
      }
    }
    return ByteBuffer.wrap(block);
  }
}
