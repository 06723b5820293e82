package dev.earmark.internal.label;

import dev.earmark.label.Segment;
import java.util.Locale;
import java.util.Set;

/** The names of tiers. With several speakers they are as the Montreal Forced Aligner's. */
public final class TierNames {
  private static final String AFTER_SPEAKER = " - ";
  private static final Set<String> WORDS = Set.of("words", "word", "wrd", "ort-mau");
  private static final Set<String> PHONES =
      Set.of("phones", "phone", "phn", "phonemes", "phoneme", "mau");

  private TierNames() {}

  public static String of(String speaker, String kind) {
    return speaker + AFTER_SPEAKER + kind;
  }

  /** The speaker in a name such as {@code anna - words}, or nothing. */
  public static String speakerOf(String tier) {
    return tier.substring(0, Math.max(0, tier.lastIndexOf(AFTER_SPEAKER)));
  }

  /** A name without its speaker, in lower case. All usual names of words and phones become ours. */
  public static String kindOf(String tier) {
    int at = tier.lastIndexOf(AFTER_SPEAKER);
    String kind = tier.substring(at < 0 ? 0 : at + AFTER_SPEAKER.length()).toLowerCase(Locale.ROOT);
    return WORDS.contains(kind) ? Segment.WORDS : PHONES.contains(kind) ? Segment.PHONES : kind;
  }
}
