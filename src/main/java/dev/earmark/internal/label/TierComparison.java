package dev.earmark.internal.label;

import dev.earmark.label.Agreement;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Compares the tiers of a recording by name. Every pair of tiers gives its edges. The words, or
 * else the first pair, also give the frame error and all the other figures.
 */
public final class TierComparison {
  private record Pair(String kind, Annotation reference, Annotation answer) {}

  private final List<Pair> pairs = new ArrayList<>();

  /** A side without tiers has one, with the empty name. */
  public TierComparison(Map<String, Annotation> reference, Map<String, Annotation> answer) {
    boolean oneSpeaker = speakers(reference) <= 1 && speakers(answer) <= 1;
    Map<String, Annotation> answers = new HashMap<>();
    answer.forEach((name, tier) -> answers.putIfAbsent(key(name, oneSpeaker), tier));
    reference.forEach(
        (name, tier) -> {
          Annotation partner = answers.get(key(name, oneSpeaker));
          if (partner != null && !isPlain(name)) {
            pairs.add(new Pair(TierNames.kindOf(name), tier, partner));
          }
        });
    if (pairs.isEmpty() && reference.size() == 1) {
      Annotation only = reference.values().iterator().next();
      likest(only, answer).ifPresent(kind -> pairs.add(new Pair(kind, only, merged(answer, kind))));
    } else if (pairs.isEmpty() && answer.size() == 1) {
      Annotation only = answer.values().iterator().next();
      likest(only, reference)
          .ifPresent(kind -> pairs.add(new Pair(kind, merged(reference, kind), only)));
    } else if (pairs.isEmpty()) {
      // The speakers have other names on the two sides, so all their words are taken together.
      for (String kind : List.of(Segment.WORDS, Segment.PHONES)) {
        if (has(reference, kind) && has(answer, kind)) {
          pairs.add(new Pair(kind, merged(reference, kind), merged(answer, kind)));
        }
      }
    }
  }

  /** The segments of a model by their tiers. */
  public static Map<String, Annotation> tiersOf(List<Segment> segments, String background) {
    Map<String, Annotation> tiers = new LinkedHashMap<>();
    segments.stream()
        .collect(Collectors.groupingBy(Segment::tier, LinkedHashMap::new, Collectors.toList()))
        .forEach((name, own) -> tiers.put(name, Annotation.of(own).withBackground(background)));
    return tiers;
  }

  private static boolean isPlain(String name) {
    return name.isEmpty() || name.equals(TextGridLabels.PLAIN_TIER);
  }

  private static long speakers(Map<String, Annotation> tiers) {
    return tiers.keySet().stream().map(TierNames::speakerOf).distinct().count();
  }

  private static String key(String tier, boolean oneSpeaker) {
    return TierNames.of(oneSpeaker ? "" : TierNames.speakerOf(tier), TierNames.kindOf(tier));
  }

  private static boolean has(Map<String, Annotation> tiers, String kind) {
    return tiers.keySet().stream().anyMatch(name -> TierNames.kindOf(name).equals(kind));
  }

  private static Annotation merged(Map<String, Annotation> tiers, String kind) {
    List<Annotation> own =
        tiers.entrySet().stream()
            .filter(tier -> TierNames.kindOf(tier.getKey()).equals(kind))
            .map(Map.Entry::getValue)
            .toList();
    Annotation first = own.get(0);
    return new Annotation(
        first.name(),
        own.stream().flatMap(tier -> tier.segments().stream()).toList(),
        first.background(),
        first.warnings());
  }

  /**
   * Of an alignment's words and phones, those that share more labels with a tier of another name.
   */
  private static Optional<String> likest(Annotation tier, Map<String, Annotation> alignment) {
    if (!has(alignment, Segment.WORDS) || !has(alignment, Segment.PHONES)) {
      return Optional.empty();
    }
    long words = shared(tier, alignment, Segment.WORDS);
    long phones = shared(tier, alignment, Segment.PHONES);
    return words + phones == 0
        ? Optional.empty()
        : Optional.of(phones > words ? Segment.PHONES : Segment.WORDS);
  }

  private static long shared(Annotation tier, Map<String, Annotation> alignment, String kind) {
    Set<String> labels =
        Spellings.of(merged(alignment, kind), kind).stream()
            .map(Segment::label)
            .collect(Collectors.toSet());
    return Spellings.of(tier, kind).stream().filter(span -> labels.contains(span.label())).count();
  }

  /** Whether no tiers belong together. */
  public boolean isEmpty() {
    return pairs.isEmpty();
  }

  /** Adds the figures, judging each tier up to the last time that either side labels. */
  public void addTo(Agreement agreement, String background, Listener listener) {
    boolean words = pairs.stream().anyMatch(pair -> pair.kind.equals(Segment.WORDS));
    String main = words ? Segment.WORDS : pairs.get(0).kind;
    for (Pair pair : pairs) {
      List<Segment> reference = Spellings.of(pair.reference, pair.kind);
      List<Segment> answer = Spellings.of(pair.answer, pair.kind);
      agreement.addEdges(
          pair.kind, reference.stream().filter(span -> !span.isUnknown()).toList(), answer);
      if (pair.kind.equals(main)) {
        double end = Math.max(pair.reference.end(), pair.answer.end());
        agreement.add(
            new Annotation(pair.reference.name(), reference, background, List.of())
                .cover(end, listener),
            new Annotation(pair.answer.name(), answer, background, List.of()).cover(end, listener),
            background,
            false);
      }
    }
  }
}
