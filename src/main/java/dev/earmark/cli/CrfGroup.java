package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.crf.CrfOptions;
import dev.earmark.math.InputException;
import dev.earmark.optim.Optimizer;
import dev.earmark.task.CrfFitting;
import dev.earmark.task.Earmark;
import java.nio.file.Path;
import java.util.List;

/** The options that say how a CRF is fitted. */
final class CrfGroup {
  private static final CrfOptions USUAL = CrfOptions.defaults();
  private static final int USUAL_COPIES = 4;

  private static final Option<Boolean> PITCH =
      Option.flag("pitch", "Add pitch and periodicity to the features");
  private static final Option<Path> HMM =
      Option.path("hmm", "MODEL", "Add these HMMs' frame scores to the features; may be repeated");
  private static final Option<CrfOptions.Transition> FORBID =
      Option.of(
          "forbid",
          "A>B",
          "Label B never directly follows A; may be repeated",
          CrfGroup::transition);
  private static final Option<Path> INIT =
      Option.path("init", "MODEL", "Go on from this CRF, with its labels, shape and features");
  private static final Option<Boolean> INIT_SPEECH =
      Option.flag("init-speech", "As --init, from the built-in speech tagger");
  private static final Option<Integer> MIX =
      Option.integer("mix", "Also train on so many copies with random noise and reverberation");
  private static final Option<Path> NOISE =
      Option.path(
          "noise", "DIR", "Sounds to mix in (sets --mix " + USUAL_COPIES + "); may be repeated");

  private static final Bindings<CrfOptions> SHAPE =
      new Bindings<CrfOptions>()
          .add(
              Option.integer(
                  "hidden", "Units in each hidden layer; 0 is linear (default: by the data)"),
              CrfOptions::withHidden)
          .add(
              Option.integer(
                  "context",
                  "Frames seen to each side; 0 is the frame alone (default: by the data)"),
              CrfOptions::withContext)
          .add(
              Option.integer(
                  "edge-frames",
                  "Frames at a segment's ends with states of their own (default: by the labels)"),
              CrfOptions::withEdgeFrames);

  private static final Bindings<CrfOptions> STEPS =
      new Bindings<CrfOptions>()
          .add(
              Option.number("l1", "X", "The cost of each weight's size").withDefault(USUAL.l1()),
              CrfOptions::withL1)
          .add(
              Option.number("l2", "X", "The cost of each weight's square").withDefault(USUAL.l2()),
              CrfOptions::withL2)
          .add(
              Option.choice(
                  "optimizer",
                  Optimizer.values(),
                  "How to step (default: lbfgs if linear, else adam)"),
              CrfOptions::withOptimizer)
          .add(
              Option.integer(
                  "iterations", "The most steps of lbfgs (default: 300) or passes over the data"),
              CrfOptions::withIterations)
          .add(
              Option.number(
                      "tolerance",
                      "X",
                      "The least gain a frame that counts; 0 runs every iteration")
                  .withDefault(USUAL.tolerance()),
              CrfOptions::withTolerance)
          .add(
              Option.number(
                  "learning-rate", "X", "The size of the first minibatch steps; it falls to 0"),
              CrfOptions::withLearningRate)
          .add(
              Option.integer("batch-frames", "Frames in a minibatch (default: by the data)"),
              CrfOptions::withBatchFrames)
          .add(
              Option.number(
                  "hold-out",
                  "SHARE",
                  "Frames kept back to stop a network early (default: 0.05 or 0.1)"),
              CrfOptions::withHoldOut)
          .add(
              Option.number(
                  "dropout",
                  "SHARE",
                  "Hidden units left out of each training frame (default: by the data)"),
              CrfOptions::withDropout);

  static final OptionGroup GROUP =
      OptionGroup.of("CRF", SHAPE, PITCH, HMM, FORBID, INIT, INIT_SPEECH);
  static final OptionGroup TRAINING =
      OptionGroup.of("Training", STEPS, MIX, NOISE, FitGroup.SKIP_BAD);

  private CrfGroup() {}

  private static CrfOptions.Transition transition(String text) {
    int at = text.indexOf('>');
    InputException.require(
        at > 0 && at < text.length() - 1 && at == text.lastIndexOf('>'),
        "'%s' is not a transition; write two labels in quotes, as 'silence>laugh'",
        text);
    return new CrfOptions.Transition(text.substring(0, at).strip(), text.substring(at + 1).strip());
  }

  static CrfFitting read(Arguments arguments) {
    CrfOptions options = STEPS.read(arguments, SHAPE.read(arguments, USUAL));
    CrfFitting fitting =
        CrfFitting.of(
            options
                .withSeed(arguments.get(CommonOptions.SEED))
                .withForbidden(arguments.all(FORBID)));
    InputException.require(
        !(arguments.has(INIT) && arguments.get(INIT_SPEECH)),
        "--init and --init-speech name two starting models; give one");
    fitting = arguments.find(INIT).map(Earmark::loadCrf).map(fitting::startingFrom).orElse(fitting);
    fitting = arguments.get(INIT_SPEECH) ? fitting.startingFrom(Earmark.speechTagger()) : fitting;
    fitting = arguments.apply(fitting, PITCH, CrfFitting::pitch);
    fitting =
        arguments.has(HMM)
            ? fitting.hmmScores(arguments.all(HMM).stream().map(Earmark::loadHmms).toList())
            : fitting;
    List<Corpus> noises = arguments.all(NOISE).stream().map(Corpus::of).toList();
    return fitting
        .frontEnd(FrontEndGroup.read(arguments))
        .mixing(arguments.find(MIX).orElse(noises.isEmpty() ? 0 : USUAL_COPIES), noises)
        .skippingBad(arguments.get(FitGroup.SKIP_BAD));
  }
}
