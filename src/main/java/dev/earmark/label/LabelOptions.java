package dev.earmark.label;

import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.label.LabelFile;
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
import org.jspecify.annotations.Nullable;

/**
 * How label files are read.
 *
 * @param background the label of the time that an annotation leaves out
 * @param tier the name or number of a TextGrid's tier, or null for its first interval tier
 * @param renames new labels by old, where {@code *} in the old one stands for any text
 */
public record LabelOptions(
    String background, @Nullable String tier, LabelUnit unit, Map<String, String> renames)
    implements Serializable {
  /** The default background. */
  public static final String SILENCE = "silence";

  /** The background of the built-in speech tagger. */
  public static final String NON_SPEECH = "non-speech";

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

  /** A label after renaming. A star never matches {@code ?}, the background or "non-speech". */
  public String rename(String label) {
    String tidy = TextFiles.tidy(label);
    String exact = renames.get(tidy);
    if (exact != null) {
      return exact;
    }
    if (!tidy.equals(Segment.UNKNOWN) && !tidy.equals(background) && !tidy.equals(NON_SPEECH)) {
      for (Map.Entry<String, String> rule : renames.entrySet()) {
        if (matches(rule.getKey(), tidy)) {
          return rule.getValue();
        }
      }
    }
    return tidy;
  }

  /** Ranks the label files of one recording, lowest first. The tier may name an extension. */
  public int preference(String extension) {
    return extension.equalsIgnoreCase(tier) ? -1 : LabelFile.EXTENSIONS.indexOf(extension);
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
