package dev.earmark.cli;

import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Parameter;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.Topology;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.optim.Optimizer;
import dev.earmark.task.Earmark;
import dev.earmark.task.HmmFitting;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The options that say how HMMs are fitted. */
final class FitGroup {
  private static final HmmOptions USUAL = HmmOptions.defaults();

  static final Option<Boolean> BY_LABEL =
      Option.flag("by-label", "Fit an HMM for each label, from folder names, spans or transcripts");
  static final Option<Boolean> SKIP_BAD =
      Option.flag("skip-bad", "Leave out unusable inputs with a warning");
  static final Option<Path> INIT =
      Option.path("init", "MODEL", "Start from this model, with its shape, zeros and front end");
  private static final Option<Path> ADAPT =
      Option.path("adapt", "MODEL", "Adapt this model's means to the inputs (MAP)");

  private static final Bindings<HmmOptions> SHAPE =
      new Bindings<HmmOptions>()
          .add(
              Option.of(
                  "states",
                  "N",
                  "States, or a range such as 2..8 to choose from by BIC (default: 5)",
                  Range::read),
              (options, range) -> options.withStates(range.from, range.to))
          .add(
              Option.of(
                  "components",
                  "N",
                  "Gaussians in a state, or a range such as 1..4 (default: 3)",
                  Range::read),
              (options, range) -> options.withComponents(range.from, range.to))
          .add(
              Option.choice("covariance", Covariance.values(), "The shape of each Gaussian")
                  .withDefault(USUAL.covariance()),
              HmmOptions::withCovariance)
          .add(
              Option.choice(
                  "topology",
                  Topology.values(),
                  "The moves allowed (default: ergodic, but left-right for labels)"),
              HmmOptions::withTopology)
          .add(
              Option.choice("start", HmmOptions.Start.values(), "How a lone HMM starts")
                  .withDefault(USUAL.start()),
              HmmOptions::withStart)
          .add(
              Option.integer("restarts", "Fit from this many starts and keep the best")
                  .withDefault(USUAL.restarts()),
              HmmOptions::withRestarts)
          .add(
              Option.of(
                  "freeze",
                  "NAMES",
                  "Leave these as they start: start,transitions,weights,means,covariances",
                  text ->
                      Set.copyOf(
                          list(
                              text,
                              name -> Suggestions.choose("a parameter", name, Parameter.class)))),
              HmmOptions::withFrozen)
          .add(
              Option.choice("trainer", HmmOptions.Trainer.values(), "Baum-Welch, or the gradient")
                  .withDefault(USUAL.trainer()),
              HmmOptions::withTrainer)
          .add(
              Option.choice("optimizer", Optimizer.values(), "How the gradient trainer steps")
                  .withDefault(USUAL.optimizer()),
              HmmOptions::withOptimizer)
          .add(
              Option.number(
                  "learning-rate",
                  "X",
                  "The size of a minibatch step (default: 0.5 for sgd, 0.02 for adam)"),
              HmmOptions::withLearningRate)
          .add(
              Option.integer("batch-size", "The most sequences in a minibatch")
                  .withDefault(USUAL.batchSize()),
              HmmOptions::withBatchSize)
          .add(
              Option.integer(
                  "iterations",
                  "The most updates or epochs after the start (default: 100 for em, else 200)"),
              HmmOptions::withIterations)
          .add(
              Option.number(
                  "tolerance",
                  "X",
                  "Stop at a gain this small per frame and dimension; 0 never stops"
                      + " (default: 2e-5, but 2e-3 for labels)"),
              HmmOptions::withTolerance)
          .add(
              Option.number(
                  "variance-floor",
                  "X",
                  "The least variance, as a share of the data's; 0 for none (default: by the features)"),
              HmmOptions::withVarianceFloor)
          .add(
              Option.number(
                  "smoothing",
                  "X",
                  "Add this share of the data's variance to each estimate"
                      + " (default: 0.25 for new words, else 0)"),
              HmmOptions::withSmoothing);

  private static final Bindings<HmmOptions> OF_LABELS =
      new Bindings<HmmOptions>()
          .add(ControlOptions.SWITCH_COST, HmmOptions::withSwitchCost)
          .add(
              Option.integer(
                      "pauses", "About this many clips also train as copies between noisy pauses")
                  .withDefault(USUAL.pauses()),
              HmmOptions::withPauses)
          .add(
              Option.of(
                  "speeds",
                  "FACTORS",
                  "Also train on copies at these speeds, such as 0.9,1.1",
                  text -> list(text, Option::readNumber)),
              HmmOptions::withSpeeds)
          .add(
              Option.integer("mmi", "Discriminative steps after a fit by label")
                  .withDefault(USUAL.mmiIterations()),
              HmmOptions::withMmiIterations)
          .add(
              Option.number(
                      "prior-frames", "X", "With --adapt, the frames that each old mean counts as")
                  .withDefault(USUAL.priorFrames()),
              HmmOptions::withPriorFrames);

  /** The shape and the training of one HMM. */
  static final OptionGroup GROUP = OptionGroup.of("Fitting", SHAPE, INIT, SKIP_BAD);

  /** What goes beyond one HMM fitted from scratch. */
  static final OptionGroup LABELS =
      OptionGroup.of("Labels and adaptation", OF_LABELS, BY_LABEL, ADAPT);

  private record Range(int from, int to) {
    static Range read(String text) {
      int dots = text.indexOf("..");
      int from = Option.readInteger(dots < 0 ? text : text.substring(0, dots));
      return new Range(from, dots < 0 ? from : Option.readInteger(text.substring(dots + 2)));
    }
  }

  private FitGroup() {}

  /** The fit that these options and those of {@link FrontEndGroup} describe. */
  static HmmFitting read(Arguments arguments, boolean byLabel) {
    HmmOptions options =
        OF_LABELS
            .read(arguments, SHAPE.read(arguments, USUAL))
            .withSeed(arguments.get(CommonOptions.SEED));
    HmmFitting fitting = byLabel ? HmmFitting.byLabel(options) : HmmFitting.lone(options);
    fitting =
        arguments.find(INIT).map(Earmark::loadHmms).map(fitting::startingFrom).orElse(fitting);
    fitting = arguments.find(ADAPT).map(Earmark::loadHmms).map(fitting::adapting).orElse(fitting);
    return fitting.frontEnd(FrontEndGroup.read(arguments)).skippingBad(arguments.get(SKIP_BAD));
  }

  private static <T> List<T> list(String text, Function<String, T> reader) {
    return Arrays.stream(text.split(",")).map(String::strip).map(reader).toList();
  }
}
