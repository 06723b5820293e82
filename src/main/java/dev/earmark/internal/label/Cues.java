package dev.earmark.internal.label;

import dev.earmark.label.Segment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gathers aligned words into subtitles, by the usual rules of broadcasters: at most two lines of 42
 * characters and seven seconds, one speaker, and breaks at sentences, clauses and pauses.
 */
final class Cues {
  private static final int LINE_CHARS = 42;
  private static final double LONGEST_SECONDS = 7;

  /** A pause this long always ends a cue. */
  private static final double PAUSE_SECONDS = 1;

  /** A sentence that is over sooner would only flash, so it shares a cue with the next. */
  private static final double SHORTEST_SECONDS = 1;

  private static final Pattern SENTENCE_END =
      Pattern.compile("(?s).*[.?!…。？！؟।][\\p{Pe}\\p{Pf}\"']*");
  private static final Pattern CLAUSE_END =
      Pattern.compile("(?s).*[,;:，、；،—–][\\p{Pe}\\p{Pf}\"']*");

  /** A title or an initial, whose full stop ends no sentence. */
  private static final Pattern ABBREVIATION =
      Pattern.compile("\\P{L}*(Mrs?|Ms|Dr|Prof|St|(\\p{L}\\.){1,9}\\p{L}|[A-HJ-Z])\\.");

  private Cues() {}

  /** The cues of words that are sorted by time. Each has its speaker's tier. */
  static List<Segment> of(List<Segment> words) {
    Map<String, List<Segment>> speakers = new LinkedHashMap<>();
    for (Segment word : words) {
      List<Segment> own = speakers.computeIfAbsent(word.tier(), unused -> new ArrayList<>());
      if (!word.text().isBlank()) {
        own.add(word);
      } else if (!own.isEmpty()) {
        Segment written = own.get(own.size() - 1);
        own.set(
            own.size() - 1,
            written.withTimes(written.start(), Math.max(written.end(), word.end())));
      }
    }
    List<Segment> cues = new ArrayList<>();
    for (List<Segment> own : speakers.values()) {
      int from = 0;
      for (int to = 1; to <= own.size(); to++) {
        if (to == own.size() || endsCue(own.get(from), own.get(to - 1), own.get(to))) {
          add(own.subList(from, to), cues);
          from = to;
        }
      }
    }
    cues.sort(Segment.BY_TIME);
    return cues;
  }

  private static boolean endsCue(Segment first, Segment last, Segment next) {
    return next.start() - last.end() >= PAUSE_SECONDS
        || (endsSentence(last) && next.start() - first.start() >= SHORTEST_SECONDS);
  }

  private static boolean endsSentence(Segment word) {
    return SENTENCE_END.matcher(word.text()).matches()
        && !ABBREVIATION.matcher(word.text()).matches();
  }

  /** Adds one cue, or halves the words until they fit. */
  private static void add(List<Segment> words, List<Segment> cues) {
    Segment first = words.get(0);
    double end = words.get(words.size() - 1).end();
    String text = end - first.start() <= LONGEST_SECONDS || words.size() == 1 ? lines(words) : null;
    if (text != null) {
      cues.add(first.withTimes(first.start(), end).withText(text));
    } else {
      int cut = bestBreak(words, Integer.MAX_VALUE);
      add(words.subList(0, cut), cues);
      add(words.subList(cut, words.size()), cues);
    }
  }

  /** The words on one line or two, or null if they need more. */
  private static @Nullable String lines(List<Segment> words) {
    if (words.size() == 1 || join(words).length() <= LINE_CHARS) {
      return join(words);
    }
    int cut = bestBreak(words, LINE_CHARS);
    return cut == 0
        ? null
        : join(words.subList(0, cut)) + "\n" + join(words.subList(cut, words.size()));
  }

  /** The most natural place near the middle that leaves no side longer than this, or 0. */
  private static int bestBreak(List<Segment> words, int mostChars) {
    int total = words.stream().mapToInt(word -> word.text().length() + 1).sum();
    int best = 0;
    double bestScore = Double.NEGATIVE_INFINITY;
    int before = 0;
    for (int cut = 1; cut < words.size(); cut++) {
      Segment last = words.get(cut - 1);
      before += last.text().length() + 1;
      double pause = Math.min(0.5, words.get(cut).start() - last.end());
      double mark = endsSentence(last) ? 0.5 : CLAUSE_END.matcher(last.text()).matches() ? 0.3 : 0;
      double score = mark + pause - Math.abs((double) before / total - 0.5);
      if (score > bestScore && Math.max(before, total - before) - 1 <= mostChars) {
        bestScore = score;
        best = cut;
      }
    }
    return best;
  }

  private static String join(List<Segment> words) {
    StringBuilder line = new StringBuilder();
    for (Segment word : words) {
      String text = word.text().strip();
      boolean spaced =
          !line.isEmpty() && takesSpace(line.codePointBefore(line.length()), text.codePointAt(0));
      line.append(spaced ? " " : "").append(text);
    }
    return line.toString();
  }

  /** Chinese and Japanese have no spaces. */
  private static boolean takesSpace(int before, int after) {
    return !(isUnspaced(before) && isUnspaced(after));
  }

  private static boolean isUnspaced(int character) {
    return Character.isIdeographic(character)
        || (character >= 0x3000 && character <= 0x30ff)
        || (character >= 0xff00 && character <= 0xff65);
  }
}
