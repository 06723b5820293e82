package dev.earmark.internal.audio;

import dev.earmark.math.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jflac.util.CRC16;
import org.jspecify.annotations.Nullable;

/** Reads FLAC. The stream is cut between frames, and all threads decode the packets. */
final class FlacReader extends BlockStream {
  /**
   * The mark, a block header and the stream information, which has 36 bits of length at byte 21.
   */
  private static final int HEAD_BYTES = 42;

  private static final int LENGTH_AT = 18;
  private static final long LENGTH_BITS = (1L << 36) - 1;

  private static final int PACKET_BYTES = 1 << 18;
  private static final int LONGEST_PACKET = 1 << 23;

  private final HeaderInput in;
  private final byte[] head;
  private final long claimedFrames;
  private final PcmFormat format;
  private final Iterator<FlacPacket> packets;
  private FlacPacket packet;
  private long bytes;

  @SuppressWarnings("ByteBufferBackingArray") // The buffer is a whole array of our own.
  private FlacReader(HeaderInput in) throws IOException {
    super(in.rest());
    this.in = in;
    ByteBuffer fields = in.read(HEAD_BYTES, ByteOrder.BIG_ENDIAN);
    // jflac would allocate whatever the other blocks claim, so it never sees them.
    boolean last = fields.get(4) < 0;
    while (!last) {
      int block = in.read(4, ByteOrder.BIG_ENDIAN).getInt();
      last = block < 0;
      in.skip(block & 0xffffff);
    }
    if ((fields.getLong(LENGTH_AT) >> 36 & 31) >= 24) {
      throw new ForeignCodec("FLAC of more than 24 bits");
    }
    claimedFrames = fields.getLong(LENGTH_AT) & LENGTH_BITS;
    fields.putLong(LENGTH_AT, fields.getLong(LENGTH_AT) & ~LENGTH_BITS);
    head = fields.putInt(4, Integer.MIN_VALUE | HEAD_BYTES - 8).array();
    packet = new FlacPacket(head, new byte[0], true);
    format = packet.format();
    packets = Parallel.mapOrdered(new Cutter(), FlacPacket::decodeAhead);
  }

  static Pcm read(HeaderInput in) throws IOException {
    FlacReader reader = new FlacReader(in);
    return new Pcm("FLAC", reader.format, reader);
  }

  @Override
  @Nullable ByteBuffer nextBlock() throws IOException {
    ByteBuffer block = packet.next();
    try {
      while (block == null && packets.hasNext()) {
        packet = packets.next();
        block = packet.next();
      }
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
    long claimedBytes = claimedFrames * format.frameBytes();
    if (block != null) {
      bytes += block.remaining();
    } else if (bytes > 0 && bytes < claimedBytes) {
      in.warn(DataChunk.mismatch(format.seconds(claimedBytes), format.seconds(bytes)));
    }
    return block;
  }

  /**
   * Ends each packet after a stretch that starts and ends at a sync code and has a checksum of 0.
   */
  private final class Cutter implements Iterator<FlacPacket> {
    private byte[] held = new byte[0];
    private boolean ended;

    @Override
    public boolean hasNext() {
      return !ended;
    }

    @Override
    public FlacPacket next() {
      if (ended) {
        throw new NoSuchElementException();
      }
      int cut = 0;
      while (cut == 0 && !ended) {
        readMore();
        cut = ended || held.length >= LONGEST_PACKET ? held.length : lastCut();
      }
      byte[] frames = Arrays.copyOf(held, cut);
      held = Arrays.copyOfRange(held, cut, held.length);
      return new FlacPacket(head, frames, ended);
    }

    private void readMore() {
      int had = held.length;
      long left = in.size() - in.position();
      int wanted = (int) Math.min(PACKET_BYTES, Math.max(left, 1));
      held = Arrays.copyOf(held, had + wanted);
      int count = 0;
      try {
        while (count < wanted && !ended) {
          int more = in.read(held, had + count, wanted - count);
          count += Math.max(more, 0);
          ended = more < 0 || in.position() == in.size();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      held = count < wanted ? Arrays.copyOf(held, had + count) : held;
    }

    /**
     * The last place where a frame certainly ends, or 0. It tries a few sync codes from the end.
     */
    private int lastCut() {
      int tries = 0;
      for (int from = held.length - 4; from >= 0 && tries < 16; from--) {
        if (isSync(from)) {
          tries++;
          short checksum = 0;
          for (int at = from; at + 4 < held.length; at++) {
            checksum = CRC16.update(held[at], checksum);
            if (checksum == 0 && isSync(at + 1)) {
              return at + 1;
            }
          }
        }
      }
      return 0;
    }

    /** The sync code, and the codes of the rate and the sample size that the first frame has. */
    private boolean isSync(int at) {
      return held[at] == (byte) 0xff
          && held[at + 1] == held[1]
          && ((held[at + 2] ^ held[2]) & 0x0f) == 0
          && ((held[at + 3] ^ held[3]) & 0x0f) == 0;
    }
  }
}
