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
import dev.earmark.io.Source;
import dev.earmark.label.LabelFormat;
import dev.earmark.label.LabelWriter;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.matrix.MatrixFormat;
import dev.earmark.model.Ability;
import dev.earmark.model.Alignment;
import dev.earmark.model.Model;
import dev.earmark.report.Report;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Cuts each entry of a corpus into labelled segments, and writes them or hands them back. */
public final class Tagging extends Job<Tagging> {
  private static final long serialVersionUID = 1;

  private final Model model;
  private final boolean aligns;
  private @Nullable Segmenter given;
  private List<String> kept = List.of();
  private @Nullable LabelFormat format;
  private MatrixFormat matrixFormat = MatrixFormat.NPY;
  private transient @Nullable Path output;
  private transient @Nullable Path clips;
  private transient @Nullable Path posteriors;
  private transient @Nullable Path summary;

  private Tagging(Model model, boolean aligns) {
    this.model = model;
    this.aligns = aligns;
  }

  /** With a model's own tags. */
  public static Tagging of(Model model) {
    return new Tagging(model, false);
  }

  /** With the segments of another segmenter, in the model's labels. */
  public static Tagging of(Model model, Segmenter segmenter) {
    return of(model).changed(copy -> copy.given = segmenter);
  }

  /** With the times of each entry's transcript. */
  public static Tagging aligning(Model model) {
    model.require(Ability.ALIGN);
    return new Tagging(model, true);
  }

  /** With only the segments that have one of these labels. */
  public Tagging withKept(List<String> labels) {
    if (model.can(Ability.PHONES)) {
      throw InputException.noEffect("keep", "on phone models, whose tiers are written whole");
    }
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

  /** With a CSV file too, which says for each aligned entry what to check. */
  public Tagging withSummary(Path file) {
    if (!alignsPhones()) {
      throw InputException.noEffect("summary", "unless phone models align");
    }
    return with("summary", copy -> copy.summary = file);
  }

  /** The segments of each entry, with no files written. */
  public List<Result<List<Segment>>> segments(Corpus corpus, Listener listener) {
    refuse(
        "when the segments are handed back", "output", "format", "clips", "posteriors", "summary");
    Segmenter segmenter = segmenter(corpus);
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
      @Nullable LabelWriter screen,
      ReportFiles reports,
      Listener listener) {
    if (output == null) {
      refuse("without an `output`", "format");
    }
    LabelWriter sink =
        output != null ? SegmentFiles.claim(outputs, output, format, corpus) : screen;
    ClipFiles clipFiles = clips == null ? null : new ClipFiles(outputs, clips);
    MatrixFolder traces =
        posteriors == null ? null : new MatrixFolder(outputs, corpus, posteriors, matrixFormat);
    reports.claim(outputs);
    if (summary != null) {
      outputs.claim(summary, AlignmentSummary.TABLE);
    }
    Engine.Work<Alignment> aligning = alignsPhones() ? adaptedTo(corpus) : null;
    Segmenter segmenter = aligning != null ? segmenter(aligning) : segmenter(corpus);
    var writing = new SegmentWriting(segmenter, wanted(), leftOut(), listener);
    Report report = new Report(aligns ? "Alignment" : "Tags", corpus, model);
    List<Result<List<Segment>>> shown = new ArrayList<>();
    Consumer<Result<List<Segment>>> watcher = reports.isAsked() ? shown::add : result -> {};
    List<Entry> done;
    try {
      if (aligning != null) {
        AlignmentSummary doubts = new AlignmentSummary();
        done =
            writing.each(
                doubts.counting(engine().run(stage(), corpus, aligning, listener)),
                watcher,
                sink,
                clipFiles);
        tell(doubts, corpus, outputs, listener);
        report = report.withMarks(doubts.untranscribed());
      } else if (sink != null && streams(corpus, reports)) {
        Entry entry = corpus.entries().get(0);
        if (runsLive(entry)) {
          return writing.live(entry, sink, outputs);
        }
        listener.progress(stage(), 0, 0);
        done = writing.stream(entry, sink);
      } else {
        done =
            writing.each(
                engine().run(stage(), corpus, segmenter::all, listener), watcher, sink, clipFiles);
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
      reports.write(outputs, showing(report, shown), Report::segmentFigure, listener);
      outputs.commit();
    }
    return done;
  }

  /** Whether segments can go out as they are found, since nothing else needs them afterwards. */
  private boolean streams(Corpus corpus, ReportFiles reports) {
    return corpus.size() == 1
        && clips == null
        && !reports.isAsked()
        && engine().isLocal()
        && !model.can(Ability.PHONES);
  }

  /** A pipe is tagged as it arrives, unless the model or another output must read it twice. */
  private boolean runsLive(Entry entry) {
    Source source = entry.source();
    boolean onePass = !aligns && given == null && model.can(Ability.LIVE) && posteriors == null;
    return onePass && source != null && source.isLive();
  }

  /** Another segmenter's segments need not cover a recording, so they go beside the model's. */
  private Report showing(Report report, List<Result<List<Segment>>> found) {
    if (aligns) {
      return report.withAlignments(found);
    }
    return given != null ? report.withMarks(found) : report.withSegments(found);
  }

  /** The label that some formats leave out: the background, unless that was asked for. */
  private String leftOut() {
    String background = model.background();
    return background == null || kept.contains(background) ? "" : background;
  }

  private String stage() {
    return aligns ? "aligning" : "tagging";
  }

  private void tell(AlignmentSummary doubts, Corpus corpus, Outputs outputs, Listener listener) {
    doubts.tellGuesses(
        output == null ? null : SegmentFiles.folder(output, format, corpus), outputs, listener);
    doubts.tell(listener);
    if (summary != null) {
      outputs.open(summary).fillText(doubts::writeTable);
    }
  }

  private boolean alignsPhones() {
    return aligns && model.can(Ability.PHONES);
  }

  private Engine.Work<Alignment> adaptedTo(Corpus corpus) {
    return aligns
        ? Voices.aligner(model.phoneModels(), corpus, engine())
        : Voices.recogniser(model.phoneModels(), corpus, engine());
  }

  private static Segmenter segmenter(Engine.Work<Alignment> aligning) {
    return (entry, listener, sink) -> aligning.apply(entry, listener).toEnd().forEach(sink);
  }

  /** What finds the segments of this corpus's entries. Phone models first hear its speakers. */
  Segmenter segmenter(Corpus corpus) {
    if (model.can(Ability.PHONES) && given == null) {
      return segmenter(adaptedTo(corpus));
    }
    Model own = model;
    if (aligns) {
      return (entry, listener, sink) -> own.align(entry, listener).forEach(sink);
    }
    return given != null
        ? given
        : (entry, listener, sink) -> own.tag(entry.input(), listener, sink);
  }

  /** A pause between aligned words has no label. */
  private Predicate<Segment> wanted() {
    List<String> labels = kept;
    return (Predicate<Segment> & Serializable)
        segment -> labels.isEmpty() ? !segment.label().isEmpty() : labels.contains(segment.label());
  }
}
