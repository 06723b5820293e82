package dev.earmark.internal.align;

import dev.earmark.internal.chain.BeamSearch;
import dev.earmark.internal.chain.Graph;
import dev.earmark.internal.chain.GraphBuilder;
import dev.earmark.internal.chain.GraphBuilder.Copy;
import dev.earmark.internal.chain.LazyScores;
import dev.earmark.internal.lexicon.Pronunciation;
import dev.earmark.internal.lexicon.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays words out as the states of their phones, and joins them in the context of each other. */
final class WordGraph {
  /** A shorter silence between words is the closure of a stop. */
  static final int SHORTEST_PAUSE = 5;

  private static final double PAUSE_COST = 5;

  /** Neighbouring frames say much the same, so a probability must count this many times over. */
  static final double PRIOR_WEIGHT = 8;

  final GraphBuilder<Place> builder = new GraphBuilder<>();
  private final PhoneSet phones;
  private final PhoneHmms hmms;
  private final GraphBuilder.Unit pause;
  private @Nullable Graph graph;

  WordGraph(PhoneSet phones, PhoneHmms hmms) {
    this.phones = phones;
    this.hmms = hmms;
    int row = PhoneHmms.PAUSE_ROW;
    pause = GraphBuilder.Unit.held(row, SHORTEST_PAUSE, hmms.stay(row));
  }

  /** One pronunciation. Its first and last states have a copy for each row that neighbours need. */
  final class Chain {
    private final Place.Said said;
    private final double logChance;
    private final List<Copy<Place>> inner = new ArrayList<>();
    private final Map<Integer, Copy<Place>> entries = new HashMap<>();
    private final Map<Integer, Copy<Place>> exits = new HashMap<>();

    private Chain(Place.Said said, double chance) {
      this.said = said;
      logChance = PRIOR_WEIGHT * Math.log(chance * said.pronunciation().weight());
      for (int index = 1; index < ContextTree.STATES * said.phones().length - 1; index++) {
        inner.add(add(index, row(index, ContextTree.UNSEEN)));
        if (index > 1) {
          boolean opens = index % ContextTree.STATES == 0;
          builder.link(inner.get(index - 2), inner.get(index - 1), 0, opens);
        }
      }
    }

    private int row(int index, int outside) {
      int phone = index / ContextTree.STATES;
      int state = index % ContextTree.STATES;
      int[] own = said.phones();
      int left = neighbour(own, phone, state, true, outside);
      return hmms.row(own[phone], state, left, neighbour(own, phone, state, false, outside));
    }

    private Copy<Place> add(int index, int row) {
      Place place = new Place(said, index / ContextTree.STATES, index % ContextTree.STATES);
      return builder.add(hmms.unit(row), place);
    }

    /** The first state, after a neighbour. */
    Copy<Place> entry(int neighbour) {
      return entries.computeIfAbsent(
          row(0, neighbour),
          row -> {
            Copy<Place> copy = add(0, row);
            builder.link(copy, inner.get(0), logChance, false);
            return copy;
          });
    }

    /** The last state, before a neighbour. */
    Copy<Place> exit(int neighbour) {
      return exits.computeIfAbsent(
          row(inner.size() + 1, neighbour),
          row -> {
            Copy<Place> copy = add(inner.size() + 1, row);
            builder.link(inner.get(inner.size() - 1), copy, 0, false);
            return copy;
          });
    }
  }

  /** What a state of a word's phone sees to one side, given what lies outside the word there. */
  static int neighbour(int[] phones, int phone, int state, boolean left, int outside) {
    int other = left ? phone - 1 : phone + 1;
    if (other >= 0 && other < phones.length) {
      return ContextTree.inWord(phones[other]);
    }
    return state == (left ? 0 : ContextTree.STATES - 1) ? outside : ContextTree.UNSEEN;
  }

  /** Adds each pronunciation of a word that has this chance beside its rivals. */
  List<Chain> add(int token, Word word, double chance) {
    List<Chain> chains = new ArrayList<>();
    for (Pronunciation pronunciation : word.pronunciations()) {
      int[] numbers = new int[pronunciation.phones().size()];
      Arrays.setAll(numbers, phone -> phones.number(pronunciation.phones().get(phone)));
      chains.add(new Chain(new Place.Said(token, word, pronunciation, numbers), chance));
    }
    return chains;
  }

  /** Lets words follow others at once. */
  void join(List<Chain> earlier, List<Chain> later, double logScore) {
    for (Chain from : earlier) {
      int last = ContextTree.acrossWords(from.said.phones()[from.said.phones().length - 1]);
      for (Chain to : later) {
        int first = ContextTree.acrossWords(to.said.phones()[0]);
        builder.link(from.exit(first), to.entry(last), logScore, true);
      }
    }
  }

  /** Adds a pause that may follow some words. */
  Copy<Place> pauseAfter(List<Chain> words) {
    Copy<Place> copy = builder.add(pause, Place.PAUSE);
    leave(words, copy, -PAUSE_COST);
    return copy;
  }

  /** Adds a pause of any length, for the ends of a recording. */
  Copy<Place> margin() {
    return builder.add(hmms.unit(PhoneHmms.PAUSE_ROW), Place.PAUSE);
  }

  /** Lets something that is no word follow words. */
  void leave(List<Chain> words, Copy<Place> gap, double logScore) {
    words.forEach(word -> builder.link(word.exit(ContextTree.PAUSE), gap, logScore, true));
  }

  /** Lets words follow something that is no word. */
  void enter(Copy<Place> gap, List<Chain> words, double logScore) {
    words.forEach(word -> builder.link(gap, word.entry(ContextTree.PAUSE), logScore, true));
  }

  void start(List<Chain> words, double logScore) {
    words.forEach(word -> builder.start(word.entry(ContextTree.PAUSE), logScore));
  }

  void end(List<Chain> words, double logScore) {
    words.forEach(word -> builder.end(word.exit(ContextTree.PAUSE), logScore));
  }

  private synchronized Graph graph() {
    if (graph == null) {
      graph = builder.build(new int[0]);
    }
    return graph;
  }

  /** The best path over some frames, or nothing if none within the beam can end there. */
  List<Step> best(LazyScores scores, int from, int to, double beam, int mostStates) {
    int[] states = BeamSearch.best(graph(), scores, from, to, beam, mostStates);
    List<Step> steps = new ArrayList<>();
    for (int start = 0, end = 0; states != null && start < states.length; start = end) {
      Copy<Place> copy = builder.copyOf(states[start]);
      while (end < states.length && builder.copyOf(states[end]).first() == copy.first()) {
        end++;
      }
      steps.add(new Step(copy.label(), copy.unit().rows()[0], from + start, from + end));
    }
    return steps;
  }
}
