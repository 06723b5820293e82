package dev.earmark.internal.lexicon;

import dev.earmark.internal.lexicon.LetterSounds.Spelling;
import dev.earmark.math.Parallel;
import java.io.Serializable;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Letter-to-sound rules, learnt from a dictionary in any alphabet. A rule's key is a letter and
 * then its neighbours, nearest first, and its value is the letter's phones there. The longest key
 * that fits wins, so only the exceptions to shorter keys are kept.
 */
record LetterRules(SortedLines table) implements Serializable {
  /** Where each letter of a key stands, from the letter that is to be said. */
  private static final int[] CONTEXT = {0, 1, -1, 2, 3, -2, 4, -3, 5, -4};

  private static final char OUTSIDE = '#';

  /** One letter of a word in the dictionary, with its phones as characters. */
  private record Example(String word, int at, String sound) {}

  /** Learns from a {@link Lexicon}'s lines: the first pronunciation of each word. */
  static LetterRules learn(List<String> lines) {
    List<String> names = new ArrayList<>(List.of(""));
    Map<String, Integer> codes = new HashMap<>();
    List<Spelling> words = new ArrayList<>();
    for (String line : lines) {
      String[] fields = line.split("\t", -1);
      String letters = letters(fields[0]);
      if (words.isEmpty() || !words.get(words.size() - 1).letters().equals(letters)) {
        StringBuilder phones = new StringBuilder();
        for (String phone : fields[1].split(" ", -1)) {
          if (codes.putIfAbsent(phone, names.size()) == null) {
            names.add(phone);
          }
          phones.append((char) (int) codes.getOrDefault(phone, 0));
        }
        words.add(new Spelling(letters, phones.toString()));
      }
    }
    LetterSounds sounds = new LetterSounds(words);
    List<List<String>> shares = Parallel.map(words.size(), i -> sounds.share(words.get(i)));
    List<Example> examples = new ArrayList<>();
    for (int index = 0; index < words.size(); index++) {
      for (int at = 0; at < shares.get(index).size(); at++) {
        examples.add(new Example(words.get(index).letters(), at, shares.get(index).get(at)));
      }
    }
    List<String> rules = new ArrayList<>();
    refine("", "", examples, names, rules);
    return new LetterRules(SortedLines.of(rules));
  }

  /** The phones of a word. Letters that the dictionary never had are silent. */
  List<String> pronounce(String word) {
    StringBuilder known = new StringBuilder();
    for (char letter : letters(word).toCharArray()) {
      if (!table.get(String.valueOf(letter)).isEmpty()) {
        known.append(letter);
      }
    }
    List<String> phones = new ArrayList<>();
    for (int at = 0; at < known.length(); at++) {
      StringBuilder key = new StringBuilder();
      String sound = "";
      for (int offset : CONTEXT) {
        List<String> rule = table.get(key.append(letterAt(known, at + offset)).toString());
        sound = rule.isEmpty() ? sound : rule.get(0);
      }
      if (!sound.isEmpty()) {
        phones.addAll(List.of(sound.split(" ")));
      }
    }
    return phones;
  }

  /** Accents and the parts of a Hangul syllable count as letters of their own. */
  private static String letters(String word) {
    return Normalizer.normalize(word, Normalizer.Form.NFD);
  }

  /** Adds the rules that extend a key, under which the examples would get the usual sound. */
  private static void refine(
      String key, String usual, List<Example> examples, List<String> names, List<String> rules) {
    Map<Character, List<Example>> groups = new TreeMap<>();
    for (Example example : examples) {
      char letter = letterAt(example.word, example.at + CONTEXT[key.length()]);
      groups.computeIfAbsent(letter, absent -> new ArrayList<>()).add(example);
    }
    groups.forEach(
        (letter, group) -> {
          Map<String, Integer> counts = new HashMap<>();
          String commonest = usual;
          for (Example example : group) {
            int count = counts.merge(example.sound, 1, Integer::sum);
            commonest = count > counts.getOrDefault(commonest, 0) ? example.sound : commonest;
          }
          if (key.isEmpty() || !commonest.equals(usual)) {
            List<String> phones = commonest.chars().mapToObj(names::get).toList();
            rules.add(key + letter + "\t" + String.join(" ", phones));
          }
          if (counts.size() > 1 && key.length() + 1 < CONTEXT.length) {
            refine(key + letter, commonest, group, names, rules);
          }
        });
  }

  private static char letterAt(CharSequence word, int at) {
    return at < 0 || at >= word.length() ? OUTSIDE : word.charAt(at);
  }
}
