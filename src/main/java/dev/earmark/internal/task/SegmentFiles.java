package dev.earmark.internal.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.internal.io.AtomicFile;
import dev.earmark.internal.io.OutputKind;
import dev.earmark.internal.io.Outputs;
import dev.earmark.internal.label.LabelOutput;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.io.Source;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelWriter;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The streams, files and folders that segments can go to. */
public final class SegmentFiles {
  private SegmentFiles() {}

  /** A stream, which is left open. */
  public static LabelWriter stream(LabelFormat format, Corpus corpus, Writer out) {
    requireRoom(format, corpus);
    return format.writer(out);
  }

  /**
   * Claims one file, or a folder with a file for each entry. A new path is a folder if it has no
   * extension, or if it has an unknown one and must hold several files.
   *
   * @param asked null to go by the extension, or to write CSV into a folder
   */
  public static LabelWriter claim(
      Outputs outputs, Path output, @Nullable LabelFormat asked, Corpus corpus) {
    String extension = Files.isDirectory(output) ? "" : Source.of(output).extension();
    Optional<LabelFormat> implied = LabelFormat.byExtension(extension);
    LabelFormat format = asked != null ? asked : implied.orElse(LabelFormat.CSV);
    OutputKind kind = CorpusFiles.labels(format);
    if (output.equals(folder(output, asked, corpus))) {
      return new Folder(
          format, outputs, CorpusFiles.claim(outputs, corpus, output, format.extension(), kind));
    }
    requireRoom(format, corpus);
    outputs.claim(output, kind);
    boolean foreign = ModelFiles.isForeignName(output) && implied.isEmpty();
    InputException.require(
        !foreign && (asked != null || implied.isPresent() || extension.isEmpty()),
        "%s: segments are not written as .%s; use one of %s",
        output,
        extension,
        String.join(
            ", ", LabelFormat.writable().stream().map(own -> "." + own.extension()).toList()));
    return new LabelOutput(format, outputs.open(output));
  }

  /** The folder that an output is, or lies in. Null for a device, such as standard output. */
  public static @Nullable Path folder(Path output, @Nullable LabelFormat asked, Corpus corpus) {
    String extension = Source.of(output).extension();
    boolean many = asked != null && !asked.holdsMany() && corpus.size() > 1;
    boolean likeFolder =
        extension.isEmpty() || (many && LabelFormat.byExtension(extension).isEmpty());
    if (Files.exists(output) ? Files.isDirectory(output) : likeFolder) {
      return output;
    }
    return Files.exists(output) && AtomicFile.isDevice(output) ? null : output.resolveSibling("");
  }

  private static void requireRoom(LabelFormat format, Corpus corpus) {
    InputException.require(
        format.holdsMany() || corpus.size() == 1,
        "a .%s file holds one recording, but there are %d; name a folder with `output`, or choose rttm, mlf or csv",
        format.extension(),
        corpus.size());
  }

  private static final class Folder implements LabelWriter {
    private final LabelFormat format;
    private final Outputs outputs;
    private final Map<String, Path> paths;
    private volatile @Nullable LabelWriter current;

    Folder(LabelFormat format, Outputs outputs, Map<String, Path> paths) {
      this.format = format;
      this.outputs = outputs;
      this.paths = paths;
    }

    @Override
    public void begin(RecordingInfo recording) throws IOException {
      finish();
      LabelWriter next =
          new LabelOutput(format, outputs.open(Objects.requireNonNull(paths.get(recording.id()))));
      next.begin(recording);
      current = next;
    }

    @Override
    public void write(Segment segment) throws IOException {
      Objects.requireNonNull(current).write(segment);
    }

    @Override
    public void end(double duration) throws IOException {
      Objects.requireNonNull(current).end(duration);
    }

    @Override
    public void flush() {}

    @Override
    public void finish() throws IOException {
      if (current != null) {
        current.finish();
      }
    }
  }
}
