package dev.earmark.internal.chain;

import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The Viterbi path of a stream of frames, as segments with confidences. It passes a segment on as
 * soon as all surviving paths agree on it, so memory does not grow with the length.
 */
public final class Decoder {
  /**
   * How to decode.
   *
   * @param step frames decoded at a time; with {@code lag}, the delay of a live stream
   * @param lag frames of look-ahead behind each confidence; the path does not depend on it
   * @param scale multiplies all scores for the confidences alone
   * @param beam paths this far below the best are dropped; infinity is exact
   */
  public record Options(int step, int lag, double scale, double beam) {
    /** For input that is already there. */
    public static final Options WHOLE = new Options(4096, 512, 1, Double.POSITIVE_INFINITY);
  }

  /** For each state, the best path into it: its score, its last segment and that one's mass. */
  private static final class Tokens {
    final double[] scores;
    final double[] masses;
    final @Nullable Link[] links;

    // Only the states from first up to end are alive.
    int first;
    int end;

    Tokens(Graph graph) {
      scores = graph.filled(Logs.ZERO);
      masses = new double[graph.states + 1];
      links = new Link[graph.states + 1];
    }
  }

  private final Graph graph;
  private final Smoother smoother;
  private final double beam;
  private final Consumer<Span> sink;
  private final double[] labelPosteriors;

  // How far back and ahead any edge leads.
  private final int reachBack;
  private final int reachAhead;

  private Tokens tokens;
  private Tokens spare;
  private @Nullable Link agreed;
  private long frame;
  private double logScale;

  /** Decodes through a graph, and takes confidences from it. */
  public Decoder(Graph graph, Options options, Consumer<Span> sink) {
    this(graph, graph, options, sink);
  }

  /** Takes confidences from {@code rivals}, another graph over the same rows and labels. */
  public Decoder(Graph graph, Graph rivals, Options options, Consumer<Span> sink) {
    this.graph = graph;
    this.beam = options.beam();
    this.sink = sink;
    smoother = new Smoother(rivals, options.step(), options.lag(), options.scale(), this::decode);
    labelPosteriors = new double[Arrays.stream(graph.labels).max().orElse(0) + 1];
    int back = 0;
    int ahead = 0;
    for (Graph.Edge edge : graph.edges()) {
      boolean far = edge.from() == Graph.JUNCTION || edge.to() == Graph.JUNCTION;
      back = Math.max(back, far ? graph.states : edge.from() - edge.to());
      ahead = Math.max(ahead, far ? graph.states : edge.to() - edge.from());
    }
    reachBack = back;
    reachAhead = ahead;
    tokens = new Tokens(graph);
    spare = new Tokens(graph);
  }

  /** Takes the next frames, {@code nodes[row][0..count)}. */
  public void accept(double[][] nodes, int count) {
    smoother.accept(nodes, count);
  }

  /** Passes on the last segments. Returns the path's score: minus infinity if no path ends here. */
  public double finish() {
    smoother.finish();
    int winner = -1;
    double best = Logs.ZERO;
    for (int j = tokens.first; j < tokens.end; j++) {
      if (tokens.scores[j] + graph.end[j] > best) {
        best = tokens.scores[j] + graph.end[j];
        winner = j;
      }
    }
    if (winner >= 0) {
      new Link(-1, frame, tokens.links[winner], tokens.masses[winner]).detachPast().forEach(sink);
    }
    return best + logScale;
  }

  /** The segment after those passed on, as far as all survivors agree on it. No confidence yet. */
  public @Nullable Span open() {
    Link shared = agreed;
    if (shared == null) {
      return null;
    }
    long end = frame;
    for (int j = tokens.first; j < tokens.end; j++) {
      Link link = tokens.links[j];
      if (tokens.scores[j] > Logs.ZERO && link != null) {
        end = Math.min(end, link.startAfter(shared));
      }
    }
    return new Span(shared.start, end, shared.label, Double.NaN);
  }

  private void decode(double[][] nodes, double[][] posteriors, int count) {
    for (int t = 0; t < count; t++) {
      Arrays.fill(labelPosteriors, 0);
      for (int row = 0; row < graph.labels.length; row++) {
        labelPosteriors[graph.labels[row]] += posteriors[row][t];
      }
      if (frame == 0) {
        begin();
      } else {
        move();
      }
      observe(nodes, t);
      frame++;
    }
    agreed = null;
    boolean any = false;
    for (int j = tokens.first; j < tokens.end; j++) {
      if (tokens.scores[j] > Logs.ZERO) {
        agreed = any ? Link.common(agreed, tokens.links[j]) : tokens.links[j];
        any = true;
      }
    }
    if (agreed != null) {
      agreed.detachPast().forEach(sink);
    }
  }

  private void begin() {
    for (int j = 0; j < graph.states; j++) {
      tokens.scores[j] = graph.start[j];
      tokens.links[j] = new Link(graph.labels[graph.rows[j]], 0, null, 0);
    }
    tokens.end = graph.states;
  }

  private void move() {
    Tokens from = tokens;
    Tokens to = spare;
    Arrays.fill(to.scores, to.first, to.end, Logs.ZERO);
    to.first = Math.max(0, from.first - reachBack);
    to.end = Math.min(graph.states, from.end + reachAhead);
    pass(from, from, graph.states);
    for (int j = to.first; j < to.end; j++) {
      pass(from, to, j);
    }
    tokens = to;
    spare = from;
  }

  /** Gives a state the token of its best predecessor. */
  private void pass(Tokens from, Tokens to, int state) {
    double best = Logs.ZERO;
    int edge = -1;
    for (int k = graph.firstInto[state]; k < graph.firstInto[state + 1]; k++) {
      double score = from.scores[graph.sources[k]] + graph.scores[k];
      if (score > best) {
        best = score;
        edge = k;
      }
    }
    to.scores[state] = best;
    Link link = edge < 0 ? null : from.links[graph.sources[edge]];
    if (link != null) {
      double mass = from.masses[graph.sources[edge]];
      int label = state == graph.states ? link.label : graph.labels[graph.rows[state]];
      boolean opens = graph.opens[edge] || label != link.label;
      to.links[state] = opens ? new Link(label, frame, link, mass) : link;
      to.masses[state] = opens ? 0 : mass;
    }
  }

  private void observe(double[][] nodes, int t) {
    double[] scores = tokens.scores;
    double best = Logs.ZERO;
    for (int j = tokens.first; j < tokens.end; j++) {
      scores[j] += nodes[graph.rows[j]][t];
      tokens.masses[j] += labelPosteriors[graph.labels[graph.rows[j]]];
      if (scores[j] > best) {
        best = scores[j];
      }
    }
    logScale += best;
    for (int j = tokens.first; j < tokens.end; j++) {
      scores[j] = scores[j] - best > -beam ? scores[j] - best : Logs.ZERO;
    }
    while (tokens.first < tokens.end && scores[tokens.first] == Logs.ZERO) {
      tokens.first++;
    }
    while (tokens.first < tokens.end && scores[tokens.end - 1] == Logs.ZERO) {
      tokens.end--;
    }
  }
}
