package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.crf.CrfOptions;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.internal.store.ModelFiles;
import dev.earmark.internal.store.SpeechTagger;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import dev.earmark.optim.Optimizer;
import dev.earmark.task.CrfFitting;
import java.nio.file.Path;
import java.util.List;

/** The options that say how a CRF is fitted. */
final class CrfGroup {
  private static final CrfOptions USUAL = CrfOptions.defaults();
  private static final int USUAL_COPIES = 4;

  private static final Option<Integer> HIDDEN =
      Option.integer("hidden", "Units in each hidden layer; 0 is linear (default: by the data)");
  private static final Option<Integer> CONTEXT =
      Option.integer(
          "context", "Frames seen to each side; 0 is the frame alone (default: by the data)");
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
  private static final Option<Boolean> FROM_BUILT_IN =
      Option.flag("init-speech", "As --init, from the built-in speech tagger");

  private static final Option<Double> L1 =
      Option.number("l1", "X", "The cost of each weight's size").withDefault(USUAL.l1());
  private static final Option<Double> L2 =
      Option.number("l2", "X", "The cost of each weight's square").withDefault(USUAL.l2());
  private static final Option<Optimizer> OPTIMIZER =
      Option.choice(
          "optimizer", Optimizer.values(), "How to step (default: lbfgs if linear, else adam)");
  private static final Option<Integer> ITERATIONS =
      Option.integer(
          "iterations", "The most steps of lbfgs (default: 300) or passes over the data");
  private static final Option<Double> TOLERANCE =
      Option.number("tolerance", "X", "The least gain a frame that counts; 0 runs every iteration")
          .withDefault(USUAL.tolerance());
  private static final Option<Double> LEARNING_RATE =
      Option.number("learning-rate", "X", "The size of the first minibatch steps; it falls to 0");
  private static final Option<Integer> BATCH_FRAMES =
      Option.integer("batch-frames", "Frames in a minibatch (default: by the data)");
  private static final Option<Double> HOLD_OUT =
      Option.number(
          "hold-out", "SHARE", "Frames kept back to stop a network early (default: 0.05 or 0.1)");
  private static final Option<Double> DROPOUT =
      Option.number(
          "dropout",
          "SHARE",
          "Hidden units left out of each training frame (default: by the data)");

  private static final Option<Integer> MIX =
      Option.integer("mix", "Also train on so many copies with random noise and reverberation");
  private static final Option<Path> NOISE =
      Option.path(
          "noise", "DIR", "Sounds to mix in (sets --mix " + USUAL_COPIES + "); may be repeated");

  static final List<OptionGroup> GROUPS =
      List.of(
          OptionGroup.of("CRF", HIDDEN, CONTEXT, PITCH, HMM, FORBID, INIT, FROM_BUILT_IN),
          OptionGroup.of(
              "Training",
              L1,
              L2,
              OPTIMIZER,
              ITERATIONS,
              TOLERANCE,
              LEARNING_RATE,
              BATCH_FRAMES,
              HOLD_OUT,
              DROPOUT,
              MIX,
              NOISE,
              FitGroup.SKIP_BAD));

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
    CrfFitting fitting = CrfFitting.of(options(arguments));
    if (arguments.has(INIT) || arguments.get(FROM_BUILT_IN)) {
      InputException.require(
          !(arguments.has(INIT) && arguments.get(FROM_BUILT_IN)),
          "--init and --init-speech name two starting models; give one");
      InputException.require(
          !FrontEndGroup.isGiven(arguments) && !arguments.has(PITCH) && !arguments.has(HMM),
          "a starting model brings its own features; leave out --pitch, --hmm and the front end's options");
      fitting.startingFrom(
          arguments.has(INIT)
              ? ModelFiles.readCrf(Source.of(arguments.get(INIT)))
              : SpeechTagger.MODEL);
    }
    FrontEndOptions frontEnd = FrontEndGroup.read(arguments, FrontEndOptions.defaults());
    List<Corpus> noises = arguments.all(NOISE).stream().map(Corpus::of).toList();
    return fitting
        .frontEnd(frontEnd)
        .pitch(arguments.get(PITCH))
        .hmmScores(arguments.all(HMM).stream().map(Source::of).map(ModelFiles::readHmms).toList())
        .mixing(arguments.find(MIX).orElse(noises.isEmpty() ? 0 : USUAL_COPIES), noises)
        .skippingBad(arguments.get(FitGroup.SKIP_BAD));
  }

  private static CrfOptions options(Arguments arguments) {
    CrfOptions options =
        USUAL.withSeed(arguments.get(CommonOptions.SEED)).withForbidden(arguments.all(FORBID));
    options = arguments.apply(options, HIDDEN, CrfOptions::withHidden);
    options = arguments.apply(options, CONTEXT, CrfOptions::withContext);
    options = arguments.apply(options, L1, CrfOptions::withL1);
    options = arguments.apply(options, L2, CrfOptions::withL2);
    options = arguments.apply(options, OPTIMIZER, CrfOptions::withOptimizer);
    options = arguments.apply(options, ITERATIONS, CrfOptions::withIterations);
    options = arguments.apply(options, TOLERANCE, CrfOptions::withTolerance);
    options = arguments.apply(options, LEARNING_RATE, CrfOptions::withLearningRate);
    options = arguments.apply(options, BATCH_FRAMES, CrfOptions::withBatchFrames);
    options = arguments.apply(options, HOLD_OUT, CrfOptions::withHoldOut);
    return arguments.apply(options, DROPOUT, CrfOptions::withDropout);
  }
}
