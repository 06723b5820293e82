package dev.earmark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.AtomicFile;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.io.Source;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelWriter;
import dev.earmark.label.Segment;
import java.io.BufferedWriter;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The places that segments can go to. */
final class SegmentFiles {
  /** Takes {@link #begin} for each input, then its segments in order, and {@link #finish} once. */
  interface Sink extends AutoCloseable {
    void begin(Entry entry) throws IOException;

    void write(Segment segment) throws IOException;

    /** Completes the output. Closing the sink without this leaves an earlier file as it was. */
    void finish() throws IOException;

    default void flush() throws IOException {}

    @Override
    default void close() {}
  }

  private SegmentFiles() {}

  /** A table for people. Times have decimals if they are seconds. */
  static Sink table(Console console, boolean seconds) throws IOException {
    Table table =
        console.table(
            Table.Format.TABLE,
            Column.text("file"),
            Column.number("start", seconds ? 3 : 0),
            Column.number("end", seconds ? 3 : 0),
            Column.text("label"),
            Column.number("confidence", 3));
    return new Sink() {
      private String name = "";

      @Override
      public void begin(Entry entry) {
        name = entry.name();
      }

      @Override
      public void write(Segment segment) throws IOException {
        table.row(name, segment.start(), segment.end(), segment.label(), segment.confidence());
      }

      @Override
      public void flush() throws IOException {
        table.flush();
      }

      @Override
      public void finish() throws IOException {
        table.close();
      }
    };
  }

  static Sink stream(LabelFormat format, Writer out) throws IOException {
    return new Stream(format, out, null);
  }

  static Sink file(LabelFormat format, Path path) throws IOException {
    AtomicFile file = AtomicFile.create(path);
    OutputStream named =
        new FilterOutputStream(file.stream()) {
          @Override
          public void write(byte[] bytes, int from, int length) {
            try {
              out.write(bytes, from, length);
              out.flush();
            } catch (IOException fault) {
              throw file.failure(fault);
            }
          }
        };
    return new Stream(format, new BufferedWriter(new OutputStreamWriter(named, UTF_8)), file);
  }

  /** A file for each input. */
  static Sink folder(LabelFormat format, Path folder, OutputNames names) {
    return new Sink() {
      private @Nullable Sink current;

      @Override
      public void begin(Entry entry) throws IOException {
        finish();
        current = file(format, names.check(mirrored(folder, entry.id(), format.extension())));
        current.begin(entry);
      }

      @Override
      public void write(Segment segment) throws IOException {
        if (current != null) {
          current.write(segment);
        }
      }

      @Override
      public void finish() throws IOException {
        if (current != null) {
          current.finish();
          close();
        }
      }

      @Override
      public void close() {
        if (current != null) {
          current.close();
          current = null;
        }
      }
    };
  }

  private static Path mirrored(Path folder, String id, String extension) {
    Path path = folder;
    for (String part : id.split("/", -1)) {
      path = path.resolve(OutputNames.safe(part));
    }
    return path.resolveSibling(path.getFileName() + "." + extension);
  }

  /** Writes all of one input's segments. */
  static void write(Sink sink, Entry entry, List<Segment> segments) throws IOException {
    sink.begin(entry);
    for (Segment segment : segments) {
      sink.write(segment);
    }
  }

  /** What the files made from an input are named after. */
  static String baseName(Entry entry) {
    Source source = entry.source();
    return source == null ? entry.name() : source.baseName();
  }

  private static final class Stream implements Sink {
    private final Writer out;
    private final LabelWriter labels;
    private final @Nullable AtomicFile file;

    Stream(LabelFormat format, Writer out, @Nullable AtomicFile file) throws IOException {
      this.out = out;
      this.labels = format.writer(out);
      this.file = file;
    }

    @Override
    public void begin(Entry entry) throws IOException {
      labels.begin(entry.info());
    }

    @Override
    public void write(Segment segment) throws IOException {
      labels.write(segment);
    }

    @Override
    public void flush() throws IOException {
      out.flush();
    }

    @Override
    public void finish() throws IOException {
      labels.finish();
      if (file != null) {
        file.commit();
      }
    }

    @Override
    public void close() {
      if (file != null) {
        file.close();
      }
    }
  }
}
