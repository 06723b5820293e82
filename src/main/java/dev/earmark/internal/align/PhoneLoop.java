package dev.earmark.internal.align;

import dev.earmark.internal.chain.BeamSearch;
import dev.earmark.internal.chain.Decoder;
import dev.earmark.internal.chain.Filter;
import dev.earmark.internal.chain.Graph;
import dev.earmark.internal.chain.GraphBuilder;
import dev.earmark.internal.chain.Smoother;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.math.Frames;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** Any run of phones and pauses: the rival that a transcript's words are measured against. */
public final class PhoneLoop {
  private static final double PHONE_COST = 6;
  private static final double BEAM = 25;

  /** Neighbouring frames say much the same, so their scores count for this much in posteriors. */
  private static final double SCALE = 0.3;

  /**
   * The best run over some frames.
   *
   * @param scores the log density of each frame
   * @param phones the phone at each frame, or -1 in a pause
   */
  record Heard(double[] scores, int[] phones) {
    /** The phones in order, without pauses. */
    int[] sequence() {
      return IntStream.range(0, phones.length)
          .filter(t -> phones[t] >= 0 && (t == 0 || phones[t] != phones[t - 1]))
          .map(t -> phones[t])
          .toArray();
    }
  }

  private final GraphBuilder<Integer> builder = new GraphBuilder<>();
  private final PhoneHmms alone;
  private final Graph graph;

  PhoneLoop(PhoneHmms alone) {
    this.alone = alone;
    for (int phone = -1; phone < alone.phones(); phone++) {
      GraphBuilder.Copy<Integer> last = null;
      for (int state = 0; state < (phone < 0 ? 1 : ContextTree.STATES); state++) {
        int row = phone < 0 ? PhoneHmms.PAUSE_ROW : alone.row(phone, state, 0, 0);
        GraphBuilder.Copy<Integer> copy = builder.add(alone.unit(row), phone);
        if (last == null) {
          builder.linkFromJunction(copy, -PHONE_COST, false);
          builder.start(copy, 0);
        } else {
          builder.link(last, copy, 0, false);
        }
        builder.end(copy, 0);
        last = copy;
      }
      builder.linkToJunction(Objects.requireNonNull(last), 0);
    }
    graph = builder.build(new int[alone.rows()]);
  }

  Heard hear(StateScores states) {
    int frames = states.observations.frames;
    int[] path =
        Objects.requireNonNull(BeamSearch.best(graph, states, 0, frames, BEAM, graph.states()));
    double[] scores = new double[frames];
    int[] phones = new int[frames];
    for (int t = 0; t < frames; t++) {
      GraphBuilder.Copy<Integer> copy = builder.copyOf(path[t]);
      scores[t] = states.node(copy.unit().rows()[0], t);
      phones[t] = copy.label();
    }
    return new Heard(scores, phones);
  }

  /** The log-likelihood of some frames, summed over all runs. */
  public double logLikelihood(Frames cepstra) {
    Filter filter = new Filter(graph);
    feed(cepstra, (nodes, count) -> filter.accept(nodes, 0, count));
    return filter.logTotal();
  }

  /** Passes on blocks with a column for the posterior of a pause, and one for each phone. */
  public void trace(Frames cepstra, Consumer<Frames> sink) {
    Smoother.Sink byPhone =
        (nodes, posteriors, count) -> {
          double[][] columns = new double[1 + alone.phones()][count];
          for (int state = 0; state < graph.states(); state++) {
            GraphBuilder.Copy<Integer> copy = builder.copyOf(state);
            for (int t = 0; t < count; t++) {
              columns[1 + copy.label()][t] += posteriors[copy.unit().rows()[0]][t];
            }
          }
          sink.accept(Frames.ofColumns(columns, count));
        };
    Decoder.Options whole = Decoder.Options.WHOLE;
    Smoother smoother = new Smoother(graph, whole.step(), whole.lag(), SCALE, byPhone);
    feed(cepstra, smoother::accept);
    smoother.finish();
  }

  private void feed(Frames cepstra, ObjIntConsumer<double[][]> recursion) {
    for (int from = 0; from < cepstra.count(); from += Cutter.WINDOW) {
      Frames block = cepstra.slice(from, Math.min(cepstra.count(), from + Cutter.WINDOW));
      StateScores scores = new StateScores(alone, new Observations(block, SpeakerTransform.NONE));
      double[][] nodes = Rows.doubles(alone.rows(), block.count());
      for (int row = 0; row < nodes.length; row++) {
        for (int t = 0; t < block.count(); t++) {
          nodes[row][t] = scores.node(row, t);
        }
      }
      recursion.accept(nodes, block.count());
    }
  }
}
