package dev.earmark.internal.lexicon;

import com.ibm.icu.text.RuleBasedNumberFormat;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How English numbers, signs and short forms are said. Each phrase is words between spaces. */
final class English {
  /** Signs that are said, and so are no punctuation. */
  static final String SIGNS = "$£€%&";

  /** A currency, digits, a decimal part or minutes, and an ending. */
  static final String NUMBER =
      "([$£€])?(\\d{1,3}(?:,\\d{3})++(?!\\d)|\\d++)(?:([.:])(\\d++))?"
          + "((?:st|nd|rd|th|'?s)(?!\\p{L}))?";

  private static final Pattern NUMBER_PARTS = Pattern.compile(NUMBER);
  private static final int MOST_DIGITS = 15;

  /** A dictionary with enough of these is English. */
  private static final List<String> TELLING_WORDS =
      List.of("the and that with you have of is for one two three four five nine".split(" "));

  private static final int ENOUGH_WORDS = 4;

  private static final List<String> DIGITS =
      List.of("zero one two three four five six seven eight nine".split(" "));

  private static final Map<String, String> SYMBOLS =
      Map.of("&", "and", "%", "percent", "+", "plus", "=", "equals", "@", "at");

  private static final Map<String, List<String>> CURRENCIES =
      Map.of(
          "$", List.of("dollar", "cents"),
          "£", List.of("pound", "pence"),
          "€", List.of("euro", "cents"));

  /** Short forms that are no other word, so need no full stop. */
  private static final Map<String, String> TITLES =
      Map.of(
          "dr", "doctor,drive",
          "mr", "mister",
          "st", "saint,street",
          "jr", "junior",
          "sr", "senior",
          "mt", "mount",
          "vs", "versus",
          "etc", "et cetera",
          "e.g", "for example,e g",
          "i.e", "that is,i e");

  /** Short forms that only a full stop shows. */
  private static final Map<String, String> STOPPED =
      Map.of(
          "prof", "professor,prof",
          "capt", "captain",
          "sgt", "sergeant",
          "lt", "lieutenant",
          "ave", "avenue",
          "rd", "road",
          "dept", "department",
          "approx", "approximately",
          "ft", "feet,fort",
          "lbs", "pounds");

  private English() {}

  /** Loads ICU, which only text with numbers pays for. */
  private static final class Numbers {
    private static final RuleBasedNumberFormat FORMAT =
        new RuleBasedNumberFormat(Locale.ENGLISH, RuleBasedNumberFormat.SPELLOUT);

    static synchronized String spell(long number, String rules) {
      return FORMAT.format(number, "%spellout-" + rules).replace('-', ' ').replace(",", "");
    }
  }

  /** A dictionary may be as small as the ten digits, or hold only the words of one corpus. */
  static boolean isLanguageOf(Lexicon lexicon) {
    return TELLING_WORDS.stream().filter(lexicon::has).limit(ENOUGH_WORDS).count() == ENOUGH_WORDS;
  }

  static boolean isShortForm(String bare, String written) {
    return TITLES.containsKey(bare) || (STOPPED.containsKey(bare) && written.contains(bare + "."));
  }

  static List<String> shortForm(String bare) {
    return List.of(TITLES.getOrDefault(bare, STOPPED.getOrDefault(bare, bare)).split(","));
  }

  /** The ways to say a number or a sign, the usual one first. None for anything else. */
  static List<String> spell(String text) {
    Matcher number = NUMBER_PARTS.matcher(text);
    if (!number.matches()) {
      return SYMBOLS.containsKey(text) ? List.of(SYMBOLS.get(text)) : List.of();
    }
    String digits = number.group(2).replace(",", "");
    String ending = number.group(5) == null ? "" : number.group(5);
    if (ending.matches("st|nd|rd|th") && digits.length() <= MOST_DIGITS) {
      return List.of(Numbers.spell(Long.parseLong(digits), "ordinal"));
    }
    String fraction = number.group(4) == null ? "" : number.group(4);
    List<String> units = CURRENCIES.get(number.group(1) == null ? "" : number.group(1));
    Set<String> phrases = new LinkedHashSet<>();
    for (String whole : whole(digits, units == null && digits.equals(number.group(2)))) {
      if (units != null) {
        phrases.addAll(money(whole, fraction, units));
      } else if (fraction.isEmpty()) {
        phrases.add(ending.isEmpty() ? whole : whole.replaceFirst("y$", "ie") + "s");
      } else if (number.group(3).equals(".")) {
        phrases.add(whole + " point " + oneByOne(fraction, "zero"));
        phrases.add(whole + " " + minutes(fraction));
      } else if (fraction.equals("00")) {
        phrases.addAll(List.of(whole + " o'clock", whole));
      } else {
        phrases.add(whole + " " + minutes(fraction));
      }
    }
    return List.copyOf(phrases);
  }

  /** As an amount, and if it stands plain also as a year, a house number or digit by digit. */
  private static List<String> whole(String digits, boolean plain) {
    List<String> phrases = new ArrayList<>();
    if (digits.length() == 1 || digits.startsWith("0") || digits.length() > MOST_DIGITS) {
      return List.of(oneByOne(digits, "zero"), oneByOne(digits, "oh"));
    }
    long value = Long.parseLong(digits);
    if (plain && digits.length() == 4) {
      phrases.add(Numbers.spell(value, "numbering-year"));
    }
    phrases.add(Numbers.spell(value, "numbering"));
    phrases.add(Numbers.spell(value, "numbering-verbose"));
    if (value >= 100 && phrases.get(phrases.size() - 1).startsWith("one ")) {
      phrases.add("a" + phrases.get(phrases.size() - 1).substring("one".length()));
    }
    if (plain && (digits.length() == 3 || digits.length() == 4) && value % 100 != 0) {
      String tail = digits.substring(digits.length() - 2);
      phrases.add(Numbers.spell(value / 100, "numbering") + " " + minutes(tail));
    }
    if (plain) {
      phrases.addAll(List.of(oneByOne(digits, "zero"), oneByOne(digits, "oh")));
    }
    return phrases;
  }

  private static List<String> money(String whole, String fraction, List<String> units) {
    String unit = " " + units.get(0) + (whole.equals("one") ? "" : "s");
    if (fraction.matches("0*")) {
      return List.of(whole + unit, whole + " " + units.get(0));
    }
    if (fraction.length() != 2) {
      return List.of(whole + " point " + oneByOne(fraction, "zero") + unit);
    }
    String cents = Numbers.spell(Long.parseLong(fraction), "numbering");
    return List.of(
        whole + unit + " and " + cents + " " + units.get(1),
        whole + unit + " " + cents,
        whole + " " + minutes(fraction));
  }

  private static String minutes(String digits) {
    return digits.length() != 2 || digits.startsWith("0")
        ? oneByOne(digits, "oh")
        : Numbers.spell(Long.parseLong(digits), "numbering");
  }

  private static String oneByOne(String digits, String zero) {
    return String.join(
        " ",
        digits.chars().mapToObj(digit -> digit == '0' ? zero : DIGITS.get(digit - '0')).toList());
  }
}
