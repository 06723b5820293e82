package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.Internal;
import dev.earmark.internal.io.Outputs;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.task.ClipFiles;
import dev.earmark.internal.task.MatrixFolder;
import dev.earmark.internal.task.ReportFiles;
import dev.earmark.internal.task.SegmentFiles;
import dev.earmark.internal.task.SegmentSink;
import dev.earmark.io.Source;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.matrix.MatrixFormat;
import dev.earmark.model.Ability;
import dev.earmark.model.Model;
import dev.earmark.report.Report;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Cuts each entry of a corpus into labelled segments, and writes them or hands them back. */
public final class Tagging extends Job<Tagging> {
  private static final long serialVersionUID = 1;

  private final Model model;
  private final boolean aligns;
  private List<String> kept = List.of();
  private @Nullable LabelFormat format;
  private MatrixFormat matrixFormat = MatrixFormat.NPY;
  private transient @Nullable Path output;
  private transient @Nullable Path clips;
  private transient @Nullable Path posteriors;

  private Tagging(Model model, boolean aligns) {
    this.model = model;
    this.aligns = aligns;
  }

  /** With a model's own tags. */
  public static Tagging of(Model model) {
    return new Tagging(model, false);
  }

  /** With the times of each entry's transcript. */
  public static Tagging aligning(Model model) {
    model.require(Ability.ALIGN);
    return new Tagging(model, true);
  }

  /** With only the segments that have one of these labels. */
  public Tagging withKept(List<String> labels) {
    Suggestions.requireAmong("`keep`: the model has no label", labels, model.labels());
    return with("keep", copy -> copy.kept = List.copyOf(labels));
  }

  /** To one file, whose extension gives the format, or to a folder that mirrors the corpus. */
  public Tagging withOutput(Path fileOrFolder) {
    return with("output", copy -> copy.output = fileOrFolder);
  }

  public Tagging withFormat(LabelFormat other) {
    return with("format", copy -> copy.format = other);
  }

  /** With each segment cut into a WAV file too. */
  public Tagging withClips(Path folder) {
    return with("clips", copy -> copy.clips = folder);
  }

  /** With a matrix for each entry too, of the model's {@link Model#traceColumns}. */
  public Tagging withPosteriors(Path folder, MatrixFormat other) {
    return with(
        "posteriors",
        copy -> {
          copy.posteriors = folder;
          copy.matrixFormat = other;
        });
  }

  /** The segments of each entry, with no files written. */
  public List<Result<List<Segment>>> segments(Corpus corpus, Listener listener) {
    refuse("when the segments are handed back", "output", "format", "clips", "posteriors");
    Segmenter segmenter = segmenter();
    Predicate<Segment> wanted = wanted();
    return Result.all(
        engine()
            .run(
                stage(),
                corpus,
                (entry, heard) -> segmenter.all(entry, heard).stream().filter(wanted).toList(),
                listener));
  }

  /** Writes all the files that were asked for, together. Returns the entries that did not fail. */
  public List<Entry> write(Corpus corpus, Listener listener) {
    InputException.require(
        output != null || clips != null || posteriors != null,
        "there is nothing to write; give an `output`");
    try (Outputs outputs = new Outputs(corpus::sources)) {
      return write(corpus, outputs, null, ReportFiles.NONE, listener);
    }
  }

  /**
   * The same within a larger run, which this commits.
   *
   * @param screen takes the segments if there is no output
   * @hidden
   */
  @Internal
  public List<Entry> write(
      Corpus corpus,
      Outputs outputs,
      @Nullable SegmentSink screen,
      ReportFiles reports,
      Listener listener) {
    if (output == null) {
      refuse("without an `output`", "format");
    }
    SegmentSink sink =
        output != null ? SegmentFiles.claim(outputs, output, format, corpus) : screen;
    ClipFiles clipFiles = clips == null ? null : new ClipFiles(outputs, clips);
    MatrixFolder traces =
        posteriors == null ? null : new MatrixFolder(outputs, corpus, posteriors, matrixFormat);
    reports.claim(outputs);
    Segmenter segmenter = segmenter();
    var writing = new SegmentWriting(segmenter, wanted(), leftOut(), listener);
    List<Entry> done;
    try {
      if (sink != null && clipFiles == null && corpus.size() == 1 && engine().isLocal()) {
        Entry entry = corpus.entries().get(0);
        Source source = entry.source();
        // A pipe is tagged as it arrives, unless the model or another output must read it twice.
        if (source != null
            && source.isLive()
            && !aligns
            && model.can(Ability.LIVE)
            && traces == null
            && !reports.isAsked()) {
          return writing.live(entry, sink, outputs);
        }
        listener.progress(stage(), 0, 0);
        done = writing.stream(entry, sink);
      } else {
        done =
            writing.each(engine().run(stage(), corpus, segmenter::all, listener), sink, clipFiles);
      }
      if (sink != null) {
        sink.finish();
      }
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
    if (!done.isEmpty()) {
      if (traces != null) {
        traces.writeTraces(done, model, listener);
      }
      if (reports.isAsked()) {
        Report report =
            new Report(aligns ? "Alignment" : "Tags", corpus, model).withTags(segmenter);
        reports.write(outputs, report, Report::segmentFigure, listener);
      }
      outputs.commit();
    }
    return done;
  }

  /** The label that some formats leave out: the background, unless that was asked for. */
  private String leftOut() {
    String background = model.background();
    return background == null || kept.contains(background) ? "" : background;
  }

  private String stage() {
    return aligns ? "aligning" : "tagging";
  }

  private Segmenter segmenter() {
    Model own = model;
    return aligns
        ? (entry, listener, sink) -> own.align(entry, listener).forEach(sink)
        : Segmenter.of(own);
  }

  /** A pause between aligned words has no label. */
  private Predicate<Segment> wanted() {
    List<String> labels = kept;
    return (Predicate<Segment> & Serializable)
        segment -> labels.isEmpty() ? !segment.label().isEmpty() : labels.contains(segment.label());
  }
}
