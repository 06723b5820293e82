package dev.earmark.internal.lexicon;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a transcript as it is spoken. The dictionary decides first; only what it lacks is taken
 * apart, spelt out or guessed. Where a token can be read in several ways, the audio will choose.
 */
final class TextReader {
  /** A note in brackets, or a run of anything else up to a space. */
  private static final Pattern PIECE =
      Pattern.compile(
          "([\\[<{][^\\[\\]<>{}\\n]{0,200}[\\]>}])|[\\[<{]?[^\\s\\p{Z}\\p{Cc}\\[<{]{1,1000}+");

  /** The parts of a token that the dictionary lacks: a number with its signs, a word, a symbol. */
  private static final Pattern PART =
      Pattern.compile(English.NUMBER + "|[\\p{L}\\p{M}]++(?:'[\\p{L}\\p{M}]++)*+|\\p{N}++|[&%+=@]");

  private static final int MOST_READINGS = 8;
  private static final int LONGEST_UNSPACED_WORD = 12;
  private static final int LONGEST_ACRONYM = 4;

  private final Lexicon lexicon;
  private final boolean english;

  TextReader(Lexicon lexicon) {
    this.lexicon = lexicon;
    english = English.isLanguageOf(lexicon);
  }

  List<Token> read(String text) {
    List<Token> tokens = new ArrayList<>();
    boolean afterNote = false;
    String opening = "";
    for (Matcher pieces = PIECE.matcher(text); pieces.find(); ) {
      if (pieces.group(1) != null) {
        afterNote = true;
        continue;
      }
      for (String written : divide(pieces.group())) {
        List<List<Word>> readings = readings(written);
        if (!readings.get(0).isEmpty()) {
          tokens.add(new Token(opening + written, readings, afterNote));
          afterNote = false;
          opening = "";
        } else if (tokens.isEmpty()) {
          opening += written + " ";
        } else {
          Token last = tokens.remove(tokens.size() - 1);
          tokens.add(new Token(last.written() + " " + written, last.readings(), last.afterNote()));
        }
      }
    }
    return tokens;
  }

  /** Cuts text in a script without spaces into the longest words that the dictionary has. */
  private List<String> divide(String piece) {
    List<String> words = new ArrayList<>();
    int from = 0;
    for (int at = 0; at < piece.length(); ) {
      int next = piece.offsetByCodePoints(at, 1);
      if (isUnspaced(piece.codePointAt(at))) {
        int end = Math.min(piece.length(), at + LONGEST_UNSPACED_WORD);
        while (end > next && !lexicon.has(Lexicon.fold(piece.substring(at, end)))) {
          end--;
        }
        next = end;
        if (at > from && (!words.isEmpty() || !trim(piece.substring(from, at), "").isEmpty())) {
          words.add(piece.substring(from, at));
          from = at;
        }
      }
      at = next;
    }
    words.add(piece.substring(from));
    return words;
  }

  private static boolean isUnspaced(int letter) {
    return letter >= 0xe00
        && switch (Character.UnicodeScript.of(letter)) {
          case HAN, HIRAGANA, KATAKANA, THAI, LAO, KHMER, MYANMAR -> true;
          default -> false;
        };
  }

  private List<List<Word>> readings(String written) {
    String folded = Lexicon.fold(written);
    String bare = trim(folded, "");
    if (english && English.isShortForm(bare, folded)) {
      return spoken(English.shortForm(bare));
    }
    if (!bare.isEmpty() && trim(folded, "-").endsWith(bare + "-") && !folded.contains("--")) {
      return List.of(List.of(cutOff(bare)));
    }
    boolean signed = english && !bare.equals(trim(folded, English.SIGNS));
    for (String key : List.of(trim(folded, "'"), bare, bare + ".", folded)) {
      if (!signed && !bare.isEmpty() && lexicon.has(key)) {
        String label = key.endsWith(".") ? bare : key;
        return List.of(List.of(new Word(label, lexicon.find(key), false)));
      }
    }
    List<List<Word>> readings = List.of(List.of());
    for (Matcher parts = PART.matcher(folded); parts.find(); ) {
      readings = extended(readings, partReadings(parts.group(), written));
    }
    return readings;
  }

  private List<List<Word>> partReadings(String part, String written) {
    if (Character.isLetter(part.codePointAt(0))) {
      return List.of(List.of(word(part, written)));
    }
    if (lexicon.has(part)) {
      return List.of(List.of(lexicon.word(part)));
    }
    List<String> spelt = english ? English.spell(part) : List.of();
    return spelt.isEmpty()
        ? List.of(List.of(new Word(part, List.of(Pronunciation.UNKNOWN), true)))
        : spoken(spelt);
  }

  /** A short unknown word in capitals may be said letter by letter. */
  private Word word(String label, String written) {
    Word word = lexicon.word(label);
    if (!word.guessed()
        || label.length() > LONGEST_ACRONYM
        || written.chars().anyMatch(Character::isLowerCase)) {
      return word;
    }
    List<String> phones = new ArrayList<>();
    for (String letter : label.chars().mapToObj(Character::toString).toList()) {
      List<Pronunciation> names = lexicon.find(lexicon.has(letter + ".") ? letter + "." : letter);
      if (names.isEmpty()) {
        return word;
      }
      phones.addAll(names.get(0).phones());
    }
    return new Word(
        label, List.of(word.pronunciations().get(0), new Pronunciation(phones, 1)), true);
  }

  /** A word that ends in a hyphen may be whole, or only the first sounds of one. */
  private Word cutOff(String label) {
    Set<Pronunciation> ways = new LinkedHashSet<>(lexicon.find(label + "-"));
    ways.addAll(lexicon.find(label));
    boolean guessed = ways.isEmpty();
    ways.add(lexicon.guess(label));
    return new Word(label, List.copyOf(ways), guessed);
  }

  private List<List<Word>> spoken(List<String> phrases) {
    List<List<Word>> readings = new ArrayList<>();
    for (String phrase : phrases) {
      readings.add(List.of(phrase.split(" ")).stream().map(lexicon::word).toList());
    }
    return readings;
  }

  private static List<List<Word>> extended(List<List<Word>> heads, List<List<Word>> tails) {
    List<List<Word>> joined = new ArrayList<>();
    for (List<Word> head : heads) {
      for (List<Word> tail : tails) {
        List<Word> both = new ArrayList<>(head);
        both.addAll(tail);
        joined.add(both);
      }
    }
    return List.copyOf(joined.subList(0, Math.min(joined.size(), MOST_READINGS)));
  }

  /** The text without the punctuation around it, but for the marks to keep. */
  private static String trim(String text, String keep) {
    int from = 0;
    int to = text.length();
    while (from < to && isPunctuation(text.charAt(from), keep)) {
      from++;
    }
    while (from < to && isPunctuation(text.charAt(to - 1), keep)) {
      to--;
    }
    return text.substring(from, to);
  }

  private static boolean isPunctuation(char letter, String keep) {
    int type = Character.getType(letter);
    return !Character.isLetterOrDigit(letter)
        && type != Character.NON_SPACING_MARK
        && type != Character.COMBINING_SPACING_MARK
        && type != Character.SURROGATE
        && keep.indexOf(letter) < 0;
  }
}
