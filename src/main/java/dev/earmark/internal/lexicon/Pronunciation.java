package dev.earmark.internal.lexicon;

import java.io.Serializable;
import java.util.List;

/**
 * One way to say a word.
 *
 * @param phones as the dictionary spells them, with any stress digits
 * @param weight how likely it is beside the word's others, from above 0 to 1
 */
public record Pronunciation(List<String> phones, double weight) implements Serializable {
  /** The phone for speech that nothing more is known about, as Kaldi calls it. */
  public static final String SPOKEN_NOISE = "spn";

  static final Pronunciation UNKNOWN = new Pronunciation(List.of(SPOKEN_NOISE), 1);

  /** From phones between spaces, and perhaps a tab and a weight. */
  static Pronunciation parse(String value) {
    int tab = value.indexOf('\t');
    String phones = tab < 0 ? value : value.substring(0, tab);
    double weight = tab < 0 ? 1 : Double.parseDouble(value.substring(tab + 1));
    return new Pronunciation(List.of(phones.split(" ")), weight);
  }

  /** What {@link #parse} reads. */
  String format() {
    return String.join(" ", phones) + (weight == 1 ? "" : "\t" + weight);
  }
}
