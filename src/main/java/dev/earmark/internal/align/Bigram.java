package dev.earmark.internal.align;

import dev.earmark.internal.io.TextFiles;
import dev.earmark.internal.lexicon.Token;
import dev.earmark.internal.lexicon.Word;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The chance of each word after each other, from the counts of pairs in transcripts, with
 * Kneser-Ney smoothing. The empty word is the start or the end of a sentence.
 */
public final class Bigram implements Serializable {
  static final String EDGE = "";

  private static final long serialVersionUID = 1;
  private static final double DISCOUNT = 0.75;

  /** Lines of an earlier word, a later one and a count, between tabs. */
  private final String text;

  /** From what {@link #text} gave. It is read only when words are to be recognised. */
  public Bigram(String text) {
    this.text = text;
  }

  /** Counts the pairs in the usual readings of the training transcripts. */
  public static Bigram of(Shards<Batch<Script>> data) {
    Map<String, Integer> pairs =
        data.fold(
            Bigram::count,
            (earlier, later) -> {
              later.forEach((pair, count) -> earlier.merge(pair, count, Integer::sum));
              return earlier;
            });
    StringBuilder text = new StringBuilder();
    pairs.forEach((pair, count) -> text.append(pair).append('\t').append(count).append('\n'));
    return new Bigram(text.toString());
  }

  private static Map<String, Integer> count(Batch<Script> batch) {
    Map<String, Integer> pairs = new TreeMap<>();
    for (Sequence<Script> sequence : batch.sequences()) {
      String last = EDGE;
      for (Token token : sequence.target().tokens()) {
        for (Word word : token.readings().get(0)) {
          pairs.merge(last + "\t" + word.label(), 1, Integer::sum);
          last = word.label();
        }
      }
      pairs.merge(last + "\t" + EDGE, 1, Integer::sum);
    }
    return pairs;
  }

  /** The counts, as text for a model's file. */
  public String text() {
    return text;
  }

  /** The words, in order. */
  public List<String> words() {
    return chances().followers.keySet().stream().filter(word -> !word.equals(EDGE)).toList();
  }

  Chances chances() {
    Chances chances = new Chances();
    for (String line : text.lines().toList()) {
      String[] fields = line.split("\t", -1);
      InputException.require(
          fields.length == 3 && fields[2].matches("[1-9]\\d{0,8}"),
          "the model's bigram has the line %s; fit the model again",
          TextFiles.quote(line));
      chances.add(fields[0], fields[1], Integer.parseInt(fields[2]));
    }
    return chances;
  }

  /** The probabilities. */
  static final class Chances {
    private final Map<String, Map<String, Integer>> followers = new TreeMap<>();
    private final Map<String, Integer> totals = new HashMap<>();

    /** How many different words each word follows. */
    private final Map<String, Integer> histories = new HashMap<>();

    private int pairs;

    private void add(String earlier, String later, int count) {
      followers.computeIfAbsent(earlier, absent -> new TreeMap<>()).put(later, count);
      totals.merge(earlier, count, Integer::sum);
      histories.merge(later, 1, Integer::sum);
      pairs++;
    }

    /** The words that were seen after one. */
    Set<String> seenAfter(String word) {
      return followers.getOrDefault(word, Map.of()).keySet();
    }

    /**
     * The chance of a word after one that it was never seen to follow, but for {@link #backoff}.
     */
    double novel(String word) {
      return (double) histories.getOrDefault(word, 0) / pairs;
    }

    double backoff(String earlier) {
      return DISCOUNT * seenAfter(earlier).size() / totals.getOrDefault(earlier, 1);
    }

    double of(String earlier, String later) {
      int count = followers.getOrDefault(earlier, Map.of()).getOrDefault(later, 0);
      return Math.max(0, count - DISCOUNT) / totals.getOrDefault(earlier, 1)
          + backoff(earlier) * novel(later);
    }
  }
}
