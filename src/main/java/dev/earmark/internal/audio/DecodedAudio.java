package dev.earmark.internal.audio;

import dev.earmark.io.Source;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the samples of compressed files in a temporary file while a job that reads them several
 * times is running, so that each is decoded once. Jobs that overlap share one store. A file that
 * does not fit, or that gave a warning, is simply decoded again.
 */
public final class DecodedAudio {

  private static final int BLOCK_BYTES = 1 << 16;

  private static volatile @Nullable DecodedAudio current;
  private static int jobs;

  private record Copy(String container, PcmFormat format, List<ByteStore.Block> blocks) {}

  private final Map<String, Copy> copies = new ConcurrentHashMap<>();
  private final ByteStore bytes = new ByteStore();

  private DecodedAudio() {}

  /** Runs a job during which samples are kept. */
  public static <R> R keptDuring(Supplier<R> job) {
    enter();
    try {
      return job.get();
    } finally {
      leave();
    }
  }

  private static synchronized void enter() {
    current = jobs++ == 0 ? new DecodedAudio() : current;
  }

  /** A reader counts as one more job, so that the store outlasts it. */
  private static synchronized boolean join(DecodedAudio store) {
    boolean open = store.bytes.isOpen();
    jobs += open ? 1 : 0;
    return open;
  }

  private static synchronized void leave() {
    DecodedAudio store = current;
    jobs--;
    if (jobs == 0 && store != null) {
      current = null;
      store.bytes.close();
    }
  }

  static boolean isKeeping() {
    return current != null;
  }

  /** The kept samples of a source, or null. */
  static @Nullable Pcm find(Source source) {
    DecodedAudio store = current;
    String key = store == null || store.copies.isEmpty() ? null : key(source);
    Copy copy = store == null || key == null ? null : store.copies.get(key);
    return store != null && copy != null && join(store) ? store.replay(copy) : null;
  }

  /** The same samples, which are kept if they are read to their end. */
  static Pcm keeping(Source source, Pcm pcm, ReadingLog log) {
    DecodedAudio store = current;
    String key = store == null ? null : key(source);
    return store == null || key == null
        ? pcm
        : new Pcm(pcm.container(), pcm.format(), store.new Recorder(key, pcm, log));
  }

  private static @Nullable String key(Source source) {
    Path path = source.isLive() ? null : source.file();
    File file = path == null ? null : path.toFile();
    return file == null ? null : file.length() + " " + file.lastModified() + " " + file;
  }

  private Pcm replay(Copy copy) {
    Iterator<ByteStore.Block> blocks = copy.blocks.iterator();
    ByteBuffer buffer = ByteBuffer.allocate(copy.blocks.get(0).length());
    var samples =
        new BlockStream(DecodedAudio::leave) {
          @Override
          @Nullable ByteBuffer nextBlock() throws IOException {
            return blocks.hasNext() ? bytes.read(blocks.next(), buffer) : null;
          }
        };
    return new Pcm(copy.container, copy.format, samples);
  }

  private final class Recorder extends BlockStream {
    private final String key;
    private final Pcm pcm;
    private final ReadingLog log;
    private final List<ByteStore.Block> blocks = new ArrayList<>();
    private final byte[] block = new byte[BLOCK_BYTES];
    private boolean whole = true;

    Recorder(String key, Pcm pcm, ReadingLog log) {
      super(pcm);
      this.key = key;
      this.pcm = pcm;
      this.log = log;
    }

    @Override
    @Nullable ByteBuffer nextBlock() throws IOException {
      int count = pcm.data().readNBytes(block, 0, block.length);
      whole = whole && (count == 0 || bytes.append(ByteBuffer.wrap(block, 0, count), blocks));
      if (count == 0 && whole && !blocks.isEmpty() && log.isClean()) {
        copies.put(key, new Copy(pcm.container(), pcm.format(), blocks));
      }
      return count == 0 ? null : ByteBuffer.wrap(block, 0, count);
    }
  }
}
