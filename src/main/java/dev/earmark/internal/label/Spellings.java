package dev.earmark.internal.label;

import dev.earmark.internal.io.TextFiles;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Words and phones as they are compared, whatever the habits of whoever wrote them. */
public final class Spellings {
  /** TIMIT's finer phones, each with the one of CMUdict's 39 that it belongs to. */
  private static final Map<String, String> TIMIT_PHONES =
      Map.ofEntries(
          Map.entry("ax", "ah"),
          Map.entry("ax-h", "ah"),
          Map.entry("ix", "ih"),
          Map.entry("axr", "er"),
          Map.entry("ux", "uw"),
          Map.entry("el", "l"),
          Map.entry("em", "m"),
          Map.entry("en", "n"),
          Map.entry("nx", "n"),
          Map.entry("eng", "ng"),
          Map.entry("hv", "hh"));

  private static final Set<String> PAUSES =
      Set.of("", "h#", "pau", "epi", "sil", "sp", "silence", "<sil>", "<eps>", "<p:>");
  private static final Pattern CLOSURE = Pattern.compile("[bdgkpt]cl");
  private static final Pattern PUNCTUATION = Pattern.compile("^\\p{P}+|\\p{P}+$");

  /** A stress or a tone as a digit, and Kaldi's mark for the place in the word. */
  private static final Pattern PHONE_MARKS = Pattern.compile("(?<=\\D)\\d?(_[beis])?$");

  private Spellings() {}

  /** Warnings of labels in a file that look like one word typed in two ways. */
  public static List<String> lookalikes(String file, List<String> labels) {
    Map<String, String> spellings = new HashMap<>();
    List<String> warnings = new ArrayList<>();
    for (String label : new LinkedHashSet<>(labels)) {
      String key = Normalizer.normalize(label, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
      String other =
          spellings.putIfAbsent(
              key.endsWith(".") ? key.substring(0, key.length() - 1) : key, label);
      // Phone sets tell short names apart by their case.
      if (other != null && label.length() > 2 && warnings.size() < 3) {
        warnings.add(
            String.format(
                "%s: %s and %s are two labels; if they are meant as one, join them with `map-label`",
                file, TextFiles.quote(other), TextFiles.quote(label)));
      }
    }
    return warnings;
  }

  /** Words as they are compared. Punctuation that stands alone is none. */
  public static List<String> words(List<String> transcript) {
    return transcript.stream().map(Spellings::word).filter(word -> !PAUSES.contains(word)).toList();
  }

  /** The words of all speakers, by time. */
  public static List<String> wordsOf(Map<String, Annotation> tiers) {
    return tiers.entrySet().stream()
        .filter(tier -> TierNames.kindOf(tier.getKey()).equals(Segment.WORDS))
        .flatMap(tier -> of(tier.getValue(), Segment.WORDS).stream())
        .sorted(Segment.BY_TIME)
        .map(Segment::label)
        .toList();
  }

  /** A word in lower case and without the punctuation around it. */
  private static String word(String text) {
    return PUNCTUATION.matcher(text.toLowerCase(Locale.ROOT).replace('’', '\'')).replaceAll("");
  }

  /**
   * The spans of a tier without its pauses. Tiers of other things than words or phones keep their
   * labels.
   */
  static List<Segment> of(Annotation tier, String kind) {
    List<Segment> spans = tier.segments().stream().filter(span -> span.duration() > 0).toList();
    if (kind.equals(Segment.PHONES)) {
      spans = phones(spans);
    }
    boolean spoken = kind.equals(Segment.PHONES) || kind.equals(Segment.WORDS);
    return spans.stream()
        .filter(span -> !span.label().isEmpty() && !span.label().equals(tier.background()))
        .filter(span -> !spoken || !PAUSES.contains(span.label().toLowerCase(Locale.ROOT)))
        .map(
            span ->
                kind.equals(Segment.WORDS) && !span.isUnknown()
                    ? span.withLabel(word(span.label()))
                    : span)
        .toList();
  }

  /** In TIMIT's set, which is known by its closures or its h#, a closure joins its stop. */
  private static List<Segment> phones(List<Segment> spans) {
    boolean timit =
        spans.stream()
            .anyMatch(span -> span.label().equals("h#") || CLOSURE.matcher(span.label()).matches());
    List<Segment> phones = new ArrayList<>();
    String closure = "";
    for (Segment span : spans) {
      String label = PHONE_MARKS.matcher(span.label().toLowerCase(Locale.ROOT)).replaceFirst("");
      boolean released =
          !closure.isEmpty()
              && List.of(closure, closure.equals("t") ? "ch" : closure.equals("d") ? "jh" : "")
                  .contains(label);
      double start = released ? phones.remove(phones.size() - 1).start() : span.start();
      closure = CLOSURE.matcher(label).matches() ? label.substring(0, 1) : "";
      String folded =
          !closure.isEmpty() ? closure : timit ? TIMIT_PHONES.getOrDefault(label, label) : label;
      phones.add(span.withTimes(start, span.end()).withLabel(folded));
    }
    return phones;
  }
}
