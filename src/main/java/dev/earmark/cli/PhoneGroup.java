package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.task.ScoreTable;
import dev.earmark.model.PhoneModel;
import dev.earmark.optim.Fit;
import dev.earmark.task.Earmark;
import dev.earmark.task.PhoneFitting;
import dev.earmark.task.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The options of {@code fit} for phone models. */
final class PhoneGroup {
  static final Option<Path> DICTIONARY =
      Option.path(
          "dictionary", "FILE", "Fit phone models to transcripts, with these pronunciations");
  static final Option<Boolean> FROM_SCRATCH =
      Option.flag("from-scratch", "Do not start the phones from the built-in English model");
  static final OptionGroup GROUP = OptionGroup.of("Phone models", DICTIONARY, FROM_SCRATCH);

  private PhoneGroup() {}

  /** The fit that these options describe. The data sizes it, so options for a shape are refused. */
  static PhoneFitting read(Arguments arguments) {
    OptionSet shape = FitGroup.GROUP.without(FitGroup.INIT, FitGroup.SKIP_BAD);
    arguments.refuse("with `dictionary`", shape, FitGroup.LABELS, FrontEndGroup.GROUP);
    PhoneFitting fitting =
        PhoneFitting.of(arguments.get(DICTIONARY))
            .fromScratch(arguments.get(FROM_SCRATCH))
            .skippingBad(arguments.get(FitGroup.SKIP_BAD));
    return arguments.apply(
        fitting, FitGroup.INIT, (own, file) -> own.startingFrom(Earmark.load(file).phoneModels()));
  }

  /** Phone models read only transcripts, so the options for labels must bear on those. */
  static void refuseIdleLabels(Arguments arguments, Corpus corpus) {
    arguments.refuse("on phone models, whose pauses have no label", CorpusOptions.BACKGROUND);
    if (arguments.has(CorpusOptions.LABELS)) {
      List<Entry> without =
          corpus.withLabels(null, CorpusOptions.labelOptions(arguments)).entries();
      if (IntStream.range(0, without.size())
          .allMatch(i -> Objects.equals(said(without.get(i)), said(corpus.entries().get(i))))) {
        arguments.refuse("where it changes no transcript", CorpusOptions.LABELS);
      }
    }
  }

  private static @Nullable Object said(Entry entry) {
    return Result.of(entry, (own, listener) -> own.utterances()).value();
  }

  /** A row on the size of the fitted model. */
  static TableBuilder summary(Fit<PhoneModel> fit) {
    Map<String, Object> facts = fit.model().describe().facts();
    return new TableBuilder()
        .row()
        .count("phones", fit.model().phones().size())
        .count("states", facts.get("tied-states"))
        .count("gaussians", facts.get("gaussians"))
        .count("utterances", fit.sequences())
        .count("frames", fit.frames())
        .text("start", fit.options().get("start"))
        .cell(ScoreTable.PER_FRAME, fit.logLikelihood() / (double) fit.frames());
  }
}
