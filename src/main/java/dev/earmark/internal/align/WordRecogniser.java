package dev.earmark.internal.align;

import dev.earmark.internal.align.WordGraph.Chain;
import dev.earmark.internal.chain.GraphBuilder.Copy;
import dev.earmark.internal.chain.LazyScores;
import dev.earmark.internal.lexicon.Lexicon;
import dev.earmark.math.Frames;
import dev.earmark.math.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the likeliest words of a bigram in frames of any length. Safe to share among threads. */
public final class WordRecogniser {
  private static final double BIGRAM_WEIGHT = 14;
  private static final double WORD_COST = 10;
  private static final double BEAM = 250;
  private static final int MOST_STATES = 3000;

  /** With more words, only the pairs that were seen are joined in each other's context. */
  private static final int MOST_WORDS_IN_ALL_PAIRS = 200;

  /** A long recording is cut where so many frames are quietest. */
  private static final int QUIET_FRAMES = 20;

  private final Aligner aligner;
  private final PhoneHmms hmms;
  private final WordGraph graph;
  private final Bigram.Chances chances;
  private final Map<String, List<Chain>> chains = new LinkedHashMap<>();

  public WordRecogniser(Acoustics model, Lexicon lexicon, Bigram bigram) {
    aligner = new Aligner(model);
    hmms = model.inContext();
    graph = new WordGraph(model.phones(), hmms);
    chances = bigram.chances();
    for (String word : bigram.words()) {
      chains.put(word, graph.add(chains.size(), lexicon.word(word), 1));
    }
    Copy<Place> opening = graph.margin();
    Copy<Place> closing = graph.margin();
    graph.builder.start(opening, 0);
    graph.builder.end(opening, score(chances.backoff(Bigram.EDGE)));
    graph.builder.end(closing, 0);
    chains.forEach(
        (word, own) -> {
          graph.start(own, score(chances.of(Bigram.EDGE, word)));
          graph.enter(opening, own, score(chances.of(Bigram.EDGE, word)));
          graph.end(own, score(chances.of(word, Bigram.EDGE)));
          graph.leave(own, closing, score(chances.of(word, Bigram.EDGE)));
          layFollowers(word, own);
        });
  }

  private void layFollowers(String word, List<Chain> own) {
    Copy<Place> pause = graph.pauseAfter(own);
    boolean all = chains.size() <= MOST_WORDS_IN_ALL_PAIRS;
    for (String next : all ? chains.keySet() : chances.seenAfter(word)) {
      List<Chain> later = chains.getOrDefault(next, List.of());
      graph.join(own, later, score(chances.of(word, next)));
      graph.enter(pause, later, score(chances.of(word, next)));
    }
    if (!all) {
      double backoff = BIGRAM_WEIGHT * Math.log(chances.backoff(word));
      graph.builder.linkToJunction(pause, backoff);
      for (Chain chain : own) {
        graph.builder.linkToJunction(chain.exit(ContextTree.PAUSE), backoff);
        graph.builder.linkFromJunction(
            chain.entry(ContextTree.PAUSE), score(chances.novel(word)), true);
      }
    }
  }

  private static double score(double chance) {
    return BIGRAM_WEIGHT * Math.log(chance) - WORD_COST;
  }

  /** What the likeliest words at the start of some frames say about their speaker. */
  public SpeakerStatistics listen(Frames cepstra) {
    Frames start = cepstra.slice(0, Math.min(cepstra.count(), Cutter.WINDOW));
    var scores = new StateScores(hmms, new Observations(start, SpeakerTransform.NONE));
    SpeakerStatistics speaker = new SpeakerStatistics();
    speaker.add(search(scores, start.count()).stream().filter(Step::inWord).toList(), scores);
    return speaker;
  }

  /** The words in order. Without a speaker, each piece of the frames is adapted to on its own. */
  public List<TimedWord> recognise(Frames cepstra, @Nullable SpeakerStatistics speaker) {
    List<Integer> cuts = cuts(cepstra);
    return Parallel.map(
            cuts.size() - 1,
            i -> recognise(cepstra.slice(cuts.get(i), cuts.get(i + 1)), cuts.get(i), speaker))
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private List<TimedWord> recognise(Frames piece, int start, @Nullable SpeakerStatistics speaker) {
    Passage passage = aligner.passage(piece, speaker != null ? speaker : listen(piece));
    List<Step> path = search(passage, passage.frames());
    if (path.isEmpty()) {
      return List.of();
    }
    double[] edges = Edges.expected(path, passage, passage.inContext);
    Arrays.setAll(edges, index -> edges[index] + start);
    return Placement.timed(passage, path, new BitSet(), edges);
  }

  private List<Step> search(LazyScores scores, int frames) {
    List<Step> path = graph.best(scores, 0, frames, BEAM, MOST_STATES);
    return path.isEmpty() ? graph.best(scores, 0, frames, 4 * BEAM, 4 * MOST_STATES) : path;
  }

  private static List<Integer> cuts(Frames cepstra) {
    List<Integer> cuts = new ArrayList<>(List.of(0));
    for (int start = 0; cepstra.count() - start > Cutter.WINDOW; cuts.add(start)) {
      start = quietest(cepstra, start + Cutter.WINDOW / 2, start + Cutter.WINDOW - QUIET_FRAMES);
    }
    cuts.add(cepstra.count());
    return cuts;
  }

  /** The middle of the quietest run of frames that starts between two. */
  private static int quietest(Frames cepstra, int from, int to) {
    int quietest = from;
    double least = Double.POSITIVE_INFINITY;
    for (int t = from; t < to; t++) {
      double level = 0;
      for (int ahead = 0; ahead < QUIET_FRAMES; ahead++) {
        level += cepstra.get(t + ahead, 0);
      }
      quietest = level < least ? t : quietest;
      least = Math.min(least, level);
    }
    return quietest + QUIET_FRAMES / 2;
  }
}
