package dev.earmark.cli;

import dev.earmark.gmm.Covariance;
import dev.earmark.gmm.Parameter;
import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.Topology;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.math.Limits;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.model.HmmModel;
import dev.earmark.optim.Optimizer;
import dev.earmark.task.HmmFitting;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The options that say how HMMs are fitted. */
final class FitGroup {
  private static final HmmOptions USUAL = HmmOptions.defaults();

  static final Option<Boolean> BY_LABEL =
      Option.flag("by-label", "Fit an HMM for each label, from folder names, spans or transcripts");
  static final Option<List<Integer>> STATES =
      Option.of(
          "states",
          "N",
          "States, or a range such as 2..8 to choose from by BIC (default: 5)",
          FitGroup::range);
  static final Option<List<Integer>> COMPONENTS =
      Option.of(
          "components",
          "N",
          "Gaussians in a state, or a range such as 1..4 (default: 3)",
          FitGroup::range);
  static final Option<Covariance> COVARIANCE =
      Option.choice("covariance", Covariance.values(), "The shape of each Gaussian")
          .withDefault(USUAL.covariance());
  static final Option<Topology> TOPOLOGY =
      Option.choice(
          "topology",
          Topology.values(),
          "The moves allowed (default: ergodic, but left-right for labels)");
  static final Option<Path> INIT =
      Option.path("init", "MODEL", "Start from this model, with its shape, zeros and front end");
  static final Option<Path> ADAPT =
      Option.path("adapt", "MODEL", "Adapt this model's means to the inputs (MAP)");
  static final Option<Double> PRIOR_FRAMES =
      Option.number("prior-frames", "X", "With --adapt, the frames that each old mean counts as")
          .withDefault(USUAL.priorFrames());
  static final Option<HmmOptions.Start> START =
      Option.choice("start", HmmOptions.Start.values(), "How a lone HMM starts")
          .withDefault(USUAL.start());
  static final Option<Integer> RESTARTS =
      Option.integer("restarts", "Fit from this many starts and keep the best")
          .withDefault(USUAL.restarts());
  static final Option<HmmOptions.Trainer> TRAINER =
      Option.choice("trainer", HmmOptions.Trainer.values(), "Baum-Welch, or the gradient")
          .withDefault(USUAL.trainer());
  static final Option<Optimizer> OPTIMIZER =
      Option.choice("optimizer", Optimizer.values(), "How the gradient trainer steps")
          .withDefault(USUAL.optimizer());
  static final Option<Double> LEARNING_RATE =
      Option.number(
          "learning-rate",
          "X",
          "The size of a minibatch step (default: 0.5 for sgd, 0.02 for adam)");
  static final Option<Integer> BATCH_SIZE =
      Option.integer("batch-size", "The most sequences in a minibatch")
          .withDefault(USUAL.batchSize());
  static final Option<Integer> ITERATIONS =
      Option.integer(
          "iterations",
          "The most updates or epochs after the start (default: 100 for em, else 200)");
  static final Option<Double> TOLERANCE =
      Option.number(
          "tolerance",
          "X",
          "Stop at a gain this small per frame and dimension; 0 never stops (default: 2e-5, but 2e-3 for labels)");
  static final Option<Double> VARIANCE_FLOOR =
      Option.number(
          "variance-floor",
          "X",
          "The least variance, as a share of the data's; 0 for none (default: by the features)");
  static final Option<Double> SMOOTHING =
      Option.number(
          "smoothing",
          "X",
          "Add this share of the data's variance to each estimate (default: 0.25 for new words, else 0)");
  static final Option<List<Parameter>> FREEZE =
      Option.of(
          "freeze",
          "NAMES",
          "Leave these as they start: start,transitions,weights,means,covariances",
          text -> list(text, name -> Suggestions.choose("a parameter", name, Parameter.class)));
  static final Option<Integer> MMI =
      Option.integer("mmi", "Discriminative steps after a fit by label")
          .withDefault(USUAL.mmiIterations());
  static final Option<List<Double>> SPEEDS =
      Option.of(
          "speeds",
          "FACTORS",
          "Also train on copies at these speeds, such as 0.9,1.1",
          text -> list(text, Option::readNumber));
  static final Option<Integer> PAUSES =
      Option.integer("pauses", "About this many clips also train as copies between noisy pauses")
          .withDefault(HmmFitting.PAUSES);
  static final Option<Double> SWITCH_COST =
      Option.number(
          "switch-cost",
          "X",
          "The log-likelihood that a pause, or a label in tag, must gain (default: by the labels' length)");
  static final Option<Boolean> SKIP_BAD =
      Option.flag("skip-bad", "Leave out unusable inputs with a warning");

  /** The shape and the training of one HMM. */
  static final OptionGroup GROUP =
      OptionGroup.of(
          "Fitting",
          STATES,
          COMPONENTS,
          COVARIANCE,
          TOPOLOGY,
          START,
          RESTARTS,
          INIT,
          FREEZE,
          TRAINER,
          OPTIMIZER,
          LEARNING_RATE,
          BATCH_SIZE,
          ITERATIONS,
          TOLERANCE,
          VARIANCE_FLOOR,
          SMOOTHING,
          SKIP_BAD);

  /** What goes beyond one HMM fitted from scratch. */
  static final OptionGroup LABELS =
      OptionGroup.of(
          "Labels and adaptation", BY_LABEL, SWITCH_COST, PAUSES, SPEEDS, MMI, ADAPT, PRIOR_FRAMES);

  private FitGroup() {}

  /** The plan that these options and those of {@link FrontEndGroup} describe. */
  static HmmFitting read(Arguments arguments) {
    return read(arguments, arguments.find(BY_LABEL).orElse(false));
  }

  /** The same, where the command itself knows whether there are labels. */
  static HmmFitting read(Arguments arguments, boolean byLabel) {
    InputException.require(
        !arguments.has(INIT) || !arguments.has(ADAPT),
        "--init and --adapt exclude each other; give one");
    Optional<HmmModel> given =
        arguments
            .find(INIT)
            .or(() -> arguments.find(ADAPT))
            .map(path -> ModelFiles.readHmms(Source.of(path)));
    boolean labelled =
        byLabel || given.filter(model -> model.hmms().units().size() > 1).isPresent();
    HmmOptions options = options(arguments);
    InputException.require(
        labelled || options.mmiIterations() == 0, "--mmi needs rival labels; add --by-label");
    HmmFitting fitting = labelled ? HmmFitting.byLabel(options) : HmmFitting.lone(options);
    given.ifPresent(arguments.has(ADAPT) ? fitting::adapting : fitting::startingFrom);
    return fitting
        .frontEnd(FrontEndGroup.read(arguments, fitting.frontEnd()))
        .perturbed(arguments.find(SPEEDS).orElse(List.of()))
        .withPauses(arguments.get(PAUSES))
        .skippingBad(arguments.find(SKIP_BAD).orElse(false));
  }

  static List<Integer> states(Arguments arguments) {
    return arguments
        .find(STATES)
        .filter(any -> !hasModel(arguments))
        .orElse(List.of(USUAL.states()));
  }

  static List<Integer> components(Arguments arguments) {
    return arguments
        .find(COMPONENTS)
        .filter(any -> !hasModel(arguments))
        .orElse(List.of(USUAL.components()));
  }

  /** Says so if options ask for a shape that a given model overrides. */
  static void warnOfOverridden(Arguments arguments, Console console) {
    for (Option<?> option : List.of(STATES, COMPONENTS, COVARIANCE, TOPOLOGY, START, RESTARTS)) {
      if (hasModel(arguments) && arguments.has(option)) {
        console.warn("--" + option.name() + " has no effect, since the given model is the start");
      }
    }
  }

  private static boolean hasModel(Arguments arguments) {
    return arguments.has(INIT) || arguments.has(ADAPT);
  }

  private static HmmOptions options(Arguments arguments) {
    HmmOptions options =
        USUAL.withStates(states(arguments).get(0)).withComponents(components(arguments).get(0));
    options = arguments.apply(options, COVARIANCE, HmmOptions::withCovariance);
    options = arguments.apply(options, TOPOLOGY, HmmOptions::withTopology);
    options = arguments.apply(options, START, HmmOptions::withStart);
    options = arguments.apply(options, RESTARTS, HmmOptions::withRestarts);
    options = arguments.apply(options, OPTIMIZER, HmmOptions::withOptimizer);
    // Asking for an optimizer asks for the trainer that has one.
    options = arguments.has(OPTIMIZER) ? options.withTrainer(HmmOptions.Trainer.GRADIENT) : options;
    options = arguments.apply(options, TRAINER, HmmOptions::withTrainer);
    options = arguments.apply(options, LEARNING_RATE, HmmOptions::withLearningRate);
    options = arguments.apply(options, BATCH_SIZE, HmmOptions::withBatchSize);
    options = arguments.apply(options, ITERATIONS, HmmOptions::withIterations);
    options = arguments.apply(options, TOLERANCE, HmmOptions::withTolerance);
    options = arguments.apply(options, VARIANCE_FLOOR, HmmOptions::withVarianceFloor);
    options = arguments.apply(options, FREEZE, (own, names) -> own.withFrozen(Set.copyOf(names)));
    options = arguments.apply(options, MMI, HmmOptions::withMmiIterations);
    options = arguments.apply(options, PRIOR_FRAMES, HmmOptions::withPriorFrames);
    options = arguments.apply(options, SWITCH_COST, HmmOptions::withSwitchCost);
    options = arguments.apply(options, SMOOTHING, HmmOptions::withSmoothing);
    return options.withSeed(arguments.get(CommonOptions.SEED));
  }

  private static List<Integer> range(String text) {
    int dots = text.indexOf("..");
    int from = Option.readInteger(dots < 0 ? text : text.substring(0, dots));
    int to = dots < 0 ? from : Option.readInteger(text.substring(dots + 2));
    Limits.within("the number", from, 1, Limits.STATES);
    Limits.within("the end of the range", to, from, Limits.STATES);
    return IntStream.rangeClosed(from, to).boxed().toList();
  }

  private static <T> List<T> list(String text, Function<String, T> reader) {
    return Arrays.stream(text.split(",")).map(String::strip).map(reader).toList();
  }
}
