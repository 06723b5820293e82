package dev.earmark.report;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.feature.Input;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.Internal;
import dev.earmark.internal.io.AtomicFile;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Outputs;
import dev.earmark.internal.task.ReportFiles;
import dev.earmark.label.Confusion;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.model.Ability;
import dev.earmark.model.Model;
import dev.earmark.task.Evaluation;
import dev.earmark.task.Result;
import dev.earmark.task.Segmenter;
import dev.earmark.task.Verdict;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a model makes of some recordings, as one self-contained HTML page or as a figure. Nothing is
 * read until one of them is asked for. Immutable.
 *
 * <pre>{@code
 * new Report("Takes", corpus, model).write(Path.of("report.html"), Listener.SILENT);
 * }</pre>
 */
public final class Report {
  private static final int FIGURE_COLUMNS = 2000;

  private final String title;
  private final Corpus corpus;
  private final @Nullable Model model;
  private final @Nullable Segmenter tags;
  private final @Nullable Evaluation evaluation;

  /** The model may be null only with an evaluation that has none of its own to show. */
  public Report(String title, Corpus corpus, @Nullable Model model) {
    this(title, corpus, model, null, null);
  }

  private Report(
      String title,
      Corpus corpus,
      @Nullable Model model,
      @Nullable Segmenter tags,
      @Nullable Evaluation evaluation) {
    this.title = title;
    this.corpus = corpus;
    this.model = model;
    this.tags = tags;
    this.evaluation = evaluation;
  }

  /** Shows these segments in place of the model's own tags. */
  public Report withTags(Segmenter other) {
    return new Report(title, corpus, model, other, evaluation);
  }

  /** Fills the table from an evaluation of the corpus, and adds its confusion matrix. */
  public Report withEvaluation(Evaluation other) {
    return new Report(title, corpus, model, tags, other);
  }

  /** Writes the page. An input that cannot be shown is named in it, under what was left out. */
  public void write(Path file, Listener listener) {
    try (Outputs outputs = new Outputs(corpus::sources)) {
      new ReportFiles(file, null).claim(outputs);
      write(outputs.open(file), listener);
      outputs.commit();
    }
  }

  /**
   * Writes the page into a file that has been claimed.
   *
   * @hidden
   */
  @Internal
  public void write(AtomicFile file, Listener listener) {
    Edition edition = new Edition(survey(), corpus.entries(), listener);
    Map<String, Object> data =
        Json.object(
            "title",
            title,
            "facts",
            Facts.of(edition.sheet(), model, evaluation),
            "models",
            List.of());
    if (model != null) {
      ModelPanels panels = new ModelPanels(model);
      data.put("models", panels.data());
      data.put("costs", ModelPanels.costs(model));
      edition.leaveOut(
          !panels.isComplete(), "Some of the model's parameters; earmark inspect prints them all.");
    }
    Counts counts = counts();
    if (counts != null) {
      data.put(
          "confusion",
          Json.object("labels", counts.labels(), "counts", counts.counts(), "unit", counts.unit()));
      edition.leaveOut(
          counts.labels().size() >= Budget.GRID_LABELS,
          "In the confusion matrix, any labels after the commonest " + Budget.GRID_LABELS + ".");
    }
    file.fillText(out -> edition.write(new Page(out), file.path(), data, this::paint));
  }

  /** The cost per iteration of the model's training. */
  public Figure costFigure() {
    if (model == null || model.provenance().costs().isEmpty()) {
      throw InputException.of("the model records no training, so there is no cost to plot");
    }
    return Figure.ofCosts(model.provenance().costs(), model.describe().costMeaning());
  }

  /** The evaluation's confusion matrix. */
  public Figure confusionFigure() {
    Counts counts = counts();
    if (counts == null) {
      throw InputException.of(
          "there is no confusion matrix to plot; it needs classes or timed labels");
    }
    return Figure.ofConfusion(counts);
  }

  /** The waveform and segments of the first recording that can be read. */
  public Figure segmentFigure() {
    for (Entry entry : corpus.entries().subList(0, corpus.size() - 1)) {
      Figure figure = Result.of(entry, (own, listener) -> segmentFigure(own)).value();
      if (figure != null) {
        return figure;
      }
    }
    return segmentFigure(corpus.entries().get(corpus.size() - 1));
  }

  private Figure segmentFigure(Entry entry) {
    Input input = entry.input();
    double duration = Survey.duration(input);
    Track track = new Track("", List.of(), duration, FIGURE_COLUMNS);
    segmenter().segments(entry, Listener.SILENT, track);
    InputException.require(
        !track.segments().isEmpty(), "%s: it has no segments to plot", entry.name());
    return Figure.ofSegments(
        input.isRecording() ? Waveform.of(input.recording(), duration, FIGURE_COLUMNS) : null,
        track.segments());
  }

  private Segmenter segmenter() {
    if (tags == null && model != null) {
      return Segmenter.of(model);
    }
    return tags != null ? tags : (entry, listener, sink) -> {};
  }

  private Survey survey() {
    if (evaluation != null) {
      Map<String, Verdict> verdicts = new HashMap<>();
      evaluation.verdicts().forEach(verdict -> verdicts.put(verdict.name(), verdict));
      return evaluation.clips().total() > 0
          ? Survey.ofClipVerdicts(verdicts)
          : Survey.ofSegmentVerdicts(verdicts, evaluation.segments().time().total() > 0);
    }
    if (model != null && tagsStates(model)) {
      return Survey.ofScores(model);
    }
    boolean clips =
        corpus.entries().stream().allMatch(entry -> entry.reference() == Entry.Reference.LABEL);
    return model != null && model.can(Ability.CLASSIFY) && clips && tags == null
        ? Survey.ofClips(model)
        : Survey.ofSegments(segmenter());
  }

  /** Whether the model's tags are its state path, so that it has no labels of the user's. */
  private static boolean tagsStates(Model model) {
    return model.can(Ability.STATES) && !model.can(Ability.CLASSIFY);
  }

  private @Nullable Counts counts() {
    if (evaluation == null) {
      return null;
    }
    if (evaluation.clips().total() > 0) {
      return Counts.of(evaluation.clips(), "recordings");
    }
    Confusion time = evaluation.segments().time();
    return time.total() > 0 ? Counts.of(time, evaluation.inSeconds() ? "seconds" : "frames") : null;
  }

  /** Adds the lanes that come from the model, the tags and the reference. */
  private void paint(Entry entry, View view) {
    if (model != null && model.can(Ability.STATES)) {
      model.tagStates(
          entry.input(),
          Listener.SILENT,
          view.track("HMM states", tagsStates(model) ? model.labels() : List.of()));
      Pooled values = view.pool();
      Timeline timeline =
          model.trace(
              entry.input(), Listener.SILENT, block -> values.add(block, block.dimensions() - 1));
      view.curve("Log-likelihood per frame", values, timeline);
    }
    if (tags != null || model == null || !tagsStates(model)) {
      segmenter().segments(entry, Listener.SILENT, view.track("Tags", List.of()));
    }
    if (entry.hasAnnotation()) {
      entry
          .annotation()
          .cover(view.duration(), Listener.SILENT)
          .forEach(view.track("Reference", List.of()));
    }
  }
}
