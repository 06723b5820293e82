package dev.earmark.internal.align;

import dev.earmark.internal.align.WordGraph.Chain;
import dev.earmark.internal.chain.GraphBuilder;
import dev.earmark.internal.chain.GraphBuilder.Copy;
import dev.earmark.internal.lexicon.Token;
import dev.earmark.internal.lexicon.Word;
import java.util.ArrayList;
import java.util.List;

/**
 * The paths that read a run of tokens. A strict graph has only their words, and pauses. A lenient
 * one also has a filler in each gap, through which a path may pass over sound and over tokens.
 */
final class TranscriptGraph {
  /** How a graph may start and end. */
  enum Ends {
    /** With the first token and with the last. */
    FIXED,
    /** With the first token and anywhere: the text goes on past the frames. */
    OPEN_END,
    /** Anywhere. */
    OPEN
  }

  private static final double FILLER_COST = 30;

  /** What it costs to pass on to the long filler, whose frames are cheaper. */
  private static final double LONG_FILLER_COST = 60;

  /** The cost of passing over one token, and what each doubling of their number adds. */
  private static final double SKIP_COST = 30;

  private static final double LONGER_SKIP_COST = 8;

  private static final int LONGEST_SHORT_SKIP = 4;

  /** The long filler passes over any number of tokens, in a jump for each power of two in it. */
  private static final double JUMP_COST = 15;

  /** The chance of a reading, beside the usual one. */
  private static final double OTHER_READING = 0.1;

  private final WordGraph graph;
  private final List<Token> tokens;
  private final Ends ends;
  private final List<GraphBuilder.Unit> fillerUnits;
  private final List<Copy<Place>> fillers = new ArrayList<>();
  private final List<Copy<Place>> longFillers = new ArrayList<>();

  private TranscriptGraph(
      WordGraph graph, List<Token> tokens, Ends ends, List<GraphBuilder.Unit> fillerUnits) {
    this.graph = graph;
    this.tokens = tokens;
    this.ends = ends;
    this.fillerUnits = fillerUnits;
  }

  /** The tokens from {@code from} up to {@code to}, all spoken and nothing else. */
  static WordGraph strict(
      PhoneSet phones, PhoneHmms hmms, List<Token> tokens, int from, int to, Ends ends) {
    return new TranscriptGraph(new WordGraph(phones, hmms), tokens, ends, List.of()).lay(from, to);
  }

  /** The same with fillers, whose rows are the two after the HMMs' last. */
  static WordGraph lenient(
      PhoneSet phones, PhoneHmms hmms, List<Token> tokens, int from, int to, Ends ends) {
    double[] free = {0};
    List<GraphBuilder.Unit> units = new ArrayList<>();
    for (int row = hmms.rows(); row < hmms.rows() + 2; row++) {
      units.add(new GraphBuilder.Unit(new int[] {row}, free, new double[][] {free}, free));
    }
    return new TranscriptGraph(new WordGraph(phones, hmms), tokens, ends, units).lay(from, to);
  }

  private WordGraph lay(int from, int to) {
    List<Chain> before = List.of();
    for (int token = from; token <= to; token++) {
      List<Chain> firsts = new ArrayList<>();
      List<Chain> lasts = new ArrayList<>();
      if (token < to) {
        layToken(token, firsts, lasts);
      }
      boolean starts = token == from || ends == Ends.OPEN;
      boolean stops = token == to || ends != Ends.FIXED;
      Copy<Place> pause = layGap(before, firsts, token == from || token == to);
      if (starts) {
        graph.builder.start(pause, 0);
        graph.start(firsts, 0);
      }
      if (stops) {
        graph.builder.end(pause, 0);
        graph.end(before, 0);
      }
      if (!fillerUnits.isEmpty()) {
        boolean noted = token < tokens.size() && tokens.get(token).afterNote();
        for (Copy<Place> own : layFillers(before, pause, firsts, noted)) {
          graph.builder.end(own, stops ? 0 : -skipCost(to - token));
        }
        double skipped = starts ? 0 : skipCost(token - from);
        graph.builder.start(fillers.get(token - from), -FILLER_COST - skipped);
      }
      before = lasts;
    }
    return graph;
  }

  private void layToken(int token, List<Chain> firsts, List<Chain> lasts) {
    for (List<Word> reading : tokens.get(token).readings()) {
      List<Chain> before = graph.add(token, reading.get(0), firsts.isEmpty() ? 1 : OTHER_READING);
      firsts.addAll(before);
      for (Word word : reading.subList(1, reading.size())) {
        List<Chain> own = graph.add(token, word, 1);
        layGap(before, own, false);
        before = own;
      }
      lasts.addAll(before);
    }
  }

  private Copy<Place> layGap(List<Chain> before, List<Chain> after, boolean outermost) {
    Copy<Place> pause = outermost ? graph.margin() : graph.pauseAfter(before);
    if (outermost) {
      graph.leave(before, pause, 0);
    }
    graph.enter(pause, after, 0);
    graph.join(before, after, 0);
    return pause;
  }

  private List<Copy<Place>> layFillers(
      List<Chain> before, Copy<Place> pause, List<Chain> after, boolean noted) {
    Copy<Place> own = graph.builder.add(fillerUnits.get(0), Place.FILLER);
    Copy<Place> longer = graph.builder.add(fillerUnits.get(1), Place.FILLER);
    graph.builder.link(own, longer, -LONG_FILLER_COST, false);
    graph.builder.link(longer, own, 0, false);
    double cost = noted ? 0 : FILLER_COST;
    graph.leave(before, own, -cost);
    graph.enter(own, after, 0);
    graph.builder.link(pause, own, -cost, false);
    graph.builder.link(own, pause, 0, false);
    int gap = fillers.size();
    for (int skipped = 1; skipped <= gap; skipped *= 2) {
      if (skipped <= LONGEST_SHORT_SKIP) {
        graph.builder.link(fillers.get(gap - skipped), own, -skipCost(skipped), false);
      }
      graph.builder.link(longFillers.get(gap - skipped), longer, -JUMP_COST, false);
    }
    fillers.add(own);
    longFillers.add(longer);
    return List.of(own, longer);
  }

  private static double skipCost(int tokens) {
    return SKIP_COST + LONGER_SKIP_COST * Math.log(tokens) / Math.log(2);
  }
}
