package dev.earmark.internal.chain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The n best state paths of a stream of frames, through a graph without a junction. */
public final class BestPaths {
  /** The frames from {@code start} up to {@code end}, all in one state. */
  public record Run(long start, long end, int state) {}

  /** A path and its log score. */
  public record Path(double score, List<Run> runs) {
    /** The state at each frame. */
    public int[] states() {
      int[] states = new int[Math.toIntExact(runs.get(runs.size() - 1).end)];
      runs.forEach(run -> Arrays.fill(states, (int) run.start, (int) run.end, run.state));
      return states;
    }
  }

  /** The latest run of a path. Not a record, whose methods would recurse down the history. */
  private static final class History {
    final int state;
    final long start;
    final @Nullable History previous;

    History(int state, long start, @Nullable History previous) {
      this.state = state;
      this.start = start;
      this.previous = previous;
    }
  }

  private record Token(double score, History history) {}

  private final Graph graph;
  private final int count;

  /** For each state, the best paths into it, best first. */
  private List<List<Token>> tokens = List.of();

  private long frame;

  /** Keeps the {@code count} best paths. */
  public BestPaths(Graph graph, int count) {
    this.graph = graph;
    this.count = count;
  }

  /** Takes the next frames, {@code nodes[row][0..frames)}. */
  public void accept(double[][] nodes, int frames) {
    for (int t = 0; t < frames; t++) {
      step(graph, nodes, t);
    }
  }

  /** Takes one frame, entered along the edges of another graph over the same states. */
  void step(Graph edges, double[][] nodes, int t) {
    List<List<Token>> next = new ArrayList<>(graph.states);
    for (int j = 0; j < graph.states; j++) {
      double node = nodes[graph.rows[j]][t];
      if (frame == 0) {
        next.add(List.of(new Token(graph.start[j] + node, new History(j, 0, null))));
      } else {
        next.add(merge(edges, j, node));
      }
    }
    tokens = next;
    frame++;
  }

  /** Merges the sorted lists of a state's predecessors. */
  private List<Token> merge(Graph edges, int state, double node) {
    int first = edges.firstInto[state];
    int[] taken = new int[edges.firstInto[state + 1] - first];
    List<Token> merged = new ArrayList<>();
    while (merged.size() < count) {
      int winner = -1;
      double best = Logs.ZERO;
      for (int k = 0; k < taken.length; k++) {
        List<Token> rivals = tokens.get(edges.sources[first + k]);
        if (taken[k] < rivals.size()
            && rivals.get(taken[k]).score + edges.scores[first + k] > best) {
          best = rivals.get(taken[k]).score + edges.scores[first + k];
          winner = k;
        }
      }
      if (winner < 0) {
        break;
      }
      History past = tokens.get(edges.sources[first + winner]).get(taken[winner]++).history;
      merged.add(
          new Token(best + node, past.state == state ? past : new History(state, frame, past)));
    }
    return merged;
  }

  /** The best paths that end here, best first. There are fewer than asked if no more exist. */
  public List<Path> finish() {
    return tokens.stream()
        .flatMap(List::stream)
        .map(token -> new Token(token.score + graph.end[token.history.state], token.history))
        .filter(token -> token.score > Logs.ZERO)
        .sorted(Comparator.comparingDouble(token -> -token.score))
        .limit(count)
        .map(this::path)
        .toList();
  }

  private Path path(Token token) {
    List<Run> runs = new ArrayList<>();
    long end = frame;
    for (History run = token.history; run != null; run = run.previous) {
      runs.add(new Run(run.start, end, run.state));
      end = run.start;
    }
    Collections.reverse(runs);
    return new Path(token.score, runs);
  }
}
