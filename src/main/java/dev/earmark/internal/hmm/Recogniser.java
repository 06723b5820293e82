package dev.earmark.internal.hmm;

import dev.earmark.hmm.Hmm;
import dev.earmark.hmm.HmmSet;
import dev.earmark.internal.chain.Decoder;
import dev.earmark.internal.chain.Filter;
import dev.earmark.internal.chain.Graph;
import dev.earmark.internal.chain.Smoother;
import dev.earmark.internal.chain.Span;
import dev.earmark.internal.gmm.Densities;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.math.FrameStream;
import dev.earmark.math.Frames;
import dev.earmark.math.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;

/**
 * Scores and decodes streams of frames of any length with a set of HMMs. Densities run on all
 * cores, a few blocks ahead of the recursion. Safe to share among threads.
 */
public final class Recogniser {
  /** From this many frames, a block's HMMs are worth scoring on separate threads. */
  private static final int PARALLEL_FRAMES = 500;

  /** The log-likelihood of so many frames under each HMM: minus infinity if it has no path. */
  public record Scores(long frames, double[] logLikelihoods) {}

  private record Block(double[][] nodes, int count) {}

  private final HmmSet set;
  private final double confidenceScale;

  /** Every path: the lone HMM's, or the loop over the labels. */
  private final UnitGraph free;

  private final List<UnitGraph> words = new ArrayList<>();
  private final Densities densities;

  /** Log densities are multiplied by {@code confidenceScale} for the confidences of segments. */
  public Recogniser(HmmSet set, double confidenceScale) {
    this.set = set;
    this.confidenceScale = confidenceScale;
    for (Hmm hmm : set.hmms()) {
      words.add(UnitGraph.sequence(set, new Transcript(List.of(hmm.label()), true), false));
    }
    free = set.isLone() ? words.get(0) : UnitGraph.loop(set);
    densities = new Densities(free.mixtures);
  }

  /** Scores the frames under each HMM, with the silence allowed before and after it. */
  public Scores score(FrameStream frames) {
    Filter[] filters = new Filter[words.size()];
    for (int word = 0; word < filters.length; word++) {
      filters[word] = new Filter(words.get(word).graph);
    }
    long total =
        feed(
            frames,
            (nodes, count) -> {
              IntConsumer step =
                  word ->
                      filters[word].accept(words.get(word).select(nodes, free.firstRows), 0, count);
              if (count >= PARALLEL_FRAMES) {
                Parallel.forEach(filters.length, step);
                return;
              }
              for (int word = 0; word < filters.length; word++) {
                step.accept(word);
              }
            });
    double[] logLikelihoods = new double[filters.length];
    for (int word = 0; word < filters.length; word++) {
      logLikelihoods[word] = filters[word].logTotal();
    }
    return new Scores(total, logLikelihoods);
  }

  /** Passes on the best path: a lone HMM's states, or else units. False if there is none. */
  public boolean decode(FrameStream frames, Consumer<Span> sink) {
    Decoder.Options options = options(Double.POSITIVE_INFINITY);
    return decode(frames, new Decoder(free.graph, options, sink));
  }

  /** As {@link #decode}, where a span's label is the row of its state among all the units'. */
  public boolean decodeStates(FrameStream frames, Consumer<Span> sink) {
    Decoder.Options options = options(Double.POSITIVE_INFINITY);
    return decode(frames, new Decoder(free.graph.labelledByRow(), options, sink));
  }

  /**
   * Passes on the best path that spells a transcript, or returns false if none stays within the
   * beam. Confidences are against all labels, so they fall where the transcript is wrong.
   *
   * @param byState whether the spans are those of states, and not of labels
   */
  public boolean align(
      FrameStream frames,
      Transcript transcript,
      boolean byState,
      double beam,
      Consumer<Span> sink) {
    Graph spelt = UnitGraph.sequence(set, transcript, true).graph;
    Graph rivals = byState ? free.graph.labelledByRow() : free.graph;
    return decode(
        frames, new Decoder(byState ? spelt.labelledByRow() : spelt, rivals, options(beam), sink));
  }

  private Decoder.Options options(double beam) {
    Decoder.Options whole = Decoder.Options.WHOLE;
    return new Decoder.Options(whole.step(), whole.lag(), confidenceScale, beam);
  }

  private boolean decode(FrameStream frames, Decoder decoder) {
    feed(frames, decoder::accept);
    return decoder.finish() > Double.NEGATIVE_INFINITY;
  }

  /**
   * Passes on blocks with a column for the posterior of each state, and a last one for the frame's
   * log-likelihood given those before it. That column sums to the total. False if there is no path.
   */
  public boolean trace(FrameStream frames, Consumer<Frames> sink) {
    int rows = densities.states();
    Filter filter = new Filter(free.graph);
    List<double[][]> held = new ArrayList<>();
    int step = Decoder.Options.WHOLE.step();
    Smoother.Sink collector =
        (nodes, posteriors, count) -> {
          double[][] columns = new double[rows + 1][];
          Arrays.setAll(
              columns,
              row -> row < rows ? Arrays.copyOf(posteriors[row], count) : new double[count]);
          filter.acceptEach(nodes, count, columns[rows]);
          // Only now, as a sink that calls the model overwrites this thread's posteriors.
          held.forEach(earlier -> sink.accept(Frames.ofColumns(earlier, earlier[0].length)));
          held.clear();
          held.add(columns);
        };
    Smoother smoother = new Smoother(free.graph, step, step, 1, collector);
    feed(frames, smoother::accept);
    smoother.finish();
    if (filter.logTotal() == Double.NEGATIVE_INFINITY) {
      return false;
    }
    // The last frame also carries the chance of ending where it does.
    double[] last = held.get(0)[rows];
    last[last.length - 1] += filter.logTotal() - filter.logPrefix();
    sink.accept(Frames.ofColumns(held.get(0), last.length));
    return true;
  }

  /** Hands the log densities of each block to a recursion, in order. Returns the frame count. */
  private long feed(FrameStream frames, ObjIntConsumer<double[][]> recursion) {
    int most = Math.max(16, Math.min(4096, (1 << 18) / densities.states()));
    long total = 0;
    Iterator<Block> blocks = Parallel.mapOrdered(frames.blocks(most), this::densities);
    while (blocks.hasNext()) {
      Block block = blocks.next();
      recursion.accept(block.nodes, block.count);
      total += block.count;
    }
    return total;
  }

  private Block densities(Frames frames) {
    double[][] nodes = Rows.doubles(densities.states(), frames.count());
    densities.score(frames, nodes);
    return new Block(nodes, frames.count());
  }
}
