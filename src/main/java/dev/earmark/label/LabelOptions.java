package dev.earmark.label;

import dev.earmark.internal.Internal;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.math.InputException;
import dev.earmark.math.Options;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** How label files are read. */
public final class LabelOptions extends Options<LabelOptions> {
  private static final long serialVersionUID = 1;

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

  private static final LabelOptions DEFAULTS = new LabelOptions();

  private String background = SILENCE;
  private @Nullable String tier;
  private LabelUnit unit = LabelUnit.AUTO;
  private Map<String, String> renames = Map.of();

  private LabelOptions() {}

  public static LabelOptions defaults() {
    return DEFAULTS;
  }

  /** The label of the time that an annotation leaves out. */
  public String background() {
    return background;
  }

  public LabelOptions withBackground(String label) {
    String tidy = TextFiles.tidy(label);
    InputException.require(!tidy.isEmpty(), "the background label is empty; give it a name");
    return with("background", copy -> copy.background = tidy);
  }

  /**
   * The name or number of a tier, or the extension of the files to read, or null for the first
   * tier.
   */
  public @Nullable String tier() {
    return tier;
  }

  public LabelOptions withTier(@Nullable String nameOrNumber) {
    return with("tier", copy -> copy.tier = nameOrNumber);
  }

  public LabelUnit unit() {
    return unit;
  }

  public LabelOptions withUnit(LabelUnit other) {
    return with("label-unit", copy -> copy.unit = other);
  }

  /** New labels by old, where {@code *} in the old one stands for any text. */
  public Map<String, String> renames() {
    return renames;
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
    return with("map-label", copy -> copy.renames = Collections.unmodifiableMap(all));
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
    if (!unused.isEmpty()) {
      String rule = unused.iterator().next();
      throw InputException.of(
          "`map-label` has a rule for %s, which matches none of the labels (%s); correct it, or leave it out",
          TextFiles.quote(rule), Suggestions.some(new TreeSet<>(labels)));
    }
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
