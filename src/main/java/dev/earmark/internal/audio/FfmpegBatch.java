package dev.earmark.internal.audio;

import dev.earmark.io.Source;
import dev.earmark.math.Parallel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Short compressed files that one run of ffmpeg decodes together. Starting ffmpeg takes about 70
 * ms, which is ten times what a clip of a few seconds needs. The samples are the same as from a run
 * for each file, and if ffmpeg has anything to say, each gets that run.
 */
public final class FfmpegBatch {
  /** Formats without pictures, in which a file rarely has a choice of tracks. */
  private static final Set<String> EXTENSIONS =
      Set.of("mp3", "m4a", "aac", "ogg", "oga", "opus", "amr", "wma");

  private static final int MOST_FILES = 48;
  private static final long MOST_BYTES = 1 << 20;

  /** A file that decodes to more, as silence can, is not held in memory. */
  private static final long MOST_EXPANSION = 200;

  private final List<Path> files = new ArrayList<>();

  /** The batches of the corpus that hold their samples, oldest first. */
  private final Deque<FfmpegBatch> holding;

  private final ReentrantLock decoding = new ReentrantLock();

  /** The next batch of the corpus, if its files are of the same format. */
  private @Nullable FfmpegBatch next;

  private long bytes;
  private String codec = "";
  private volatile @Nullable Map<Path, byte[]> decoded;

  private FfmpegBatch(Deque<FfmpegBatch> holding) {
    this.holding = holding;
  }

  /** For each of these sources, which are read in about this order, its batch or null. */
  public static List<@Nullable FfmpegBatch> plan(List<@Nullable Source> sources) {
    List<@Nullable FfmpegBatch> batches = new ArrayList<>();
    Deque<FfmpegBatch> holding = new ConcurrentLinkedDeque<>();
    FfmpegBatch batch = null;
    String extension = "";
    for (Source source : sources) {
      Path file =
          source != null && EXTENSIONS.contains(source.extension()) && !source.isLive()
              ? source.file()
              : null;
      long size = file == null ? 0 : file.toFile().length();
      if (source == null || file == null || size == 0 || size > MOST_BYTES / 2) {
        batches.add(null);
        continue;
      }
      if (batch == null || batch.files.size() == MOST_FILES || batch.bytes + size > MOST_BYTES) {
        FfmpegBatch fresh = new FfmpegBatch(holding);
        if (batch != null && source.extension().equals(extension)) {
          batch.next = fresh;
        }
        batch = fresh;
        extension = source.extension();
      }
      batch.files.add(file);
      batch.bytes += size;
      batches.add(batch);
    }
    return batches;
  }

  /** The WAV that ffmpeg makes of one of the files, or null if that needs a run of its own. */
  byte @Nullable [] wav(Path file, String ownCodec) {
    // A thread that would have to wait for this batch decodes a later one in the meantime.
    FfmpegBatch later = this;
    for (int ahead = 0; later != null && decoded == null && ahead < Parallel.threads(); ahead++) {
      if (later.decoding.tryLock()) {
        later.samplesThenUnlock(ownCodec);
        break;
      }
      later = later.next;
    }
    decoding.lock();
    return samplesThenUnlock(ownCodec).get(file);
  }

  private Map<Path, byte[]> samplesThenUnlock(String ownCodec) {
    try {
      Map<Path, byte[]> all = decoded;
      if (all == null) {
        codec = ownCodec;
        all = files.size() == 1 ? Map.of() : decode();
        decoded = all;
        if (!all.isEmpty()) {
          holding.add(this);
        }
        FfmpegBatch oldest = holding.size() > Parallel.threads() + 1 ? holding.poll() : null;
        if (oldest != null) {
          oldest.decoded = null;
        }
      }
      return ownCodec.equals(codec) ? all : Map.of();
    } finally {
      decoding.unlock();
    }
  }

  private Map<Path, byte[]> decode() {
    try (TemporaryFiles temporary = new TemporaryFiles()) {
      List<String> command = Ffmpeg.command(Ffmpeg.PROGRAM);
      files.forEach(file -> command.addAll(Ffmpeg.input(file)));
      List<Path> outputs = new ArrayList<>();
      for (Path file : files) {
        command.addAll(List.of("-map", outputs.size() + ":a", "-fs", String.valueOf(limit(file))));
        outputs.add(temporary.create());
        command.addAll(Ffmpeg.output(codec, "file:" + outputs.get(outputs.size() - 1)));
      }
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      try (InputStream complaints = process.getInputStream()) {
        if (complaints.read() >= 0 || process.waitFor() != 0) {
          return Map.of();
        }
      } finally {
        process.destroyForcibly();
      }
      Map<Path, byte[]> all = new HashMap<>();
      for (int index = 0; index < files.size(); index++) {
        if (Files.size(outputs.get(index)) < limit(files.get(index))) {
          all.put(files.get(index), Files.readAllBytes(outputs.get(index)));
        }
      }
      return all;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Map.of();
    } catch (IOException saidByTheSingleRun) {
      return Map.of();
    }
  }

  private static long limit(Path file) {
    return MOST_EXPANSION * file.toFile().length();
  }
}
