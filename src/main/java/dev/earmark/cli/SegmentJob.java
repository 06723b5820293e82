package dev.earmark.cli;

import dev.earmark.audio.Recording;
import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.OutputNames;
import dev.earmark.io.Source;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.model.Ability;
import dev.earmark.model.Model;
import dev.earmark.report.Report;
import dev.earmark.task.Engine;
import dev.earmark.task.Segmenter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** What {@code tag} and {@code align} share: finding segments, and writing all that was asked. */
final class SegmentJob {
  private final Arguments arguments;
  private final Console console;
  private final Model model;
  private final Segmenter segmenter;
  private final List<String> kept;

  SegmentJob(Arguments arguments, Console console, Model model, Segmenter segmenter) {
    this.arguments = arguments;
    this.console = console;
    this.model = model;
    this.segmenter = segmenter;
    this.kept = SegmentOptions.kept(arguments, model.labels());
  }

  /** The stage names the progress bar, and the title the report. */
  void run(String stage, String title) throws IOException {
    try (Engine engine = Engines.open(arguments)) {
      Corpus corpus = CorpusOptions.read(arguments, console);
      OutputNames names = arguments.outputNames(corpus.sources());
      ReportOptions.check(arguments, names);
      boolean alone =
          corpus.size() == 1 && engine.isLocal() && !arguments.has(SegmentOptions.CLIPS);
      List<Entry> good;
      try (SegmentFiles.Sink sink = SegmentOptions.open(arguments, console, corpus, names)) {
        if (alone) {
          good = stream(corpus.entries().get(0), sink, stage);
        } else {
          good = inParallel(new Pass(engine, console, stage), corpus, sink, names);
        }
        if (good.isEmpty() && arguments.has(SegmentOptions.OUTPUT)) {
          return;
        }
        sink.finish();
      }
      arguments.find(SegmentOptions.OUTPUT).ifPresent(path -> console.note("wrote " + path));
      TraceFiles.write(arguments, console, model, good, names);
      if (ReportOptions.isAsked(arguments) && !good.isEmpty()) {
        Report report = new Report(title, Corpus.of(good), model).withTags(segmenter);
        ReportOptions.write(arguments, console, report, report::segmentFigure);
      }
    }
  }

  private List<Entry> inParallel(
      Pass pass, Corpus corpus, SegmentFiles.Sink sink, OutputNames names) throws IOException {
    Segmenter own = segmenter; // The work may travel to a cluster, and this job must not.
    return pass.run(
        corpus.entries(),
        own::all,
        (entry, all) -> {
          List<Segment> segments = new ArrayList<>(all);
          segments.removeIf(segment -> !kept.contains(segment.label()));
          SegmentFiles.write(sink, entry, segments);
          if (arguments.has(SegmentOptions.CLIPS)) {
            new ClipFiles(arguments.get(SegmentOptions.CLIPS), names).write(entry, segments);
          }
        });
  }

  /** A lone input's segments go out as they are found, so its length costs no memory. */
  private List<Entry> stream(Entry entry, SegmentFiles.Sink sink, String stage) throws IOException {
    boolean live = isLive(entry);
    if (!live) {
      console.progress(stage, 0, 0);
    }
    sink.begin(entry);
    try {
      Entry read = live ? entry.withInput(entry.input().map(Recording::live)) : entry;
      segmenter.segments(read, console, segment -> write(sink, segment, live));
      console.succeeded();
      return List.of(entry);
    } catch (InputException fault) {
      console.failed(fault);
      return List.of();
    }
  }

  private void write(SegmentFiles.Sink sink, Segment segment, boolean live) {
    try {
      if (kept.contains(segment.label())) {
        sink.write(segment);
        if (live) {
          sink.flush();
        }
      }
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }

  /** A pipe is tagged as it arrives, unless the model or another output needs to read it twice. */
  private boolean isLive(Entry entry) {
    Source source = entry.source();
    return source != null
        && source.isLive()
        && model.can(Ability.LIVE)
        && !arguments.has(TraceFiles.FOLDER)
        && !ReportOptions.isAsked(arguments);
  }
}
