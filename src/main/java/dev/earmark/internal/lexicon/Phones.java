package dev.earmark.internal.lexicon;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the names of phones say about their sound, in the IPA or in CMUdict's ARPAbet. */
public final class Phones {
  private static final String ARPABET =
      "AA ɑ AE æ AH ʌ AO ɔ AW aʊ AY aɪ B b CH tʃ D d DH ð EH ɛ ER ɝ EY eɪ F f G ɡ HH h IH ɪ IY i"
          + " JH dʒ K k L l M m N n NG ŋ OW oʊ OY ɔɪ P p R ɹ S s SH ʃ T t TH θ UH ʊ UW u V v W w"
          + " Y j Z z ZH ʒ AX ə AXR ɚ IX ɨ UX ʉ DX ɾ EL l EM m EN n NX n";

  /** Letters that stand for two, or for another letter. */
  private static final String VARIANTS =
      "a ɑ ɜ ʌ g ɡ ʧ tʃ ʤ dʒ ʦ ts ʣ dz ʨ tɕ ʥ dʑ ɫ l ɝ ɚ ɓ b ɗ d ʄ ɟ ɠ ɡ ʛ ɢ ʘ p ǀ t ǃ k ǂ c ǁ t ɧ ʃ ʍ w ɥ j";

  /**
   * Consonants by manner. Each row has a voiceless and a voiced letter at each place: lips, lips
   * and teeth, teeth, ridge, behind it, retroflex, palate, velum, uvula, pharynx and glottis.
   */
  private static final List<String> CONSONANTS =
      List.of(
          "pb....td..ʈɖcɟkɡqɢʡ.ʔ.",
          "ɸβfvθðszʃʒʂʐçʝxɣχʁħʕhɦ",
          "......ɬɮɕʑ............",
          ".ʙ.ⱱ...ɾ.r.ɽ.....ʀ....",
          ".w.ʋ...ɹ...ɻ.j.ɰ......",
          ".......l.ɺ.ɭ.ʎ.ʟ......",
          ".m.ɱ...n...ɳ.ɲ.ŋ.ɴ....");

  /** For each of those rows: how closed the mouth is, how noisy, how nasal and how lateral. */
  private static final double[][] MANNERS = {
    {3, 1, 0, 0},
    {1.5, 2, 0, 0},
    {1.5, 2.2, 0, 0},
    {2.2, 0.3, 0, 0},
    {0.5, 0, 0, 0},
    {1, 0, 0, 1},
    {2, 0, 2, 0}
  };

  /**
   * Vowels from close to open. Each row has plain and rounded letters at front, centre and back.
   */
  private static final List<String> VOWELS =
      List.of("iyɨʉɯu", "ɪʏᵻ..ʊ", "eøɘɵɤo", "..əɚ..", "ɛœʌɞ.ɔ", "æ.ɐ...", ".ɶ..ɑɒ");

  private static final Map<String, String> IPA_OF_ARPABET = pairs(ARPABET);
  private static final Map<String, String> PLAIN_LETTERS = pairs(VARIANTS);

  private Phones() {}

  /**
   * A vowel without the digit or the mark for its stress or tone, since all of those share one
   * model.
   */
  public static String withoutStress(String phone) {
    if (phone.length() > 1 && (phone.charAt(0) == 'ˈ' || phone.charAt(0) == 'ˌ')) {
      return withoutStress(phone.substring(1));
    }
    int last = phone.length() - 1;
    boolean marked =
        last > 0
            && Character.isDigit(phone.charAt(last))
            && !Character.isDigit(phone.charAt(last - 1));
    char first = Character.toLowerCase(phone.charAt(0));
    return marked && (first == 'a' || String.join("", VOWELS).indexOf(first) >= 0)
        ? phone.substring(0, last)
        : phone;
  }

  /**
   * The candidate that sounds most like a phone, or null if the phone's name is neither IPA nor
   * ARPAbet.
   */
  public static @Nullable String nearest(String phone, List<String> candidates) {
    List<double[]> own = sounds(phone);
    String nearest = null;
    double least = Double.POSITIVE_INFINITY;
    for (String candidate : candidates) {
      List<double[]> other = sounds(candidate);
      if (!own.isEmpty() && !other.isEmpty()) {
        double distance =
            2 * distance(own.get(0), other.get(0))
                + distance(own.get(own.size() - 1), other.get(other.size() - 1));
        nearest = distance < least ? candidate : nearest;
        least = Math.min(least, distance);
      }
    }
    return nearest;
  }

  /** The traits of each letter. Diacritics and marks of length are passed over. */
  private static List<double[]> sounds(String phone) {
    // ARPAbet in lower case agrees with the IPA in its single letters, but for y.
    String upper = phone.equals("y") ? phone : withoutStress(phone).toUpperCase(Locale.ROOT);
    String ipa = IPA_OF_ARPABET.getOrDefault(upper, phone.toLowerCase(Locale.ROOT));
    List<double[]> sounds = new ArrayList<>();
    for (String written : ipa.chars().mapToObj(Character::toString).toList()) {
      String bare = Normalizer.normalize(written, Normalizer.Form.NFD).substring(0, 1);
      String letters = PLAIN_LETTERS.getOrDefault(bare, written.equals("ç") ? written : bare);
      for (int at = 0; at < letters.length(); at++) {
        char letter = letters.charAt(at);
        double[] traits = letter == '.' ? null : traits(letter);
        if (traits != null) {
          sounds.add(traits);
        }
      }
    }
    return sounds;
  }

  /**
   * Being a vowel, four of manner, place, voice, hiss; then openness, backness, lips and r-colour.
   */
  private static double @Nullable [] traits(char letter) {
    for (int row = 0; row < CONSONANTS.size(); row++) {
      int column = CONSONANTS.get(row).indexOf(letter);
      if (column >= 0) {
        double[] manner = MANNERS[row];
        double place = 0.25 * (column >> 1);
        double hiss = "szʃʒʂʐɕʑçɬɮ".indexOf(letter) >= 0 ? 1.5 : 0;
        double voice = letter == 'ɦ' ? 0 : 1.2 * (column & 1);
        double rhotic = "ɹɻrɽʀʁ".indexOf(letter) >= 0 ? 0.8 : 0;
        return new double[] {
          0, manner[0], manner[1], manner[2], manner[3], place, voice, hiss, 0, 0, 0, rhotic
        };
      }
    }
    for (int row = 0; row < VOWELS.size(); row++) {
      int column = VOWELS.get(row).indexOf(letter);
      if (column >= 0) {
        double rhotic = letter == 'ɚ' ? 1.5 : 0;
        double back = 0.7 * (column >> 1);
        return new double[] {
          3, 0, 0, 0, 0, 1, 1.2, 0, 0.35 * row, back, 0.5 * (column & 1), rhotic
        };
      }
    }
    return null;
  }

  private static double distance(double[] first, double[] second) {
    double sum = 0;
    for (int trait = 0; trait < first.length; trait++) {
      sum += Math.abs(first[trait] - second[trait]);
    }
    return sum;
  }

  private static Map<String, String> pairs(String table) {
    String[] fields = table.split(" ", -1);
    Map<String, String> pairs = new HashMap<>();
    for (int at = 0; at < fields.length; at += 2) {
      pairs.put(fields[at], fields[at + 1]);
    }
    return pairs;
  }
}
