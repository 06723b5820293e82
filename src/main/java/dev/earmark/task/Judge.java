package dev.earmark.task;

import dev.earmark.corpus.Corpus;
import dev.earmark.corpus.Entry;
import dev.earmark.corpus.Utterance;
import dev.earmark.feature.Input;
import dev.earmark.internal.io.Lines;
import dev.earmark.internal.label.Spellings;
import dev.earmark.internal.label.TierComparison;
import dev.earmark.label.Agreement;
import dev.earmark.label.Annotation;
import dev.earmark.label.Confusion;
import dev.earmark.label.Segment;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.model.Ability;
import dev.earmark.model.Classification;
import dev.earmark.model.HmmModel;
import dev.earmark.model.Model;
import dev.earmark.model.Score;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Puts to a model the question that an entry's reference can answer. */
record Judge(Model model, EvaluationOptions options, Segmenter segmenter)
    implements Engine.Work<Verdict> {
  Judge {
    if (options.against() != null) {
      model.require(Ability.COMPARE);
    }
    if (!model.can(Ability.CLASSIFY)) {
      options.refuse("on a model that names no clips", "threshold");
    }
    InputException.require(
        (options.target() != null) == (options.against() != null && !model.can(Ability.CLASSIFY)),
        "`target` names the clips that a lone HMM should accept `against` a background; give all three");
  }

  /** Phone models first hear the corpus's speakers, as they do in tagging and aligning. */
  static Judge of(Model model, EvaluationOptions options, Corpus corpus, Engine engine) {
    if (!options.align()) {
      return new Judge(model, options, Tagging.of(model).on(engine).segmenter(corpus));
    }
    Tagging aligning = Tagging.aligning(model).on(engine);
    List<Entry> spoken = new ArrayList<>();
    for (Entry entry : corpus.entries()) {
      Result<Entry> result = Result.of(entry, (own, heard) -> transcribed(own, model));
      spoken.add(result.succeeded() ? result.get() : entry);
    }
    return new Judge(model, options, aligning.segmenter(Corpus.of(spoken)));
  }

  @Override
  public Verdict apply(Entry entry, Listener listener) {
    Input input = entry.input();
    Entry.Reference reference = entry.reference();
    if (reference == Entry.Reference.LABEL && model.can(Ability.COMPARE) && !options.align()) {
      String label = Objects.requireNonNull(entry.label());
      return model.can(Ability.CLASSIFY)
          ? classify(entry, label, listener)
          : verify(entry, label, listener);
    }
    String background = model.backgroundFor(entry.background());
    Agreement agreement = new Agreement(options.tolerance());
    boolean timed = options.align() || entry.hasAnnotation();
    List<Segment> answer =
        segmenter.all(options.align() ? transcribed(entry, model) : entry, listener);
    if (answer.stream().anyMatch(segment -> !segment.tier().isEmpty())) {
      addTiers(entry, TierComparison.tiersOf(answer, background), agreement, listener);
    } else if (reference == Entry.Reference.LABEL && !timed) {
      // A tagger's label for a whole clip is judged by time, unless the clip has spans of its own.
      String label = Objects.requireNonNull(entry.label());
      Segment whole =
          new Segment(0, end(answer), label.equals(entry.background()) ? background : label);
      agreement.add(List.of(whole), answer, background, false);
    } else if (reference == Entry.Reference.TEXT) {
      if (timed) {
        agreement.addTimes(spans(entry, answer, listener), answer, background, options.align());
      }
      agreement.addWords(
          entry.words().stream().filter(word -> !word.equals(entry.background())).toList(),
          answer.stream().map(Segment::label).filter(word -> !word.equals(background)).toList());
    } else {
      agreement.add(spans(entry, answer, listener), answer, background, options.align());
    }
    return new Verdict.OfSegments(entry.name(), agreement, input.isRecording(), answer);
  }

  /** Words and phones are compared with the tiers of those names, or else with the transcript. */
  private void addTiers(
      Entry entry, Map<String, Annotation> answer, Agreement agreement, Listener listener) {
    if (options.align() || (entry.reference() == Entry.Reference.SPANS)) {
      TierComparison tiers = new TierComparison(entry.tiers(), answer);
      InputException.require(
          !tiers.isEmpty(),
          "%s: its labels are neither the words nor the phones of the model; give tiers of those names",
          entry.name());
      tiers.addTo(agreement, entry.background(), listener);
      return;
    }
    List<String> said =
        entry.label() != null && entry.words().isEmpty() ? List.of(entry.label()) : entry.words();
    agreement.addWords(Spellings.words(said), Spellings.wordsOf(answer));
  }

  /** The entry with its words, and without any times that the reference would give away. */
  private static Entry transcribed(Entry entry, Model model) {
    // To phone models "silence" is a word like any other.
    String pause = model.can(Ability.PHONES) ? "" : entry.background();
    List<String> words = entry.words();
    if (words.isEmpty()) {
      List<Utterance> said = entry.utterances();
      if (said.size() > 1 && said.stream().allMatch(one -> Double.isInfinite(one.end()))) {
        return entry;
      }
      words =
          said.size() == 1 && Double.isInfinite(said.get(0).end())
              ? Lines.words(said.get(0).text())
              : spokenWords(entry);
    } else if (!words.contains(pause)) {
      return entry;
    }
    return entry.withWords(words.stream().filter(word -> !word.equals(pause)).toList());
  }

  private static List<String> spokenWords(Entry entry) {
    return entry.annotation().segments().stream()
        .filter(span -> span.duration() > 0 && !span.isUnknown() && !span.label().isEmpty())
        .map(Segment::label)
        .toList();
  }

  /** The reference over the time of the answer, with the model's name for the background. */
  private List<Segment> spans(Entry entry, List<Segment> answer, Listener listener) {
    String given = entry.annotation().background();
    String background = model.backgroundFor(given);
    return entry.annotation().cover(end(answer), listener).stream()
        .map(span -> span.label().equals(given) ? span.withLabel(background) : span)
        .toList();
  }

  private static double end(List<Segment> answer) {
    return answer.get(answer.size() - 1).end();
  }

  private Verdict classify(Entry entry, String label, Listener listener) {
    Classification found = model.classify(entry.input(), listener);
    Map<String, Double> scores = new LinkedHashMap<>();
    found.ranked().forEach(guess -> scores.put(guess.label(), guess.confidence()));
    if (options.against() != null && !scores.isEmpty()) {
      for (Score ratio : model.scoreAgainst(options.against(), entry.input(), Listener.SILENT)) {
        scores.put(ratio.label(), ratio.perFrame());
      }
    }
    double missing = model.labels().contains(label) ? Double.NEGATIVE_INFINITY : Double.NaN;
    double own = Objects.requireNonNullElse(scores.remove(label), missing);
    String answer = found.confidence() >= options.threshold() ? found.label() : Confusion.NO_LABEL;
    double[] others = scores.values().stream().mapToDouble(Double::doubleValue).toArray();
    return new Verdict.OfClip(entry.name(), label, answer, found.confidence(), own, others);
  }

  /** A lone HMM accepts a clip that it explains better than the background model does. */
  private Verdict verify(Entry entry, String label, Listener listener) {
    HmmModel against = options.against();
    String target = options.target();
    if (against == null || target == null) {
      throw InputException.of(
          "%s: a lone HMM gives no class; fit with `by-label`, or verify with `against` and `target`",
          entry.name());
    }
    double ratio = model.scoreAgainst(against, entry.input(), listener).get(0).perFrame();
    String rest = "not " + target;
    String answer = ratio > 0 ? target : rest;
    return label.equals(target)
        ? new Verdict.OfClip(entry.name(), target, answer, Double.NaN, ratio, new double[0])
        : new Verdict.OfClip(
            entry.name(), rest, answer, Double.NaN, Double.NaN, new double[] {ratio});
  }
}
