package dev.earmark.internal.chain;

import dev.earmark.internal.kernel.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A random chain, with answers found by enumerating every path. */
record Problem(double[] start, double[][] edges, double[] end, double[][] nodes, int frames) {
  /** Scores spread from mild to far past underflow, with none, some or most moves forbidden. */
  static Problem random(Random random, int states, int frames) {
    double spread = new double[] {1, 30, 2000}[random.nextInt(3)];
    double forbidden = new double[] {0, 0.2, 0.6}[random.nextInt(3)];
    double[][] edges = new double[states][];
    double[][] nodes = Rows.doubles(states, frames);
    for (int i = 0; i < states; i++) {
      edges[i] = scores(random, states, random.nextInt(9) == 0 ? spread : 2, forbidden);
      edges[i][i] = random.nextGaussian();
      System.arraycopy(scores(random, frames, spread, 0), 0, nodes[i], 0, frames);
    }
    double[] start = scores(random, states, 2, forbidden);
    double[] end = scores(random, states, spread, forbidden);
    start[0] = 0;
    end[0] = 0;
    return new Problem(start, edges, end, nodes, frames);
  }

  private static double[] scores(Random random, int count, double spread, double forbidden) {
    double[] scores = new double[count];
    Arrays.setAll(
        scores, i -> random.nextDouble() < forbidden ? Logs.ZERO : spread * random.nextGaussian());
    return scores;
  }

  int states() {
    return start.length;
  }

  Graph graph() {
    return Graph.of(start, edges, end);
  }

  double[][] slice(int from, int count) {
    double[][] slice = Rows.doubles(states(), count);
    for (int i = 0; i < states(); i++) {
      System.arraycopy(nodes[i], from, slice[i], 0, count);
    }
    return slice;
  }

  Chain chain() {
    double[] first = new double[states()];
    Arrays.setAll(first, j -> start[j] + nodes[j][0]);
    double[][][] moves = new double[frames - 1][states()][states()];
    for (int t = 1; t < frames; t++) {
      for (int i = 0; i < states(); i++) {
        for (int j = 0; j < states(); j++) {
          moves[t - 1][i][j] = edges[i][j] + nodes[j][t];
        }
      }
    }
    return new Chain(first, moves, end);
  }

  List<int[]> paths() {
    List<int[]> paths = new ArrayList<>();
    for (int code = 0; code < Math.pow(states(), frames); code++) {
      int[] path = new int[frames];
      int rest = code;
      for (int t = 0; t < frames; t++) {
        path[t] = rest % states();
        rest /= states();
      }
      paths.add(path);
    }
    return paths;
  }

  double score(int[] path) {
    double score = start[path[0]] + end[path[frames - 1]];
    for (int t = 0; t < frames; t++) {
      score += nodes[path[t]][t] + (t > 0 ? edges[path[t - 1]][path[t]] : 0);
    }
    return score;
  }

  double logPartition() {
    double[] scores = paths().stream().mapToDouble(this::score).toArray();
    double best = Arrays.stream(scores).max().orElseThrow();
    return best + Math.log(Arrays.stream(scores).map(score -> Math.exp(score - best)).sum());
  }
}
