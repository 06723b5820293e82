package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.math.InputException;
import dev.earmark.model.Model;
import dev.earmark.task.CrfFitting;
import dev.earmark.task.Folds;
import dev.earmark.task.HmmFitting;
import java.util.Optional;
import java.util.function.Function;

/** The options of {@code evaluate} that fit a model for each fold. */
final class CrossValidation {
  private static final int BY_GROUP = -1;

  static final Option<Integer> FOLDS =
      Option.of(
          "cross-validate",
          "group|K",
          "Leave out each group in turn, or each of K random folds, and fit to the rest",
          CrossValidation::readFolds);
  private static final Option<Boolean> CRF =
      Option.flag("crf", "Fit CRFs (the default for labelled spans; --by-label fits HMMs)");

  static final OptionGroup GROUP = OptionGroup.of("Cross-validation", FOLDS, CRF);

  static final OptionGroup OF_HMMS =
      OptionGroup.of(
          "Fitting the folds, as in fit",
          FitGroup.GROUP,
          FitGroup.LABELS.without(ControlOptions.GROUP));

  /** An option that both kinds of model have is listed once, with the HMM's help. */
  static final OptionGroup ONLY_CRFS =
      OptionGroup.of(
          "Fitting the folds, as in fit-crf",
          CrfGroup.GROUP.without(OF_HMMS),
          CrfGroup.TRAINING.without(OF_HMMS));

  private static final OptionSet ONLY_HMMS = OF_HMMS.without(CrfGroup.GROUP, CrfGroup.TRAINING);

  private CrossValidation() {}

  /** Refuses the fitting options if nothing is fitted. */
  static void checkUse(Arguments arguments) {
    if (!arguments.has(FOLDS)) {
      arguments.refuse("without --cross-validate", GROUP, OF_HMMS, ONLY_CRFS, FrontEndGroup.GROUP);
    }
  }

  static Folds folds(Arguments arguments, Corpus corpus) {
    int count = arguments.get(FOLDS);
    long seed = arguments.get(CommonOptions.SEED);
    return count == BY_GROUP ? Folds.byGroup(corpus) : Folds.random(corpus, count, seed);
  }

  /** What fits a model to the training part of a fold. */
  static Function<Corpus, Model> fitting(
      Arguments arguments, Corpus corpus, boolean needsHmms, Console console) {
    if (!needsHmms && fitsCrfs(arguments, corpus)) {
      arguments.refuse("on CRFs", ONLY_HMMS);
      CrfFitting fitting = CrfGroup.read(arguments);
      console.note("fitting a CRF for each fold");
      return training -> fitting.fit(training, console).model();
    }
    arguments.refuse("on HMMs", ONLY_CRFS);
    if (arguments.get(CRF)) {
      arguments.refuse("where HMMs are needed", CRF);
    }
    HmmFitting fitting = FitGroup.read(arguments, true);
    console.note("fitting HMMs for each fold");
    return training -> fitting.fit(training, console).model();
  }

  private static boolean fitsCrfs(Arguments arguments, Corpus corpus) {
    if (arguments.get(CRF) ^ arguments.get(FitGroup.BY_LABEL)) {
      return arguments.get(CRF);
    }
    Optional<String> hmm = firstGiven(arguments, ONLY_HMMS);
    Optional<String> crf =
        arguments.get(CRF) ? Optional.of(CRF.name()) : firstGiven(arguments, ONLY_CRFS);
    if (hmm.isPresent() && crf.isPresent()) {
      throw InputException.of(
          "--%s is for HMMs and --%s for CRFs; choose with --by-label or --crf",
          hmm.get(), crf.get());
    }
    return crf.isPresent()
        || (hmm.isEmpty()
            && corpus.entries().stream()
                .anyMatch(entry -> entry.reference() == Entry.Reference.SPANS));
  }

  private static Optional<String> firstGiven(Arguments arguments, OptionSet set) {
    return set.options().stream().filter(arguments::has).map(Option::name).findFirst();
  }

  private static int readFolds(String text) {
    if (text.strip().equalsIgnoreCase("group")) {
      return BY_GROUP;
    }
    InputException.require(
        text.strip().matches("[0-9]{1,9}"),
        "needs the word group or a number of folds, got \"%s\"",
        text);
    return Option.readInteger(text);
  }
}
