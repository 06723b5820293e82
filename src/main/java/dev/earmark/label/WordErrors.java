package dev.earmark.label;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fewest edits that turn a transcript into what was recognised. */
public record WordErrors(long words, long substitutions, long deletions, long insertions)
    implements Serializable {
  public static final WordErrors NONE = new WordErrors(0, 0, 0, 0);

  /**
   * A cost counts edits in its high 32 bits, and insertions and deletions, which break ties, in its
   * low.
   */
  private static final long EDIT = 1L << 32;

  private static final long GAP = EDIT + 1;

  /** Aligns the two. Among equally short alignments, it takes the one with most substitutions. */
  public static WordErrors of(List<String> reference, List<String> recognised) {
    Map<String, Integer> numbers = new HashMap<>();
    int[] truth = number(reference, numbers);
    int[] heard = number(recognised, numbers);
    // An alignment with k edits stays within k of the diagonal, so a band that wide is exact.
    int band = Math.abs(truth.length - heard.length) + 16;
    long cost = align(truth, heard, band);
    while (cost / EDIT > band) {
      band = (int) Math.min(4L * band, cost / EDIT);
      cost = align(truth, heard, band);
    }
    long gaps = cost % EDIT;
    long deletions = (gaps + truth.length - heard.length) / 2;
    return new WordErrors(truth.length, cost / EDIT - gaps, deletions, gaps - deletions);
  }

  private static int[] number(List<String> words, Map<String, Integer> numbers) {
    return words.stream()
        .mapToInt(w -> numbers.computeIfAbsent(w, unused -> numbers.size()))
        .toArray();
  }

  private static long align(int[] truth, int[] heard, int band) {
    long outside = Long.MAX_VALUE / 2;
    long[] row = new long[heard.length + 1];
    for (int j = 0; j <= heard.length; j++) {
      row[j] = j <= band ? j * GAP : outside;
    }
    for (int i = 1; i <= truth.length; i++) {
      int from = Math.max(1, i - band);
      long diagonal = row[from - 1];
      row[from - 1] = from == 1 ? i * GAP : outside;
      for (int j = from; j <= Math.min(heard.length, i + band); j++) {
        long paired = diagonal + (truth[i - 1] == heard[j - 1] ? 0 : EDIT);
        diagonal = row[j];
        row[j] = Math.min(paired, Math.min(row[j], row[j - 1]) + GAP);
      }
    }
    return row[heard.length];
  }

  public WordErrors plus(WordErrors other) {
    return new WordErrors(
        words + other.words,
        substitutions + other.substitutions,
        deletions + other.deletions,
        insertions + other.insertions);
  }

  public long errors() {
    return substitutions + deletions + insertions;
  }

  /** The word error rate, which may exceed 1, or NaN if the reference has no words. */
  public double rate() {
    return words == 0 ? Double.NaN : (double) errors() / words;
  }
}
