package dev.earmark.internal.matrix;

import dev.earmark.internal.io.TextFiles;
import dev.earmark.io.Source;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a CSV matrix: one thread cuts the text into whole lines, and all of them parse it. */
final class CsvReader implements BlockReader {
  /** Holds the longest row that the limit on dimensions allows. */
  private static final int CHUNK_CHARS = 1 << 19;

  private static final int HEADER_LINES = 100;

  private final Source source;
  private final List<String> wanted;
  private final Listener listener;
  private int[] order = {};
  private final Deque<Frames> ready = new ArrayDeque<>();
  private Reader in = Reader.nullReader();
  private @Nullable CsvLayout layout;
  private char[] unfinishedLine = {};
  private int chunkChars;
  private long linesRead;
  private boolean ended;

  /** A file with a header gives the wanted columns in their order, if there are any. */
  CsvReader(Source source, List<String> wanted, Listener listener) {
    this.source = source;
    this.wanted = wanted;
    this.listener = listener;
  }

  static CsvLayout layout(Source source) {
    return layout(source, doubt -> {});
  }

  static CsvLayout layout(Source source, Consumer<CsvLayout.Doubt> doubts) {
    return CsvLayout.of(
        TextFiles.start(source, CHUNK_CHARS).lines().limit(HEADER_LINES).toList(), doubts);
  }

  @Override
  public @Nullable Frames next() throws IOException {
    if (chunkChars == 0) {
      chunkChars = (int) Math.min(CHUNK_CHARS, source.size() + 1);
      in = TextFiles.open(source, 1024);
    }
    while (ready.isEmpty() && !ended) {
      List<CsvChunk> chunks = new ArrayList<>();
      while (!ended && chunks.size() < Math.min(16, 2 * Parallel.threads())) {
        chunks.add(nextChunk());
      }
      for (Frames block : Parallel.map(chunks.size(), index -> chunks.get(index).parse(order))) {
        if (block.count() > 0) {
          ready.add(block);
        }
      }
    }
    return ready.poll();
  }

  private CsvChunk nextChunk() throws IOException {
    char[] text = Arrays.copyOf(unfinishedLine, chunkChars);
    int length = unfinishedLine.length;
    while (!ended && length < text.length) {
      int read = in.read(text, length, text.length - length);
      ended = read < 0;
      length += Math.max(read, 0);
    }
    int end = length;
    if (!ended) {
      // The last character is held back, since it may be the first half of a Windows line end.
      end--;
      while (end > 0 && !CsvChunk.endsLine(text, end - 1, length)) {
        end--;
      }
      InputException.require(end > 0, "row %d is too long; give a row a frame", linesRead + 1);
    }
    unfinishedLine = Arrays.copyOfRange(text, end, length);
    if (layout == null) {
      layout =
          CsvLayout.of(
              new String(text, 0, end).lines().limit(HEADER_LINES).toList(),
              doubt ->
                  listener.warn(
                      "%s: %s (read as %s)"
                          .formatted(source.name(), doubt.cause(), doubt.reading())));
      order = layout.positions(wanted);
    }
    CsvChunk chunk = new CsvChunk(layout, text, end, linesRead);
    linesRead += chunk.lineEnds();
    return chunk;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
