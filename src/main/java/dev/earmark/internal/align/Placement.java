package dev.earmark.internal.align;

import dev.earmark.internal.align.TranscriptGraph.Ends;
import dev.earmark.internal.lexicon.Pronunciation;
import dev.earmark.internal.lexicon.Token;
import dev.earmark.internal.lexicon.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Gives every token of a passage its place. Those that the best path passes over are forced into
 * the gap where they belong, so that they can be doubted and their neighbours keep their times.
 */
final class Placement {
  /** A filler with fewer frames of speech is a breath or a click. */
  private static final int SHORTEST_UNEXPLAINED = 20;

  /**
   * Ten times what a passage can hold. Any more were not spoken in it, and are not searched for.
   */
  private static final int MOST_TOKENS = 2000;

  private static final int MARGIN = 10;

  /** Tokens that find no room in a gap, from one of its steps up to another. */
  private record Crowd(int from, int to, int firstStep, int endStep) {}

  final List<Step> path = new ArrayList<>();
  final BitSet forced = new BitSet();
  private final List<Crowd> crowds = new ArrayList<>();
  private final Passage passage;
  private final List<Token> tokens;

  Placement(Passage passage, List<Token> tokens, int from, int to) {
    this.passage = passage;
    this.tokens = tokens;
    int searched = Math.min(to, from + MOST_TOKENS);
    List<Step> best = passage.search(tokens, from, searched, Ends.FIXED);
    if (searched < to) {
      // The last token that was searched for makes room for the rest.
      best.replaceAll(step -> step.place().token() == searched - 1 ? passage.filler(step) : step);
    }
    int token = from;
    int step = 0;
    for (PathWord word : PathWord.of(best)) {
      addGap(best.subList(step, word.first()), token, word.token());
      path.addAll(word.steps());
      token = word.token() + 1;
      step = word.next();
    }
    addGap(best.subList(step, best.size()), token, to);
  }

  private void addGap(List<Step> gap, int from, int to) {
    if (from >= to) {
      path.addAll(gap);
      return;
    }
    forced.set(from, to);
    Step head = gap.get(0);
    Step tail = gap.get(gap.size() - 1);
    int start = head.start() + margin(head);
    int end = tail.end() - margin(tail);
    List<Step> steps = passage.force(tokens, from, to, start, end);
    if (steps.isEmpty()) {
      crowds.add(new Crowd(from, to, path.size(), path.size() + gap.size()));
      path.addAll(gap);
      return;
    }
    List<Step> all = new ArrayList<>(List.of(head.over(head.start(), start)));
    all.addAll(steps);
    all.add(tail.over(end, tail.end()));
    all.stream().filter(step -> step.frames() > 0).forEach(path::add);
  }

  /** Some of a pause at a gap's end stays, so that forced words cannot crowd the word beyond it. */
  private static int margin(Step step) {
    return step.row() == PhoneHmms.PAUSE_ROW ? Math.min(MARGIN, step.frames() / 2) : 0;
  }

  /** The words, in order, with this many frames added to their times. */
  List<TimedWord> words(int offset) {
    double[] edges = Edges.expected(path, passage, passage.inContext);
    Arrays.setAll(edges, index -> edges[index] + offset);
    List<TimedWord> timed = timed(passage, path, forced, edges);
    crowds.forEach(
        crowd -> timed.addAll(spread(crowd, edges[crowd.firstStep], edges[crowd.endStep])));
    timed.sort(Comparator.comparingInt(TimedWord::token));
    return timed;
  }

  /** The words of any path, given the time at which each of its steps starts. */
  static List<TimedWord> timed(Passage passage, List<Step> path, BitSet forced, double[] edges) {
    Confidence confidence = new Confidence(passage, path, forced);
    List<TimedWord> timed = new ArrayList<>();
    for (PathWord word : PathWord.of(path)) {
      int index = timed.size();
      double[] own = new double[word.phones() + 1];
      Arrays.setAll(own, phone -> edges[word.first() + ContextTree.STATES * phone]);
      double ofWord = confidence.ofWord(index);
      double[] ofPhones = new double[word.phones()];
      Arrays.setAll(ofPhones, phone -> confidence.ofPhone(index, phone, ofWord));
      Place.Said said = word.said();
      timed.add(
          new TimedWord(word.token(), said.word(), said.pronunciation(), own, ofWord, ofPhones));
    }
    return timed;
  }

  /** Words that cannot have been said there share the gap equally, with no confidence. */
  private List<TimedWord> spread(Crowd crowd, double start, double end) {
    int phones = Script.shortest(tokens.subList(crowd.from, crowd.to)) / ContextTree.STATES;
    List<TimedWord> timed = new ArrayList<>();
    int done = 0;
    for (int token = crowd.from; token < crowd.to; token++) {
      for (Word word : tokens.get(token).readings().get(0)) {
        Pronunciation usual = word.pronunciations().get(0);
        double[] edges = new double[usual.phones().size() + 1];
        for (int phone = 0; phone < edges.length; phone++) {
          edges[phone] =
              done + phone == phones ? end : start + (end - start) * (done + phone) / phones;
        }
        done += edges.length - 1;
        timed.add(new TimedWord(token, word, usual, edges, 0, new double[edges.length - 1]));
      }
    }
    return timed;
  }

  /** The start and end of each stretch of sound that no token and no note explains. */
  List<int[]> unexplained(int offset, int from) {
    List<int[]> stretches = new ArrayList<>();
    int next = from;
    for (Step step : path) {
      next = Math.max(next, step.place().token() + 1);
      if (step.place().isFiller()
          && !(next < tokens.size() && (tokens.get(next).afterNote() || forced.get(next)))
          && passage.speechFrames(step.start(), step.end()) >= SHORTEST_UNEXPLAINED) {
        stretches.add(new int[] {offset + step.start(), offset + step.end()});
      }
    }
    return stretches;
  }

  /** The runs of words between the fillers, with the pauses around them, less any squeezed in. */
  List<Excerpt> excerpts(int offset) {
    List<PathWord> words = PathWord.of(path);
    words.removeIf(word -> forced.get(word.token()) && word.isHurried());
    List<Excerpt> excerpts = new ArrayList<>();
    for (int first = 0, end = 1; first < words.size(); first = end++) {
      while (end < words.size() && follows(words.get(end - 1), words.get(end))) {
        end++;
      }
      PathWord head = words.get(first);
      PathWord last = words.get(end - 1);
      int start = isPause(head.first() - 1) ? path.get(head.first() - 1).start() : head.start();
      int stop = isPause(last.next()) ? path.get(last.next()).end() : last.end();
      excerpts.add(new Excerpt(offset + start, offset + stop, head.token(), last.token() + 1));
    }
    return excerpts;
  }

  private boolean follows(PathWord earlier, PathWord later) {
    return later.token() <= earlier.token() + 1
        && IntStream.range(earlier.next(), later.first())
            .allMatch(step -> isPause(step) || path.get(step).frames() < SHORTEST_UNEXPLAINED);
  }

  private boolean isPause(int step) {
    return step >= 0 && step < path.size() && path.get(step).row() == PhoneHmms.PAUSE_ROW;
  }
}
