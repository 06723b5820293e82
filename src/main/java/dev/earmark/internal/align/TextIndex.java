package dev.earmark.internal.align;

import dev.earmark.internal.lexicon.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds where in a long text some phones were heard, by the runs of three that both have. */
final class TextIndex {
  private static final int RUN = 3;

  /** Matches vote for how far the heard phones lie into the text, to within this many phones. */
  private static final int BIN = 32;

  /** A run that is commoner than this says too little to be worth its votes. */
  private static final int MOST_PLACES = 400;

  /** Of places that are nearly as good as the best, the first is taken: texts repeat themselves. */
  private static final double NEARLY = 0.8;

  private static final double BEYOND_CHANCE = 1.25;

  private final Map<Integer, List<Integer>> places = new HashMap<>();

  /** The token of each phone. */
  private final int[] tokenAt;

  TextIndex(PhoneSet phones, List<Token> tokens) {
    int[] text =
        tokens.stream()
            .flatMap(token -> token.phones().stream())
            .mapToInt(phones::number)
            .toArray();
    tokenAt = new int[text.length];
    for (int token = 0, at = 0; token < tokens.size(); token++) {
      int end = at + tokens.get(token).phones().size();
      Arrays.fill(tokenAt, at, end, token);
      at = end;
    }
    for (int at = 0; at + RUN <= text.length; at++) {
      places.computeIfAbsent(run(text, at), absent -> new ArrayList<>()).add(at);
    }
  }

  /** A token shortly before the likeliest place, at or after {@code least}; or -1 for no match. */
  int locate(int[] heard, int least) {
    double[] votes = votes(heard, least, false);
    double most = Arrays.stream(votes).max().orElse(0);
    if (most <= BEYOND_CHANCE * Arrays.stream(votes(heard, least, true)).max().orElse(0)) {
      return -1;
    }
    int bin = 0;
    while (votes[bin] < NEARLY * most) {
      bin++;
    }
    return Math.max(least, tokenAt[Math.max(0, (bin - 2) * BIN - heard.length)]);
  }

  /** With the heard runs taken in reverse order, the votes show what chance alone gives. */
  private double[] votes(int[] heard, int least, boolean reversed) {
    double[] votes = new double[(tokenAt.length + heard.length) / BIN + 1];
    for (int at = 0; at + RUN <= heard.length; at++) {
      List<Integer> own = places.getOrDefault(run(heard, at), List.of());
      double rarity = Math.log((double) tokenAt.length / Math.max(1, own.size()));
      for (int place : own.size() <= MOST_PLACES ? own : List.<Integer>of()) {
        if (tokenAt[place] >= least) {
          int bin = (place + heard.length - (reversed ? heard.length - at : at)) / BIN;
          votes[bin] += rarity;
          votes[Math.max(0, bin - 1)] += bin > 0 ? rarity : 0;
        }
      }
    }
    return votes;
  }

  private static int run(int[] phones, int at) {
    return (phones[at] * 1024 + phones[at + 1]) * 1024 + phones[at + 2];
  }
}
