package dev.earmark.cli;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.internal.matrix.MatrixFiles;
import dev.earmark.io.Source;
import dev.earmark.label.LabelOptions;
import dev.earmark.label.LabelUnit;
import dev.earmark.math.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The options that say what the inputs are and where their labels come from. */
final class CorpusOptions {
  static final Option<Path> LIST =
      Option.path(
          "list", "FILE", "A CSV of inputs: path, and any of label, text, annotation, group");
  static final Option<Integer> CHANNEL =
      Option.integer("channel", "Use one channel, counted from 1 (default: the mean of all)");
  static final Option<Path> LABELS =
      Option.path("labels", "FILE|DIR", "Where the label files are (default: beside each input)");
  static final Option<Map.Entry<String, String>> MAP_LABEL =
      Option.of(
          "map-label",
          "FROM=TO",
          "Rename a label, with * for any text; may be repeated",
          CorpusOptions::readRule);
  static final Option<String> BACKGROUND =
      Option.text("background", "LABEL", "The label of the time that an annotation leaves out")
          .withDefault(LabelOptions.SILENCE);
  static final Option<String> TIER =
      Option.text("tier", "NAME", "A TextGrid's tier, by name or number (default: the first)");
  static final Option<LabelUnit> LABEL_UNIT =
      Option.choice("label-unit", LabelUnit.values(), "What the times in label files count")
          .withDefault(LabelUnit.AUTO);

  static final OptionSet OF_LABELS =
      OptionGroup.of("Labels", LABELS, MAP_LABEL, BACKGROUND, TIER, LABEL_UNIT);

  static final OptionGroup GROUP = OptionGroup.of("Inputs and labels", LIST, CHANNEL, OF_LABELS);

  private CorpusOptions() {}

  /** The operands and then the lists, with their labels. There is at least one entry. */
  static Corpus read(Invocation run, boolean labelled) {
    Arguments arguments = run.arguments();
    if (!labelled) {
      arguments.refuse("here, where no labels are read", OF_LABELS);
    }
    List<String> operands = arguments.operands();
    InputException.require(
        !operands.isEmpty() || arguments.has(LIST),
        "there is no input; name audio files or folders, or give --list FILE.csv");
    InputException.require(
        operands.indexOf("-") == operands.lastIndexOf("-"),
        "standard input can be read only once; give - once");
    List<Source> inputs = new ArrayList<>();
    for (String operand : operands) {
      inputs.add(run.source(operand));
    }
    Corpus corpus = Corpus.fromInputs(inputs, run.console());
    for (String list : arguments.typed(LIST)) {
      corpus = corpus.plus(Corpus.fromList(run.source(list), run.console()));
    }
    if (!hasRecordings(corpus)) {
      arguments.refuse("on frame matrices", CHANNEL);
    }
    corpus = arguments.apply(corpus, CHANNEL, Corpus::withChannel);
    List<String> labels = arguments.typed(LABELS);
    Source where = labels.isEmpty() ? null : run.source(labels.get(labels.size() - 1));
    corpus = corpus.withLabels(where, labelOptions(arguments));
    if (labelled) {
      corpus.checkLabels(run.console());
    }
    return corpus;
  }

  static boolean hasRecordings(Corpus corpus) {
    for (Entry entry : corpus.entries()) {
      Source source = entry.source();
      if (source == null || !MatrixFiles.isMatrix(source)) {
        return true;
      }
    }
    return false;
  }

  static LabelOptions labelOptions(Arguments arguments) {
    LabelOptions options =
        arguments.apply(LabelOptions.defaults(), BACKGROUND, LabelOptions::withBackground);
    options = arguments.apply(options, TIER, LabelOptions::withTier);
    options = arguments.apply(options, LABEL_UNIT, LabelOptions::withUnit);
    for (Map.Entry<String, String> rule : arguments.all(MAP_LABEL)) {
      options = options.withRename(rule.getKey(), rule.getValue());
    }
    return options;
  }

  /** The last sign splits the rule, since HTS's labels have their own. */
  private static Map.Entry<String, String> readRule(String text) {
    int sign = text.lastIndexOf('=');
    InputException.require(sign >= 0, "needs FROM=TO, such as '*=speech', got \"%s\"", text);
    return Map.entry(text.substring(0, sign), text.substring(sign + 1));
  }
}
