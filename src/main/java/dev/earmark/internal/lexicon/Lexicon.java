package dev.earmark.internal.lexicon;

import dev.earmark.io.Source;
import java.io.Serializable;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A pronouncing dictionary, with rules for the words that it lacks. Safe to share. */
public final class Lexicon implements Serializable {
  private static final long serialVersionUID = 1;

  /** A dictionary of so many lines has its own habits, which guesses should follow. */
  private static final int TEACHES_RULES = 5000;

  private final SortedLines entries;

  /** The dictionary that has the words which this one lacks. */
  private final @Nullable Lexicon under;

  /** Learnt when first needed. */
  private @Nullable LetterRules rules;

  private Lexicon(SortedLines entries, @Nullable LetterRules rules, @Nullable Lexicon under) {
    this.entries = entries;
    this.rules = rules;
    this.under = under;
  }

  /** Reads a dictionary as CMUdict, Sphinx, Kaldi or the Montreal Forced Aligner write it. */
  public static Lexicon read(Source source) {
    return new Lexicon(SortedLines.of(DictionaryReader.read(source)), null, null);
  }

  /** From the texts that {@link #entriesText} and {@link #rulesText} gave. */
  public static Lexicon of(String entries, String rules) {
    return new Lexicon(new SortedLines(entries), new LetterRules(new SortedLines(rules)), null);
  }

  /** This with the words of another, whose pronunciations replace these. */
  public Lexicon with(Lexicon other) {
    SortedLines added = other.allEntries();
    return new Lexicon(added, added.lines().size() < TEACHES_RULES ? rules() : null, this);
  }

  /** A line for each pronunciation, sorted by word. */
  public String entriesText() {
    return allEntries().text();
  }

  /** A line for each letter-to-sound rule. */
  public String rulesText() {
    return rules().table().text();
  }

  /** The phones that the dictionary uses, in order. */
  public List<String> phones() {
    Set<String> phones = new HashSet<>();
    for (String line : allEntries().lines()) {
      phones.addAll(Pronunciation.parse(line.substring(line.indexOf('\t') + 1)).phones());
    }
    return List.copyOf(new TreeSet<>(phones));
  }

  /** The words as a text is spoken. */
  public List<Token> tokens(String text) {
    return new TextReader(this).read(text);
  }

  /** A word with the dictionary's pronunciations, or else with a guess. */
  public Word word(String label) {
    List<Pronunciation> known = find(label);
    return new Word(label, known.isEmpty() ? List.of(guess(label)) : known, known.isEmpty());
  }

  boolean has(String label) {
    return !find(label).isEmpty();
  }

  List<Pronunciation> find(String label) {
    List<Pronunciation> found = new ArrayList<>();
    for (String value : entries.get(label)) {
      found.add(Pronunciation.parse(value));
    }
    return found.isEmpty() && under != null ? under.find(label) : found;
  }

  Pronunciation guess(String label) {
    List<String> phones = rules().pronounce(label);
    return phones.isEmpty() ? Pronunciation.UNKNOWN : new Pronunciation(phones, 1);
  }

  /** The form in which words are compared. */
  static String fold(String word) {
    String lower = word.toLowerCase(Locale.ROOT).replace('\u2019', '\'').replace('\u2018', '\'');
    return Normalizer.normalize(lower, Normalizer.Form.NFC);
  }

  private synchronized LetterRules rules() {
    if (rules == null) {
      rules = LetterRules.learn(entries.lines());
    }
    return rules;
  }

  private SortedLines allEntries() {
    if (under == null) {
      return entries;
    }
    List<String> lines = new ArrayList<>(entries.lines());
    for (String line : under.allEntries().lines()) {
      if (entries.get(line.substring(0, line.indexOf('\t'))).isEmpty()) {
        lines.add(line);
      }
    }
    return SortedLines.of(lines);
  }
}
