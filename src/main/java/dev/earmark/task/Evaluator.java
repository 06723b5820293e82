package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.internal.audio.DecodedAudio;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.label.Confusion;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.model.Model;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Runs a model on a corpus and compares its answers with the references. A clip with a class is
 * classified; a recording with labelled spans or a transcript is tagged.
 *
 * <pre>{@code
 * Evaluator evaluator = new Evaluator(EvaluationOptions.defaults());
 * double accuracy = evaluator.evaluate(model, Corpus.fromList(test)).clips().accuracy();
 * }</pre>
 */
public final class Evaluator {
  private final EvaluationOptions options;
  private final Engine engine;
  private final Listener listener;

  /** An evaluator that works on this machine, silently. */
  public Evaluator(EvaluationOptions options) {
    this(options, Engine.local(), Listener.SILENT);
  }

  public Evaluator(EvaluationOptions options, Engine engine, Listener listener) {
    this.options = options;
    this.engine = engine;
    this.listener = listener;
  }

  /** Judges every entry. One that cannot be read is among the result's failures. */
  public Evaluation evaluate(Model model, Corpus corpus) {
    Evaluation evaluation = new Evaluation(options.tolerance(), options.align());
    engine
        .run("evaluating", corpus, Judge.of(model, options, corpus, engine), listener)
        .forEach(evaluation::add);
    if (evaluation.clips().total() == 0 && !evaluation.verdicts().isEmpty()) {
      options.refuse("without clips that have a class", "threshold", "against");
    }
    if (evaluation.segments().time().total() == 0 && !evaluation.verdicts().isEmpty()) {
      options.refuse("without references that have times", "within");
    }
    checkLabels(model, evaluation);
    return evaluation;
  }

  /** Tests each fold on a model fitted to the others, and pools the verdicts. */
  public Evaluation crossValidate(Folds folds, Function<Corpus, ? extends Model> fit) {
    return DecodedAudio.keptDuring(() -> pool(folds, fit));
  }

  private Evaluation pool(Folds folds, Function<Corpus, ? extends Model> fit) {
    Evaluation pooled = new Evaluation(options.tolerance(), options.align());
    for (String fold : folds.names()) {
      try {
        pooled.addFold(fold, evaluate(fit.apply(folds.training(fold)), folds.test(fold)));
      } catch (InputException fault) {
        throw fault.in("fold " + fold);
      }
    }
    return pooled;
  }

  /** References in other words than the model's would give an error rate that means nothing. */
  private void checkLabels(Model model, Evaluation evaluation) {
    if (options.target() != null) {
      InputException.require(
          evaluation.verdicts().isEmpty() || evaluation.clips().support(options.target()) > 0,
          "no clip has the label %s; check `target`",
          options.target());
      return;
    }
    Set<String> used = new TreeSet<>(evaluation.segments().vocabulary());
    Confusion clips = evaluation.clips();
    clips.labels().stream().filter(label -> clips.support(label) > 0).forEach(used::add);
    Set<String> known = Set.copyOf(model.labels());
    List<String> foreign = used.stream().filter(label -> !known.contains(label)).toList();
    // An alignment is of the words that it was given, whether the model has met them or not.
    if (foreign.isEmpty() || !evaluation.segments().edges().isEmpty()) {
      return;
    }
    String cause =
        "the model does not know %s (its labels are %s)"
            .formatted(Suggestions.some(foreign), Suggestions.some(model.labels()));
    InputException.require(
        foreign.size() < used.size(),
        "%s; give the references with `list` or `labels`, or rename them with `map-label %s`",
        cause,
        known.contains("speech") ? "'*=speech'" : "FROM=TO");
    listener.warn(cause + ", so those count as errors; `map-label` renames them");
  }
}
