package dev.earmark.task;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.Outputs;
import dev.earmark.internal.task.ClipFiles;
import dev.earmark.label.LabelWriter;
import dev.earmark.label.RecordingInfo;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Passes the wanted segments of entries to a sink. Each method returns the entries that did not
 * fail.
 *
 * @param background the label that some formats leave out, or empty
 */
record SegmentWriting(
    Segmenter segmenter, Predicate<Segment> wanted, String background, Listener listener) {
  /** On Ctrl-C the pipe's writer stops too, and this is how long its last samples may take. */
  private static final long GRACE_MILLIS = 1000;

  List<Entry> each(
      Iterable<Result<List<Segment>>> results,
      Consumer<Result<List<Segment>>> watcher,
      @Nullable LabelWriter sink,
      @Nullable ClipFiles clips)
      throws IOException {
    List<Entry> done = new ArrayList<>();
    for (Result<List<Segment>> result : results) {
      watcher.accept(result);
      if (result.succeeded()) {
        List<Segment> segments = result.get().stream().filter(wanted).toList();
        if (sink != null) {
          boolean emptyTiers =
              segments.isEmpty()
                  && result.get().stream().anyMatch(pause -> !pause.tier().isEmpty());
          sink.write(
              info(result.entry())
                  .withTiers(emptyTiers ? List.of(Segment.WORDS, Segment.PHONES) : List.of()),
              segments,
              result.get().stream().mapToDouble(Segment::end).max().orElse(0));
        }
        if (clips != null) {
          clips.write(result.entry(), segments);
        }
        done.add(result.entry());
      }
    }
    return done;
  }

  /** A lone input's segments go out as they are found, so its length costs no memory. */
  List<Entry> stream(Entry entry, LabelWriter sink) throws IOException {
    return new Streaming(entry, sink, false).run();
  }

  /** Tags a pipe as it arrives. However the run ends, what has been found is committed. */
  List<Entry> live(Entry entry, LabelWriter sink, Outputs outputs) throws IOException {
    Streaming stream =
        new Streaming(entry.withInput(entry.input().map(Recording::live)), sink, true);
    CountDownLatch ended = new CountDownLatch(1);
    Thread onStop =
        new Thread(
            () -> {
              try {
                ended.await(GRACE_MILLIS, TimeUnit.MILLISECONDS);
                stream.keep(outputs);
              } catch (IOException | InputException fault) {
                listener.warn("what was found could not be saved: " + fault.getMessage());
              } catch (InterruptedException stopped) {
                Thread.currentThread().interrupt();
              }
            });
    Runtime.getRuntime().addShutdownHook(onStop);
    try {
      List<Entry> done = stream.run();
      stream.keep(outputs);
      return done;
    } finally {
      ended.countDown();
      try {
        Runtime.getRuntime().removeShutdownHook(onStop);
      } catch (IllegalStateException stopping) {
        // The hook has started, and finds nothing left to do.
      }
    }
  }

  private RecordingInfo info(Entry entry) {
    return entry.info().withBackground(background);
  }

  /** One entry on its way to a sink. */
  private final class Streaming {
    private final Entry entry;
    private final LabelWriter sink;
    private final boolean flushes;
    private double end;
    private boolean kept;

    Streaming(Entry entry, LabelWriter sink, boolean flushes) {
      this.entry = entry;
      this.sink = sink;
      this.flushes = flushes;
    }

    List<Entry> run() throws IOException {
      try {
        segmenter.segments(entry, listener, this::accept);
      } catch (InputException fault) {
        listener.failed(fault);
        return List.of();
      }
      close();
      return List.of(entry);
    }

    private synchronized void accept(Segment segment) {
      try {
        if (end == 0 && segment.end() > 0) {
          sink.begin(info(entry));
        }
        end = Math.max(end, segment.end());
        if (wanted.test(segment) && !kept) {
          sink.write(segment);
        }
        if (flushes) {
          sink.flush();
        }
      } catch (IOException fault) {
        throw new UncheckedIOException(fault);
      }
    }

    private synchronized void close() throws IOException {
      if (end > 0 && !kept) {
        sink.end(end);
      }
    }

    /** Finishes the file with the segments so far. With none, an earlier file stays. */
    synchronized void keep(Outputs outputs) throws IOException {
      if (!kept) {
        close();
        kept = true;
        sink.finish();
        if (end > 0) {
          outputs.commit();
        }
      }
    }
  }
}
