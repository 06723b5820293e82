package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.io.Column;
import dev.earmark.internal.io.Table;
import dev.earmark.model.PhoneModel;
import dev.earmark.optim.Fit;
import dev.earmark.task.Earmark;
import dev.earmark.task.PhoneFitting;
import dev.earmark.task.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
    for (OptionGroup group : List.of(FitGroup.GROUP, FitGroup.LABELS, FrontEndGroup.GROUP)) {
      List<Option<?>> others = new ArrayList<>(group.options());
      others.removeAll(List.of(FitGroup.INIT, FitGroup.SKIP_BAD));
      arguments.refuse("with `dictionary`", others);
    }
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
  static void print(Fit<PhoneModel> fit, TableFormat format, Console console) throws IOException {
    Map<String, Object> facts = fit.model().describe().facts();
    try (Table table =
        console.table(
            format,
            Column.count("phones"),
            Column.count("states"),
            Column.count("gaussians"),
            Column.count("utterances"),
            Column.count("frames"),
            Column.text("start"),
            Column.number("per_frame", 4))) {
      table.row(
          fit.model().phones().size(),
          facts.get("tied-states"),
          facts.get("gaussians"),
          fit.sequences(),
          fit.frames(),
          fit.options().get("start"),
          fit.logLikelihood() / (double) fit.frames());
    }
  }
}
