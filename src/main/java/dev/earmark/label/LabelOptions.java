package dev.earmark.label;

import dev.earmark.internal.Internal;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How label files are read.
 *
 * @param background the label of the time that an annotation leaves out
 * @param tier the name or number of a tier, or the extension of the label files to read, or null
 *     for the first tier
 * @param renames new labels by old, where {@code *} in the old one stands for any text
 */
public record LabelOptions(
    String background, @Nullable String tier, LabelUnit unit, Map<String, String> renames)
    implements Serializable {
  /** The default background. */
  public static final String SILENCE = "silence";

  /** The background of the built-in speech tagger. */
  public static final String NON_SPEECH = "non-speech";

  /** What annotators and aligners call the absence of speech. */
  private static final Set<String> PAUSES =
      Set.of(
          "silence",
          "silent",
          "sil",
          "<sil>",
          "[sil]",
          "!sil",
          "sp",
          "pau",
          "pause",
          "<p:>",
          "h#",
          "<eps>",
          "noenergy",
          "nonspeech",
          "non_speech",
          "non speech",
          "non-speech",
          "no speech",
          "no_speech",
          "nospeech");

  public LabelOptions {
    background = TextFiles.tidy(background);
    InputException.require(!background.isEmpty(), "the background label is empty; give it a name");
    renames = Collections.unmodifiableMap(new LinkedHashMap<>(renames));
  }

  public static LabelOptions defaults() {
    return new LabelOptions(SILENCE, null, LabelUnit.AUTO, Map.of());
  }

  public LabelOptions withBackground(String label) {
    return new LabelOptions(label, tier, unit, renames);
  }

  public LabelOptions withTier(@Nullable String nameOrNumber) {
    return new LabelOptions(background, nameOrNumber, unit, renames);
  }

  public LabelOptions withUnit(LabelUnit other) {
    return new LabelOptions(background, tier, other, renames);
  }

  /** Adds a rule. A rule for the exact label beats one with a star; among those the first wins. */
  public LabelOptions withRename(String from, String to) {
    Map<String, String> all = new LinkedHashMap<>(renames);
    String earlier = all.put(TextFiles.tidy(from), TextFiles.tidy(to));
    InputException.require(
        earlier == null || earlier.equals(TextFiles.tidy(to)),
        "the label %s is renamed to both %s and %s; keep one rule",
        from,
        String.valueOf(earlier),
        to);
    return new LabelOptions(background, tier, unit, all);
  }

  /**
   * A label after renaming. A star never matches {@code ?}, the background or "non-speech". A lone
   * star turns the usual words for a pause, such as Praat's "silent", into the background.
   */
  public String rename(String label) {
    String tidy = TextFiles.tidy(label);
    String rule = ruleFor(tidy);
    if (rule == null) {
      return tidy;
    }
    boolean pause =
        rule.equals("*") && !tidy.equals("*") && PAUSES.contains(tidy.toLowerCase(Locale.ROOT));
    return pause ? rename(background) : renames.getOrDefault(rule, tidy);
  }

  private @Nullable String ruleFor(String label) {
    if (renames.containsKey(label)) {
      return label;
    }
    if (!label.equals(Segment.UNKNOWN) && !label.equals(background) && !label.equals(NON_SPEECH)) {
      for (String rule : renames.keySet()) {
        if (matches(rule, label)) {
          return rule;
        }
      }
    }
    return null;
  }

  /**
   * Refuses a rule that renames none of these labels, and a tier that no file has.
   *
   * @hidden
   */
  @Internal
  public void requireEffect(Set<String> labels, boolean tierTaken) {
    if (tier != null && !tierTaken) {
      throw InputException.noEffect("tier", "where no label file has that tier");
    }
    Set<String> unused = new LinkedHashSet<>(renames.keySet());
    unused.remove(background);
    labels.forEach(label -> unused.remove(ruleFor(TextFiles.tidy(label))));
    for (String rule : unused) {
      throw InputException.of(
          "`map-label` has a rule for %s, which matches no label; remove it, or %s",
          TextFiles.quote(rule),
          Suggestions.remedy(rule, new TreeSet<>(labels))
              .replace("did you mean", "is it meant for"));
    }
  }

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

  private static boolean matches(String pattern, String label) {
    String[] parts = pattern.split("\\*", -1);
    if (parts.length == 1 || !label.startsWith(parts[0])) {
      return false;
    }
    int at = parts[0].length();
    for (int i = 1; i < parts.length - 1; i++) {
      int found = label.indexOf(parts[i], at);
      if (found < 0) {
        return false;
      }
      at = found + parts[i].length();
    }
    return label.substring(at).endsWith(parts[parts.length - 1]);
  }
}
