package dev.earmark.internal.lexicon;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Shares out each word's phones among its letters: none, one or two to a letter. The chance of each
 * sound for each letter is learnt by expectation-maximisation over a sample of the words.
 */
final class LetterSounds {
  private static final int SAMPLE = 6000;
  private static final int UPDATES = 6;
  private static final int MOST_PHONES = 2;

  /** A pair of phones is rarer than the counts alone would say, as any letter could claim one. */
  private static final double[] PRIOR = {0.3, 1, 0.03};

  private static final double UNSEEN = 1e-7;

  /** Any large odd factor keeps keys apart, and spreads them over a hash table. */
  private static final long SCATTER = 0x9e3779b97f4a7c15L;

  /** A word, and its phones as characters. */
  record Spelling(String letters, String phones) {}

  /** The number of each letter with a sound. */
  private final Map<Long, Integer> pairs = new HashMap<>();

  /** The letter of each pair. */
  private final StringBuilder letters = new StringBuilder();

  private double[] chances;

  LetterSounds(List<Spelling> words) {
    List<int[][][]> sample = new ArrayList<>();
    for (int index = 0; index < words.size(); index += 1 + words.size() / SAMPLE) {
      sample.add(moves(words.get(index), true));
    }
    chances = new double[pairs.size()];
    Arrays.fill(chances, 1);
    for (int update = 0; update < UPDATES; update++) {
      double[] counts = new double[chances.length];
      sample.forEach(moves -> count(moves, counts));
      double[] totals = new double[Character.MAX_VALUE + 1];
      for (int pair = 0; pair < counts.length; pair++) {
        totals[letters.charAt(pair)] += counts[pair];
      }
      Arrays.setAll(
          counts, pair -> UNSEEN + counts[pair] / (UNSEEN + totals[letters.charAt(pair)]));
      chances = counts;
    }
  }

  /** The sound of each letter, or nothing if the word has too many phones. */
  List<String> share(Spelling word) {
    int[][][] moves = moves(word, false);
    double[][] best = forward(moves, true);
    String[] sounds = new String[moves.length];
    int end = word.phones.length();
    if (best[moves.length][end] == 0) {
      return List.of();
    }
    for (int i = moves.length - 1; i >= 0; i--) {
      int taken = 0;
      while (best[i][end - taken] * chance(moves[i][end], taken) != best[i + 1][end]) {
        taken++;
      }
      sounds[i] = word.phones.substring(end - taken, end);
      end -= taken;
    }
    return List.of(sounds);
  }

  /** Element [i][j][n] is the pair of letter i with the n phones before phone j, or -1. */
  private int[][][] moves(Spelling word, boolean adding) {
    int[][][] moves = new int[word.letters.length()][word.phones.length() + 1][];
    for (int i = 0; i < moves.length; i++) {
      for (int j = 0; j < moves[i].length; j++) {
        moves[i][j] = new int[Math.min(j, MOST_PHONES) + 1];
        long sound = 0;
        for (int n = 0; n < moves[i][j].length; n++) {
          sound = n == 0 ? 0 : sound << 16 | word.phones.charAt(j - n);
          long key = (long) word.letters.charAt(i) << 32 | sound;
          if (adding && pairs.putIfAbsent(key * SCATTER, pairs.size()) == null) {
            letters.append(word.letters.charAt(i));
          }
          moves[i][j][n] = pairs.getOrDefault(key * SCATTER, -1);
        }
      }
    }
    return moves;
  }

  private double chance(int[] moves, int phones) {
    return PRIOR[phones] * (moves[phones] < 0 ? UNSEEN : chances[moves[phones]]);
  }

  /** Element [i][j] sums, or takes the best of, the ways for i letters to make j phones. */
  private double[][] forward(int[][][] moves, boolean best) {
    double[][] ways = new double[moves.length + 1][moves[0].length];
    ways[0][0] = 1;
    for (int i = 0; i < moves.length; i++) {
      for (int j = 0; j < moves[i].length; j++) {
        for (int n = 0; n < moves[i][j].length; n++) {
          double way = ways[i][j - n] * chance(moves[i][j], n);
          ways[i + 1][j] = best ? Math.max(ways[i + 1][j], way) : ways[i + 1][j] + way;
        }
      }
    }
    return ways;
  }

  private void count(int[][][] moves, double[] counts) {
    double[][] ways = forward(moves, false);
    int phones = moves[0].length - 1;
    if (ways[moves.length][phones] < Double.MIN_NORMAL) {
      return;
    }
    double[] later = new double[phones + 1];
    later[phones] = 1 / ways[moves.length][phones];
    for (int i = moves.length - 1; i >= 0; i--) {
      double[] earlier = new double[phones + 1];
      for (int j = 0; j <= phones; j++) {
        for (int n = 0; n < moves[i][j].length; n++) {
          double rest = chance(moves[i][j], n) * later[j];
          earlier[j - n] += rest;
          counts[moves[i][j][n]] += ways[i][j - n] * rest;
        }
      }
      later = earlier;
    }
  }
}
