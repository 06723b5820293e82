package dev.earmark.internal.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.FeatureExtractor;
import dev.earmark.feature.TimedFrames;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.io.AtomicFile;
import dev.earmark.internal.io.Outputs;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.matrix.MatrixWriter;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import dev.earmark.matrix.MatrixFormat;
import dev.earmark.model.Model;
import dev.earmark.task.Engine;
import dev.earmark.task.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A folder with a matrix for each entry of a corpus. Making one claims its files. */
public final class MatrixFolder {
  private final Outputs outputs;
  private final MatrixFormat format;
  private final Map<String, Path> paths;

  public MatrixFolder(Outputs outputs, Corpus corpus, Path folder, MatrixFormat format) {
    this.outputs = outputs;
    this.format = format;
    paths =
        CorpusFiles.claim(
            outputs, corpus, folder, format.extension(), CorpusFiles.matrices(format));
  }

  public Path path(Entry entry) {
    return Objects.requireNonNull(paths.get(entry.id()));
  }

  /** Writes each entry's frames, and gives their number. A matrix is only converted. */
  public Iterable<Result<Long>> writeFeatures(
      Corpus corpus, @Nullable FeatureExtractor frontEnd, Listener listener) {
    Engine.Work<Long> work =
        (entry, heard) -> {
          try (TimedFrames frames = entry.input().frames(frontEnd, heard)) {
            Timeline timeline = frames.timeline();
            double hopSeconds =
                timeline.inSeconds()
                    ? timeline.framing().hopSeconds()
                    : entry.info().frameSeconds();
            return write(frames, outputs.open(path(entry)), format, hopSeconds);
          }
        };
    return Engine.local().run("features", corpus, work, listener);
  }

  /** Writes what a model makes of each frame of some of the entries. */
  public void writeTraces(List<Entry> entries, Model model, Listener listener) {
    Engine.Work<Long> work =
        (entry, heard) -> {
          try (MatrixWriter writer = new MatrixWriter(outputs.open(path(entry)), format, 0)) {
            model.trace(entry.input(), heard, writer::add);
            return writer.commit();
          }
        };
    Engine.local().run("posteriors", Corpus.of(entries), work, listener).forEach(result -> {});
    listener.note("the columns of the posteriors are " + Suggestions.some(model.traceColumns()));
  }

  /** Writes the rest of a stream, and returns the number of frames. */
  public static long write(
      FrameStream frames, AtomicFile file, MatrixFormat format, double hopSeconds) {
    try (MatrixWriter writer = new MatrixWriter(file, format, hopSeconds)) {
      for (Frames block = frames.next(); block != null; block = frames.next()) {
        writer.add(block);
      }
      return writer.commit();
    }
  }
}
