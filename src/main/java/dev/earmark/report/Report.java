package dev.earmark.report;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.Internal;
import dev.earmark.internal.io.AtomicFile;
import dev.earmark.internal.io.Json;
import dev.earmark.internal.io.Outputs;
import dev.earmark.internal.task.ReportFiles;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.model.Ability;
import dev.earmark.model.Model;
import dev.earmark.model.Score;
import dev.earmark.task.Evaluation;
import dev.earmark.task.Result;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a model makes of some recordings, as one self-contained HTML page or as a figure. Nothing is
 * read until one of them is asked for. Immutable.
 *
 * <pre>{@code
 * new Report("Takes", corpus, model).write(Path.of("report.html"), Listener.SILENT);
 * }</pre>
 *
 * <p>Results that a job has computed can be handed over, and are then not computed again. They are
 * matched to the corpus by {@link Entry#id}, and the failed ones are listed with their causes.
 */
public final class Report {
  private static final int FIGURE_COLUMNS = 2000;

  private final String title;
  private final Corpus corpus;
  private final @Nullable Model model;
  private final JobResults results;
  private final @Nullable Evaluation evaluation;

  /** The model may be null only with an evaluation that has none of its own to show. */
  public Report(String title, Corpus corpus, @Nullable Model model) {
    this(title, corpus, model, JobResults.NONE, null);
  }

  private Report(
      String title,
      Corpus corpus,
      @Nullable Model model,
      JobResults results,
      @Nullable Evaluation evaluation) {
    this.title = title;
    this.corpus = corpus;
    this.model = model;
    this.results = results;
    this.evaluation = evaluation;
  }

  private Report with(JobResults more) {
    return new Report(title, corpus, model, more, evaluation);
  }

  /** Shows these tags in place of the model's own. Each entry's must reach to its end. */
  public Report withSegments(Collection<Result<List<Segment>>> tags) {
    return with(results.withSegments(tags, false));
  }

  /** Shows the times of transcripts, as {@link Model#align} gives them, with pitch and doubts. */
  public Report withAlignments(Collection<Result<List<Segment>>> alignments) {
    return with(results.withSegments(alignments, true));
  }

  /** Takes a lone HMM's scores and findings from these. */
  public Report withScores(Collection<Result<List<Score>>> scores) {
    return with(results.withScores(scores));
  }

  /** Marks these stretches beside the segments, the most pressing first. A label says why. */
  public Report withMarks(Collection<Result<List<Segment>>> stretches) {
    return with(results.withMarks(stretches));
  }

  /** Fills the table from an evaluation of the corpus, and adds its confusion matrix. */
  public Report withEvaluation(Evaluation other) {
    return new Report(title, corpus, model, results, other);
  }

  /** Writes the page. */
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
    ResultTable table = new ResultTable(columns(), corpus.entries(), listener);
    boolean findsDoubts =
        evaluation == null && results.marks().isEmpty() && model != null && model.can(Ability.RANK);
    boolean aligned = evaluation == null ? results.aligned() : evaluation.isOfAlignments();
    var common =
        new Lanes.Common(model, aligned, table.columns().marks(), findsDoubts, file.path());
    file.fill(
        out -> {
          PageWriter writer = new PageWriter(new Page(out), table, listener);
          if (model != null) {
            writer.writeModel(model);
          }
          writer.writeTable(confusion());
          writer.writeLanes(common);
          writer.finish(
              Json.object("title", title)
                  .and("facts", Facts.of(table, model, evaluation))
                  .and("aligned", common.aligned())
                  .and("background", model == null ? null : model.background()));
        });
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
    ConfusionGrid grid = confusion();
    if (grid == null) {
      throw InputException.of(
          "there is no confusion matrix to plot; it needs classes or timed labels");
    }
    return Figure.ofConfusion(grid);
  }

  /** The waveform and segments of the first recording that has any. */
  public Figure segmentFigure() {
    InputException fault = InputException.of("there are no recordings to plot");
    for (Entry entry : corpus.entries()) {
      try {
        return segmentFigure(entry);
      } catch (InputException own) {
        fault = own;
      }
    }
    throw fault;
  }

  private Figure segmentFigure(Entry entry) {
    Row row = new Row(entry, results.segments(entry, requireModel()));
    List<Segment> segments = SegmentLane.upperTiers(row.segments);
    InputException.require(!segments.isEmpty(), "%s: it has no segments to plot", entry.name());
    return Figure.ofSegments(
        row.isRecording()
            ? Waveform.of(entry.input().recording(), row.duration, FIGURE_COLUMNS)
            : null,
        row.duration,
        segments);
  }

  private Model requireModel() {
    if (model == null) {
      throw InputException.of("the report has no model; give it one, or an evaluation");
    }
    return model;
  }

  private Columns columns() {
    if (evaluation != null) {
      return Columns.ofVerdicts(evaluation);
    }
    Model own = requireModel();
    if (results.aligned()) {
      return Columns.ofAlignments(own, results);
    }
    if (own.can(Ability.SCREEN)) {
      return Columns.ofScores(own, results);
    }
    boolean clips =
        own.can(Ability.CLASSIFY)
            && results.segments().isEmpty()
            && corpus.entries().stream()
                .allMatch(entry -> entry.reference() == Entry.Reference.LABEL);
    return clips ? Columns.ofClips(own) : Columns.ofTags(own, results);
  }

  private @Nullable ConfusionGrid confusion() {
    return evaluation == null ? null : ConfusionGrid.of(evaluation);
  }
}
