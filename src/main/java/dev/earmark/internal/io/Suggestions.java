package dev.earmark.internal.io;

import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Matches what a user typed with the known names, and finds the nearest for a slip. */
public final class Suggestions {
  private static final int LISTED = 12;

  private Suggestions() {}

  /** The name nearest to a misspelt one, or null if none is close. */
  public static @Nullable String nearest(String given, Collection<String> known) {
    String typed = given.toLowerCase(Locale.ROOT);
    String best = null;
    double least = Math.min(3, 1 + typed.length() / 4) + 0.75;
    for (String name : known) {
      String plain = name.toLowerCase(Locale.ROOT);
      double distance = typed.length() > 200 ? Double.MAX_VALUE : distance(typed, plain);
      if (typed.length() >= 3 && plain.contains(typed)) {
        distance = Math.min(distance, 1.5);
      }
      if (distance < least && distance < plain.length()) {
        least = distance;
        best = name;
      }
    }
    return best;
  }

  /** The remedy for an unknown name: "did you mean x?", or else "use one of x, y, z". */
  public static String remedy(String given, Collection<String> known) {
    String nearest = nearest(given, known);
    return nearest != null ? "did you mean " + nearest + "?" : "use one of " + some(known);
  }

  /** Refuses the first of some names that is not known, with the cause before it. */
  public static void requireAmong(
      String cause, Collection<String> names, Collection<String> known) {
    for (String name : names) {
      if (!known.contains(name)) {
        throw InputException.of("%s %s; %s", cause, name, remedy(name, known));
      }
    }
  }

  /** The first few names, between commas. */
  public static String some(Collection<String> names) {
    String first = String.join(", ", names.stream().limit(LISTED).toList());
    return names.size() > LISTED ? first + " and " + (names.size() - LISTED) + " more" : first;
  }

  /** A constant as users write it: {@code LEFT_RIGHT} is {@code left-right}. */
  public static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The constant with this spelling in any letter case, or a fault that calls it {@code what}. */
  public static <E extends Enum<E>> E choose(String what, String given, Class<E> type) {
    List<String> known = new ArrayList<>();
    for (E constant : type.getEnumConstants()) {
      if (spelling(constant).equalsIgnoreCase(given.strip().replace('_', '-'))) {
        return constant;
      }
      known.add(spelling(constant));
    }
    throw InputException.of(
        "%s cannot be %s; %s", what, TextFiles.quote(given), remedy(given, known));
  }

  /** Counts insertions, deletions, changes and swaps of neighbours. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int change = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(change, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
