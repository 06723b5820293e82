package dev.earmark.internal.lexicon;

import dev.earmark.internal.io.Csv;
import dev.earmark.internal.io.Lines;
import dev.earmark.internal.io.Numbers;
import dev.earmark.internal.io.TextFiles;
import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.text.Normalizer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a dictionary file into lines of a word, a tab and a {@link Pronunciation}. */
final class DictionaryReader {
  private static final int MOST_PHONES_IN_WORD = 200;
  private static final Pattern VARIANT = Pattern.compile("(?<=.)\\(\\d+\\)$");

  /** A word and the separator after it. In a word such as 1,000 the comma is none. */
  private static final Pattern FIRST_CELL =
      Pattern.compile("\"?[^\\s,;\"#]+\"?(?:[,;](?!\\d{3})|(?<=\")\t)");

  /** A lone digit but 1 is a phone, as in SAMPA. */
  private static final Pattern PROBABILITY =
      Pattern.compile("1|\\d*[.,]\\d+|\\d+[.,]?\\d*[eE][-+]\\d+");

  /** What other aligners give to pauses and noises, which need no entry here. */
  private static final Set<String> NOT_SPEECH = Set.of("sil", "nsn", "+nsn+", "+spn+");

  private DictionaryReader() {}

  static List<String> read(Source source) {
    Set<String> entries = new LinkedHashSet<>();
    String text = Normalizer.normalize(TextFiles.read(source), Normalizer.Form.NFC);
    Lines.forEach(
        text,
        (line, number) -> {
          List<String> fields = fields(joinCells(line));
          if (!fields.isEmpty()) {
            joinPhrase(line, fields);
            int first = 1;
            while (first < fields.size() && isProbability(fields, first)) {
              first++;
            }
            List<String> phones = fields.subList(first, fields.size());
            if (phones.isEmpty() || phones.size() > MOST_PHONES_IN_WORD) {
              throw InputException.of(
                  "%s: line %d, %s, has %d phones; write a word and then its phones, between spaces",
                  source.name(), number, TextFiles.quote(line), phones.size());
            }
            if (phones.size() > 1 || !NOT_SPEECH.contains(phones.get(0).toLowerCase(Locale.ROOT))) {
              double weight = first == 1 ? 1 : Numbers.parse(fields.get(1));
              Pronunciation said = new Pronunciation(phones, Math.max(0.001, Math.min(1, weight)));
              entries.add(word(fields.get(0)) + "\t" + said.format());
            }
          }
        });
    InputException.require(
        !entries.isEmpty(),
        "%s: the dictionary has no words; write a word and its phones on each line",
        source.name());
    return List.copyOf(entries);
  }

  /** A spreadsheet saves a line as cells between commas, semicolons or tabs, perhaps in quotes. */
  private static String joinCells(String line) {
    if (line.indexOf(',') < 0 && line.indexOf(';') < 0 && !line.startsWith("\"")) {
      return line;
    }
    Matcher first = FIRST_CELL.matcher(line);
    return first.lookingAt()
        ? String.join(" ", Csv.split(line, line.charAt(first.end() - 1)))
        : line;
  }

  /**
   * What stands before a tab is one entry, so a phrase's second word is never taken for a phone.
   */
  private static void joinPhrase(String line, List<String> fields) {
    int tab = line.indexOf('\t');
    int words = tab < 0 ? 1 : fields(line.substring(0, tab)).size();
    if (words > 1 && words < fields.size() && !isProbability(fields, 1)) {
      String phrase = String.join(" ", fields.subList(0, words));
      fields.subList(1, words).clear();
      fields.set(0, phrase);
    }
  }

  private static boolean isProbability(List<String> fields, int index) {
    String field = fields.get(index);
    return field.charAt(0) <= '9' && PROBABILITY.matcher(field).matches();
  }

  private static String word(String field) {
    return Lexicon.fold(field.endsWith(")") ? VARIANT.matcher(field).replaceFirst("") : field);
  }

  /** The fields before any comment. */
  private static List<String> fields(String line) {
    List<String> fields = Lines.words(line);
    for (int at = 0; at < fields.size(); at++) {
      String field = fields.get(at);
      if (field.startsWith("#") || field.startsWith(";;") || field.startsWith("//")) {
        return fields.subList(0, at);
      }
    }
    return fields;
  }
}
