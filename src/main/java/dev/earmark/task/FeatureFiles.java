package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.Input;
import dev.earmark.feature.TimedFrames;
import dev.earmark.io.OutputNames;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.math.Parallel;
import dev.earmark.matrix.MatrixFiles;
import dev.earmark.matrix.MatrixFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the frames of each input to a matrix file of its own. */
public final class FeatureFiles {
  /** The time between the rows of a matrix is not known, and HTK's format needs one. */
  private static final double USUAL_HOP_SECONDS = 0.01;

  /** What became of one input: a file with so many frames, or a fault. */
  public record Written(String name, Path file, long frames, @Nullable InputException fault) {}

  private final @Nullable FrontEnd frontEnd;
  private final MatrixFormat format;
  private final Listener listener;

  /** The front end may be null if every input is a matrix, which is only converted. */
  public FeatureFiles(@Nullable FrontEnd frontEnd, MatrixFormat format, Listener listener) {
    this.frontEnd = frontEnd;
    this.format = format;
    this.listener = listener;
  }

  /** The front end for a corpus, passing over the entries that cannot be read. */
  public static @Nullable FrontEnd frontEnd(Corpus corpus, FrontEndOptions options) {
    List<Input> inputs = new ArrayList<>();
    for (Entry entry : corpus.entries()) {
      try {
        inputs.add(entry.input());
      } catch (InputException reportedLater) {
        continue;
      }
    }
    return options.resolve(inputs);
  }

  /**
   * Writes {@code folder/NAME} for each entry, on all threads, as the results are read in order.
   */
  public Iterator<Written> write(Corpus corpus, Path folder, OutputNames names) {
    List<Entry> entries = corpus.entries();
    List<Path> files = new ArrayList<>();
    for (Entry entry : entries) {
      Source source = entry.source();
      files.add(
          names.next(
              folder, source == null ? entry.name() : source.baseName(), format.extension()));
    }
    Iterator<Integer> indices = IntStream.range(0, entries.size()).iterator();
    return Parallel.mapOrdered(indices, i -> write(entries.get(i), files.get(i)));
  }

  private Written write(Entry entry, Path file) {
    try (TimedFrames frames = entry.input().frames(frontEnd, listener)) {
      boolean timed = frames.timeline().inSeconds();
      double hopSeconds = timed ? frames.timeline().framing().hopSeconds() : USUAL_HOP_SECONDS;
      long count = MatrixFiles.write(frames, file, format, hopSeconds);
      return new Written(entry.name(), file, count, null);
    } catch (InputException fault) {
      return new Written(entry.name(), file, 0, fault);
    }
  }
}
