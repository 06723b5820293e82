package dev.earmark.report;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.internal.audio.SampleBlocks;
import dev.earmark.internal.io.Json;
import dev.earmark.io.Source;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;

/** How the page plays a recording: from a copy of its sound, or from its file. */
final class Soundtrack {
  /** What is copied is chosen in cells of this length. */
  private static final double CELL_SECONDS = 0.25;

  private static final double AROUND_MARK_SECONDS = 1;
  private static final double LONGEST_MARK_SECONDS = 15;

  /** Browsers find a time exactly in these. In an MP3 file they guess it from the bit rate. */
  private static final Set<String> SEEKABLE =
      Set.of("wav", "flac", "ogg", "oga", "opus", "m4a", "mp4", "webm");

  /** An MP3 file's first frame lies within this, after any tags and pictures. */
  private static final int MP3_HEAD_BYTES = 1 << 20;

  private Soundtrack() {}

  /**
   * The mono samples, in pieces. Of a recording that does not fit, they are the marked stretches,
   * and then its start.
   */
  static Map<String, Object> copy(
      Recording recording, double duration, List<Segment> marks, Budget budget) {
    int rateHz = recording.rateHz() <= 8000 ? 8000 : budget.soundRateHz();
    BitSet cells = choose(duration, marks, budget.soundSeconds());
    int cellSamples = (int) (CELL_SECONDS * rateHz);
    ByteBuffer pcm =
        ByteBuffer.allocate(2 * cellSamples * cells.cardinality()).order(ByteOrder.LITTLE_ENDIAN);
    try (SampleBlocks blocks = recording.spans(rateHz, SampleBlocks.Cut.BLOCKS, Listener.SILENT)) {
      while (pcm.hasRemaining() && blocks.hasNext()) {
        append(blocks.next(), cells, cellSamples, pcm);
      }
    }
    List<double[]> pieces = new ArrayList<>();
    for (int from = cells.nextSetBit(0);
        from >= 0;
        from = cells.nextSetBit(cells.nextClearBit(from))) {
      pieces.add(
          new double[] {
            from * CELL_SECONDS, Math.min(duration, cells.nextClearBit(from) * CELL_SECONDS)
          });
    }
    byte[] bytes = Arrays.copyOf(pcm.array(), pcm.position());
    return Json.object("rate", rateHz)
        .and("muLaw", budget.compactSound())
        .and("pieces", pieces)
        .and(
            "samples",
            Base64.getEncoder()
                .encodeToString(budget.compactSound() ? muLaw(bytes, rateHz) : bytes));
  }

  private static BitSet choose(double duration, List<Segment> marks, double mostSeconds) {
    int all = (int) Math.ceil(duration / CELL_SECONDS);
    int most = duration <= mostSeconds ? all : (int) (mostSeconds / CELL_SECONDS);
    BitSet cells = new BitSet();
    int chosen = 0;
    for (Segment mark : marks) {
      double end = Math.min(mark.end(), mark.start() + LONGEST_MARK_SECONDS) + AROUND_MARK_SECONDS;
      int cell = (int) (Math.max(0, mark.start() - AROUND_MARK_SECONDS) / CELL_SECONDS);
      for (; cell < Math.min(all, end / CELL_SECONDS) && chosen < most; cell++) {
        chosen += cells.get(cell) ? 0 : 1;
        cells.set(cell);
      }
    }
    for (int cell = cells.nextClearBit(0);
        chosen < most;
        cell = cells.nextClearBit(cell), chosen++) {
      cells.set(cell);
    }
    return cells;
  }

  private static void append(SampleBlock block, BitSet cells, int cellSamples, ByteBuffer pcm) {
    long end = block.start() + block.count();
    float[] samples = null;
    int cell = cells.nextSetBit((int) (block.start() / cellSamples));
    for (; cell >= 0 && (long) cell * cellSamples < end; cell = cells.nextSetBit(cell + 1)) {
      samples = samples == null ? block.samples() : samples;
      int to = (int) (Math.min(end, (cell + 1L) * cellSamples) - block.start());
      for (int i = (int) Math.max(0, (long) cell * cellSamples - block.start()); i < to; i++) {
        pcm.putShort(
            (short)
                Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, (int) (32_768 * samples[i]))));
      }
    }
  }

  private static byte[] muLaw(byte[] pcm, int rateHz) {
    var format = new AudioFormat(rateHz, 16, 1, true, false);
    var linear = new AudioInputStream(new ByteArrayInputStream(pcm), format, pcm.length / 2);
    try (AudioInputStream encoded =
        AudioSystem.getAudioInputStream(AudioFormat.Encoding.ULAW, linear)) {
      return encoded.readAllBytes();
    } catch (IOException inMemory) {
      throw new UncheckedIOException(inMemory);
    }
  }

  /** The address of the entry's file, or the reason why playing that would give the wrong sound. */
  static Map<String, Object> original(Entry entry, Path page) {
    Source source = entry.source();
    Path file = entry.info().file();
    if (source == null || file == null || source.isLive()) {
      return Json.object("refusal", "the recording is not a file on this computer");
    }
    if (entry.info().channel() != 0) {
      return Json.object("refusal", "a browser cannot play one channel of the file alone");
    }
    String extension = source.extension();
    if (extension.equals("mp3") ? !hasConstantBitRate(source) : !SEEKABLE.contains(extension)) {
      String kind =
          extension.equals("mp3")
              ? "an MP3 file of variable bit rate"
              : "a ." + extension + " file";
      return Json.object(
          "refusal", "a browser cannot find a time in " + kind + "; convert it to WAV or FLAC");
    }
    return Json.object("link", link(page, file));
  }

  /** Encoders write the tag Info into the first frame of such a file, and Xing into any other. */
  private static boolean hasConstantBitRate(Source mp3) {
    try (InputStream in = mp3.open()) {
      return new String(in.readNBytes(MP3_HEAD_BYTES), StandardCharsets.ISO_8859_1)
          .contains("\0\0\0Info\0\0\0");
    } catch (IOException unreadable) {
      throw mp3.failure(unreadable);
    }
  }

  /** A relative address, which still holds when the page and the file move together. */
  private static String link(Path page, Path file) {
    Path folder = page.toAbsolutePath().normalize().resolveSibling("");
    Path target = file.toAbsolutePath().normalize();
    if (!folder.getRoot().equals(target.getRoot())) {
      return target.toUri().toString();
    }
    List<String> parts = new ArrayList<>();
    for (Path part : folder.relativize(target)) {
      parts.add(URLEncoder.encode(part.toString(), StandardCharsets.UTF_8).replace("+", "%20"));
    }
    return String.join("/", parts);
  }
}
