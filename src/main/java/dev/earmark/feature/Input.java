package dev.earmark.feature;

import dev.earmark.audio.Recording;
import dev.earmark.internal.matrix.MatrixFiles;
import dev.earmark.io.Source;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One sequence for a model: a recording, a matrix file, or frames in memory. */
public final class Input implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;

  // Exactly one of these three is there.
  private final @Nullable Recording recording;
  private final @Nullable Source matrix;
  private final @Nullable Frames frames;

  /** The columns that a matrix file with a header must have. Empty if any will do. */
  private final List<String> columns;

  private Input(
      String name,
      @Nullable Recording recording,
      @Nullable Source matrix,
      @Nullable Frames frames,
      List<String> columns) {
    this.columns = columns;
    this.name = name;
    this.recording = recording;
    this.matrix = matrix;
    this.frames = frames;
  }

  /** A matrix if the file's name ends in .npy or .csv, and otherwise a recording. */
  public static Input of(Source source) {
    return MatrixFiles.isMatrix(source)
        ? new Input(source.name(), null, source, null, List.of())
        : of(Recording.of(source));
  }

  public static Input of(Recording recording) {
    return new Input(recording.name(), recording, null, null, List.of());
  }

  public static Input of(Frames frames) {
    return of("frames", frames);
  }

  public static Input of(String name, Frames frames) {
    InputException.require(frames.count() > 0, "%s: there are no frames; give at least one", name);
    return new Input(name, null, null, frames, List.of());
  }

  /** The name for messages and results. */
  public String name() {
    return name;
  }

  public boolean isRecording() {
    return recording != null;
  }

  /** The recording, for work that a matrix cannot serve. */
  public Recording recording() {
    if (recording == null) {
      throw InputException.of(
          "%s: this is a frame matrix, but audio is needed; give a recording", name);
    }
    return recording;
  }

  /** This with its recording changed, as by {@link Recording#atSpeed}. A matrix stays as it is. */
  public Input map(UnaryOperator<Recording> change) {
    return recording == null ? this : of(change.apply(recording));
  }

  /** This with the columns of a matrix file put into this order, by the names in its header. */
  public Input withColumns(List<String> names) {
    return matrix == null ? this : new Input(name, null, matrix, null, List.copyOf(names));
  }

  /**
   * Starts to read the frames. A matrix is taken as it is, whatever the front end.
   *
   * @param frontEnd null for a model that was made from matrices
   */
  public TimedFrames frames(@Nullable FeatureExtractor frontEnd, Listener listener) {
    if (recording == null) {
      return new Rows(
          frames != null
              ? frames.stream()
              : MatrixFiles.open(Objects.requireNonNull(matrix), columns, listener));
    }
    if (frontEnd == null) {
      // A missing or unreadable file is the first thing to say.
      recording.rateHz();
      throw InputException.of(
          "%s: the model has no front end, so it reads only frame matrices; give .npy or .csv files",
          name);
    }
    return frontEnd.frames(recording, listener);
  }

  /** The frames of a matrix, counted as they pass. */
  private static final class Rows implements TimedFrames {
    private final FrameStream stream;
    private long count;
    private boolean ended;

    Rows(FrameStream stream) {
      this.stream = stream;
    }

    @Override
    public @Nullable Frames next() {
      Frames block = stream.next();
      ended = block == null;
      count += block == null ? 0 : block.count();
      return block;
    }

    @Override
    public Timeline timeline() {
      return ended ? Timeline.ofMatrix(count) : Timeline.ofMatrix();
    }

    @Override
    public void close() {
      stream.close();
    }
  }
}
