package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.math.InputException;
import dev.earmark.model.Model;
import dev.earmark.task.CrfFitting;
import dev.earmark.task.Folds;
import dev.earmark.task.HmmFitting;
import java.util.List;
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

  private static final List<Option<?>> OF_HMMS =
      without(options(List.of(FitGroup.GROUP, FitGroup.LABELS)), ControlOptions.GROUP.options());
  private static final List<Option<?>> OF_CRFS = options(CrfGroup.GROUPS);

  /** An option that both kinds of model have is listed once, with the HMM's help. */
  static final List<OptionGroup> GROUPS =
      List.of(
          OptionGroup.of("Cross-validation", FOLDS, CRF),
          new OptionGroup("Fitting the folds, as in fit", OF_HMMS),
          new OptionGroup("Fitting the folds, as in fit-crf", without(OF_CRFS, OF_HMMS)),
          FrontEndGroup.GROUP);

  private CrossValidation() {}

  /** Refuses the fitting options if nothing is fitted. */
  static void checkUse(Arguments arguments) {
    if (!arguments.has(FOLDS)) {
      arguments.refuse("without --cross-validate", options(GROUPS));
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
    boolean crf = !needsHmms && fitsCrfs(arguments, corpus);
    arguments.refuse(
        crf ? "on CRFs" : "on HMMs", crf ? without(OF_HMMS, OF_CRFS) : without(OF_CRFS, OF_HMMS));
    if (!crf) {
      arguments.refuse("where HMMs are needed", arguments.get(CRF) ? List.of(CRF) : List.of());
    }
    Function<Corpus, Model> fit = crf ? crf(arguments, console) : hmms(arguments, console);
    console.note("fitting " + (crf ? "a CRF" : "HMMs") + " for each fold");
    return fit;
  }

  private static boolean fitsCrfs(Arguments arguments, Corpus corpus) {
    if (arguments.get(CRF) ^ arguments.get(FitGroup.BY_LABEL)) {
      return arguments.get(CRF);
    }
    Optional<String> hmm = firstGiven(arguments, without(OF_HMMS, OF_CRFS));
    Optional<String> crf =
        arguments.get(CRF)
            ? Optional.of(CRF.name())
            : firstGiven(arguments, without(OF_CRFS, OF_HMMS));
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

  private static Function<Corpus, Model> hmms(Arguments arguments, Console console) {
    HmmFitting fitting = FitGroup.read(arguments, true);
    return training -> fitting.fit(training, console).model();
  }

  private static Function<Corpus, Model> crf(Arguments arguments, Console console) {
    CrfFitting fitting = CrfGroup.read(arguments);
    return training -> fitting.fit(training, console).model();
  }

  private static Optional<String> firstGiven(Arguments arguments, List<Option<?>> options) {
    return options.stream().filter(arguments::has).map(Option::name).findFirst();
  }

  private static List<Option<?>> options(List<OptionGroup> groups) {
    return groups.stream().map(OptionGroup::options).flatMap(List::stream).toList();
  }

  private static List<Option<?>> without(List<Option<?>> options, List<Option<?>> others) {
    List<String> names = others.stream().map(Option::name).toList();
    return options.stream().filter(option -> !names.contains(option.name())).toList();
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
