package dev.earmark.internal.audio;

import dev.earmark.math.InputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Samples without the digital silence at their two ends. */
public final class UnpaddedStream extends BlockStream {
  private final Pcm pcm;
  private final int frameBytes;
  private final byte silence;
  private final byte[] bytes;

  /** Silence that is held back until sound follows it, and that sound. */
  private long heldBytes;

  private @Nullable ByteBuffer sound;
  private long trailingBytes;
  private boolean started;

  public UnpaddedStream(Pcm pcm) {
    super(pcm);
    this.pcm = pcm;
    frameBytes = pcm.format().frameBytes();
    silence = pcm.format().silence();
    bytes = new byte[8192 / frameBytes * frameBytes];
  }

  @Override
  @Nullable ByteBuffer nextBlock() throws IOException {
    if (heldBytes > 0) {
      byte[] block = new byte[(int) Math.min(heldBytes, bytes.length)];
      Arrays.fill(block, silence);
      heldBytes -= block.length;
      return ByteBuffer.wrap(block);
    }
    if (sound != null) {
      ByteBuffer block = sound;
      sound = null;
      return block;
    }
    int length = pcm.data().readNBytes(bytes, 0, bytes.length) / frameBytes * frameBytes;
    if (length == 0) {
      InputException.require(
          started || trailingBytes == 0,
          "there is only digital silence; check the recording, or leave it out");
      return null;
    }
    int end = length;
    while (end > 0 && bytes[end - 1] == silence) {
      end--;
    }
    if (end > 0) {
      int from = 0;
      while (!started && bytes[from] == silence) {
        from++;
      }
      from -= from % frameBytes;
      end += Math.floorMod(-end, frameBytes);
      sound = ByteBuffer.wrap(bytes, from, end - from);
      heldBytes = started ? trailingBytes : 0;
      trailingBytes = 0;
      started = true;
    }
    trailingBytes += length - end;
    return ByteBuffer.allocate(0);
  }
}
