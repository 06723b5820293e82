package dev.earmark.task;

import dev.earmark.corpus.Folders;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.label.LabelFile;
import dev.earmark.internal.label.NameIndex;
import dev.earmark.io.Source;
import dev.earmark.label.Agreement;
import dev.earmark.label.Annotation;
import dev.earmark.label.LabelOptions;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares two sets of label files, with no audio and no model. */
public final class LabelComparison {
  private final LabelOptions options;
  private final double tolerance;
  private final Listener listener;
  private final Evaluation evaluation;

  /** The recordings on one side, each with the file that holds its labels. */
  private record Side(Source origin, Map<String, LabelFile> files) {}

  private record Pair(String name, Annotation reference, Annotation answer) {}

  private LabelComparison(LabelOptions options, double tolerance, Listener listener) {
    this.options = options;
    this.tolerance = tolerance;
    this.listener = listener;
    evaluation = new Evaluation(tolerance);
  }

  /**
   * Pairs the recordings of two label files, or folders of them, by name. Each is judged up to the
   * last time that either side labels.
   *
   * @param tolerance how near a boundary must be to count as found, in seconds
   */
  public static Evaluation compare(
      Source reference, Source answer, LabelOptions options, double tolerance, Listener listener) {
    LabelComparison comparison = new LabelComparison(options, tolerance, listener);
    comparison.pair(comparison.side(reference), comparison.side(answer));
    return comparison.evaluation;
  }

  private Side side(Source origin) {
    Map<String, LabelFile> files = new LinkedHashMap<>();
    if (origin.kind() != Source.Kind.FOLDER) {
      InputException.require(
          !Folders.isAudio(origin),
          "%s: this is a recording; name its references with `labels`",
          origin.name());
      addRecordings(origin, files);
      return new Side(origin, files);
    }
    Map<String, Source> byStem = new LinkedHashMap<>();
    Comparator<Source> preference =
        Comparator.comparingInt(file -> options.preference(file.extension()));
    for (Source file : Folders.labelFiles(origin)) {
      byStem.merge(
          NameIndex.stem(file.name()), file, (a, b) -> preference.compare(a, b) <= 0 ? a : b);
    }
    InputException.require(
        !byStem.isEmpty(), "%s: the folder holds no label files; check the path", origin.name());
    for (Source file : byStem.values()) {
      try {
        addRecordings(file, files);
      } catch (InputException e) {
        evaluation.addFailure(e);
      }
    }
    return new Side(origin, files);
  }

  private void addRecordings(Source source, Map<String, LabelFile> files) {
    LabelFile file = LabelFile.read(source, options);
    for (String name : file.isAnonymous() ? List.of(source.name()) : file.recordings()) {
      InputException.require(
          files.putIfAbsent(name, file) == null,
          "%s: another file also has the labels of %s; keep one of them",
          source.name(),
          name);
    }
  }

  private void pair(Side references, Side answers) {
    NameIndex own = new NameIndex(references.files.keySet());
    NameIndex index = new NameIndex(answers.files.keySet());
    Set<String> unpaired = new LinkedHashSet<>(answers.files.keySet());
    boolean twoFiles =
        references.origin.kind() == Source.Kind.FILE && answers.origin.kind() == Source.Kind.FILE;
    boolean lone = twoFiles && references.files.size() == 1 && answers.files.size() == 1;
    List<Pair> pairs = new ArrayList<>();
    for (String name : references.files.keySet()) {
      try {
        String other =
            lone ? unpaired.iterator().next() : index.find(name, own.distinguishingParts(name));
        unpaired.remove(other);
        pairs.add(
            new Pair(name, annotation(references, name, name), annotation(answers, other, name)));
      } catch (InputException e) {
        evaluation.addFailure(e);
      }
    }
    InputException.require(
        unpaired.isEmpty() || unpaired.size() < answers.files.size(),
        "%s and %s have no recording in common (%s against %s); give them the same names",
        references.origin.name(),
        answers.origin.name(),
        Suggestions.some(references.files.keySet()),
        Suggestions.some(unpaired));
    judge(pairs);
    if (!unpaired.isEmpty()) {
      listener.warn(
          answers.origin.name()
              + ": left out, as there is no reference: "
              + Suggestions.some(unpaired));
    }
  }

  /** A recording that one file for all leaves out is that file's to explain: it may be silent. */
  private static Annotation annotation(Side side, @Nullable String found, String wanted) {
    LabelFile file = found != null ? side.files.get(found) : null;
    if (file == null && side.origin.kind() == Source.Kind.FILE) {
      file = side.files.values().stream().filter(f -> !f.isAnonymous()).findFirst().orElse(null);
    }
    if (file == null) {
      throw InputException.of(
          "%s: %s has no labels for it; add them, or leave it out", wanted, side.origin.name());
    }
    return file.annotation(found != null ? found : wanted, LabelFile.TIMIT_RATE_HZ);
  }

  /** Gaps count as "non-speech" if the files use that label and never the default background. */
  private void judge(List<Pair> pairs) {
    Set<String> used = new HashSet<>();
    for (Pair pair : pairs) {
      used.addAll(pair.reference.labels());
      used.addAll(pair.answer.labels());
    }
    String background = options.rename(options.background());
    if (background.equals(LabelOptions.SILENCE)
        && !used.contains(background)
        && used.contains(LabelOptions.NON_SPEECH)) {
      background = LabelOptions.NON_SPEECH;
    }
    for (Pair pair : pairs) {
      double duration = Math.max(pair.reference.end(), pair.answer.end());
      Agreement agreement = new Agreement(tolerance);
      agreement.add(
          pair.reference.withBackground(background).cover(duration, listener),
          pair.answer.withBackground(background).cover(duration, listener),
          background,
          false);
      evaluation.add(new Verdict.OfSegments(pair.name, agreement, true));
    }
  }
}
