package dev.earmark.internal.audio;

import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Reads FLAC. The stream is cut between frames, and all threads decode the packets. */
final class FlacReader extends BlockStream {
  /** The mark, a block header and the stream information. */
  private static final int HEAD_BYTES = 42;

  /** Here lie 20 bits of rate, 3 of channels, 5 of sample size and 36 of length. */
  private static final int FORMAT_AT = 18;

  private static final int PACKET_BYTES = 1 << 18;
  private static final int LONGEST_PACKET = 1 << 23;

  /** Silence can grow ten thousand times, so a thread decodes only this far ahead of the reader. */
  private static final int AHEAD_BYTES = 1 << 20;

  /** Sound may look like a sync code, so a search for a frame tries this many. */
  private static final int SYNC_TRIES = 16;

  private final HeaderInput in;
  private final int sampleBits;
  private final long claimedBytes;
  private final PcmFormat format;
  private final Iterator<Packet> packets;
  private @Nullable Packet packet;
  private long bytesRead;

  private FlacReader(HeaderInput in) throws IOException {
    super(in.rest());
    this.in = in;
    ByteBuffer head = in.read(HEAD_BYTES, ByteOrder.BIG_ENDIAN);
    if ((head.get(4) & 0x7f) != 0) {
      throw HeaderInput.damaged("it has no stream information");
    }
    boolean last = head.get(4) < 0;
    while (!last) {
      int block = in.read(4, ByteOrder.BIG_ENDIAN).getInt();
      last = block < 0;
      in.skip(block & 0xffffff);
    }
    long fields = head.getLong(FORMAT_AT);
    sampleBits = (int) (fields >> 36 & 31) + 1;
    if (sampleBits > 24) {
      throw new ForeignCodec("FLAC of more than 24 bits");
    }
    int channels = (int) (fields >> 41 & 7) + 1;
    format =
        new PcmFormat(
            (int) (fields >>> 44),
            channels,
            PcmFormat.Encoding.SIGNED,
            (sampleBits + 7) / 8,
            false);
    claimedBytes = (fields & ~(-1L << 36)) * format.frameBytes();
    packets = Parallel.mapOrdered(new Cutter(), Packet::decodeAhead);
  }

  static Pcm read(HeaderInput in) throws IOException {
    FlacReader reader = new FlacReader(in);
    return new Pcm("FLAC", reader.format, reader);
  }

  @Override
  @Nullable ByteBuffer nextBlock() throws IOException {
    ByteBuffer block = packet == null ? null : packet.next();
    try {
      while (block == null && packets.hasNext()) {
        packet = packets.next();
        block = packet.next();
      }
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
    if (block != null) {
      bytesRead += block.remaining();
    } else if (bytesRead > 0 && bytesRead < claimedBytes) {
      in.warnings().wrongLength(format.seconds(claimedBytes), format.seconds(bytesRead));
    }
    return block;
  }

  private static boolean isSync(byte[] bytes, int at) {
    return bytes[at] == (byte) 0xff && (bytes[at + 1] & 0xfe) == 0xf8;
  }

  /** A run of whole frames, which can be decoded apart from the rest of the stream. */
  private final class Packet {
    private final byte[] bytes;
    private final int length;
    private final boolean last;
    private final FlacDecoder decoder;
    private final Queue<ByteBuffer> ready = new ArrayDeque<>();
    private int position;
    private boolean damaged;

    Packet(byte[] bytes, int length, boolean last) {
      this.bytes = bytes;
      this.length = length;
      this.last = last;
      decoder = new FlacDecoder(bytes, format, sampleBits);
    }

    Packet decodeAhead() {
      int decoded = 0;
      while (position < length && decoded < AHEAD_BYTES) {
        ByteBuffer block = decoder.decode(position);
        if (block == null || decoder.end() > length) {
          // The stream may end in a tag, or in a frame that was cut off.
          boolean whole = isSync(bytes, position) && decoder.end() <= length;
          damaged = !last || whole || aFrameFollows();
          position = length;
        } else {
          ready.add(block);
          decoded += block.remaining();
          position = decoder.end();
        }
      }
      return this;
    }

    private boolean aFrameFollows() {
      int tries = 0;
      for (int at = position + 1; at < length && tries < SYNC_TRIES; at++) {
        if (isSync(bytes, at)) {
          tries++;
          if (decoder.decode(at) != null) {
            return true;
          }
        }
      }
      return tries == SYNC_TRIES;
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
  }

  /** Ends each packet after a stretch between two sync codes that has a checksum of 0. */
  private final class Cutter implements Iterator<Packet> {
    private byte[] held = new byte[0];
    private int length;
    private boolean ended;

    @Override
    public boolean hasNext() {
      return !ended;
    }

    @Override
    public Packet next() {
      if (ended) {
        throw new NoSuchElementException();
      }
      int cut = 0;
      while (cut == 0 && !ended) {
        readMore();
        cut = ended || length >= LONGEST_PACKET ? length : lastCut();
      }
      Packet whole = new Packet(held, cut, ended);
      held = Arrays.copyOfRange(held, cut, length);
      length -= cut;
      return whole;
    }

    private void readMore() {
      int wanted = length + (int) Math.min(PACKET_BYTES, Math.max(in.size() - in.position(), 1));
      held = Arrays.copyOf(held, wanted + FlacBits.SPARE_BYTES);
      try {
        while (length < wanted && !ended) {
          int more = in.read(held, length, wanted - length);
          length += Math.max(more, 0);
          ended = more < 0 || in.position() == in.size();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /** The last place where a frame certainly ends, or 0. */
    private int lastCut() {
      int[] starts = new int[SYNC_TRIES];
      int found = 0;
      for (int at = length - 4; at >= 0 && found < SYNC_TRIES; at--) {
        if (startsLikeTheFirstFrame(at)) {
          for (int later = found - 1; later >= 0; later--) {
            if (FlacBits.checksum(held, at, starts[later]) == 0) {
              return starts[later];
            }
          }
          starts[found++] = at;
        }
      }
      return 0;
    }

    /** All frames have the same sync code, and the same codes for the rate and the sample size. */
    private boolean startsLikeTheFirstFrame(int at) {
      return held[at] == (byte) 0xff
          && held[at + 1] == held[1]
          && ((held[at + 2] ^ held[2]) & 0x0f) == 0
          && ((held[at + 3] ^ held[3]) & 0x0f) == 0;
    }
  }
}
