package dev.earmark.internal.chain;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The Viterbi path through a large, sparse graph. Only the states near each frame's best are scored
 * and followed, so the cost depends on the frames and not on the size of the graph.
 */
public final class BeamSearch {
  private final Graph graph;

  /** The edges into a state of this graph are those out of it in the other. */
  private final Graph outward;

  private final LazyScores scores;

  // A token is the best path into one state at one frame. These hold every frame's, in order.
  private int[] tokenStates = new int[1024];
  private int[] tokenParents = new int[1024];
  private int tokens;

  /** The scores of the last frame's tokens, which are those from {@code firstLive}. */
  private final double[] live;

  private int firstLive;

  /** For each live state, the frame at which its token entered it. */
  private final int[] entered;

  // The states that the next frame reaches, with each one's best score and the token it came from.
  private final int[] reached;
  private int reachedCount;
  private final double[] offers;
  private final int[] parents;

  private BeamSearch(Graph graph, LazyScores scores) {
    this.graph = graph;
    this.scores = scores;
    outward = graph.reversed();
    live = new double[graph.states];
    entered = new int[graph.states];
    reached = new int[graph.states];
    offers = graph.filled(Logs.ZERO);
    parents = new int[graph.states + 1];
  }

  /**
   * The state at each frame from {@code from} up to {@code to}, or null if no path that stays
   * within the beam can end there.
   *
   * @param beam paths this far below the best are dropped; infinity is exact
   * @param mostStates the beam narrows at a frame where more states than this lie within it
   */
  public static int @Nullable [] best(
      Graph graph, LazyScores scores, int from, int to, double beam, int mostStates) {
    BeamSearch search = new BeamSearch(graph, scores);
    for (int state = 0; state < graph.states; state++) {
      search.offer(state, graph.start[state], -1);
    }
    for (int frame = from; frame < to; frame++) {
      if (frame > from) {
        search.move(scores.opening(frame), beam);
      }
      search.observe(frame, beam, mostStates);
    }
    return search.path(to - from);
  }

  private void move(double opening, double beam) {
    for (int token = firstLive; token < tokens; token++) {
      follow(tokenStates[token], live[token - firstLive], token, opening, beam);
    }
    int junction = graph.states;
    if (offers[junction] > Logs.ZERO) {
      follow(junction, offers[junction], parents[junction], opening, beam);
      offers[junction] = Logs.ZERO;
    }
  }

  private void follow(int state, double score, int token, double opening, double beam) {
    for (int k = outward.firstInto[state]; k < outward.firstInto[state + 1]; k++) {
      double total = score + outward.scores[k];
      if (total > -beam) {
        offer(outward.sources[k], outward.opens[k] ? total + opening : total, token);
      }
    }
  }

  private void offer(int state, double score, int parent) {
    if (score > offers[state]) {
      if (offers[state] == Logs.ZERO && state < graph.states) {
        reached[reachedCount++] = state;
      }
      offers[state] = score;
      parents[state] = parent;
    }
  }

  /**
   * Adds the frame's node scores, and makes tokens of the best states, relative to the very best.
   */
  private void observe(int frame, double beam, int mostStates) {
    double best = Logs.ZERO;
    for (int i = 0; i < reachedCount; i++) {
      int state = reached[i];
      int row = graph.rows[state];
      if (parents[state] < 0 || tokenStates[parents[state]] != state) {
        entered[state] = frame;
      }
      live[i] =
          offers[state] + scores.node(row, frame) + scores.lingering(row, frame - entered[state]);
      offers[state] = Logs.ZERO;
      best = live[i] > best ? live[i] : best;
    }
    double floor = best - beam;
    if (reachedCount > mostStates) {
      floor = Math.max(floor, scoreOfRank(mostStates));
    }
    if (tokens + reachedCount > tokenStates.length) {
      tokenStates = Arrays.copyOf(tokenStates, 2 * (tokens + reachedCount));
      tokenParents = Arrays.copyOf(tokenParents, tokenStates.length);
    }
    firstLive = tokens;
    for (int i = 0; i < reachedCount; i++) {
      if (live[i] >= floor && live[i] > Logs.ZERO) {
        live[tokens - firstLive] = live[i] - best;
        tokenStates[tokens] = reached[i];
        tokenParents[tokens++] = parents[reached[i]];
      }
    }
    reachedCount = 0;
  }

  /** About the score that so many of the reached states beat, from a sample of them. */
  private double scoreOfRank(int rank) {
    int stride = 1 + reachedCount / 64;
    double[] sample = new double[reachedCount / stride];
    Arrays.setAll(sample, i -> live[i * stride]);
    Arrays.sort(sample);
    return sample[Math.max(0, sample.length - 1 - rank / stride)];
  }

  private int @Nullable [] path(int frames) {
    int winner = -1;
    double best = Logs.ZERO;
    for (int token = firstLive; token < tokens; token++) {
      double total = live[token - firstLive] + graph.end[tokenStates[token]];
      if (total > best) {
        best = total;
        winner = token;
      }
    }
    if (winner < 0) {
      return null;
    }
    int[] states = new int[frames];
    for (int frame = frames - 1; frame >= 0; frame--) {
      states[frame] = tokenStates[winner];
      winner = tokenParents[winner];
    }
    return states;
  }
}
