package dev.earmark.internal.chain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PrunedSearchTest {
  private static LazyScores lazily(double[][] nodes, double[] openings) {
    return new LazyScores() {
      @Override
      public double node(int row, int frame) {
        return nodes[row][frame];
      }

      @Override
      public double opening(int frame) {
        return openings[frame];
      }
    };
  }

  @Property(tries = 300, seed = "1")
  void anEndlessBeamFindsTheBestOfAllPaths(@ForAll long seed) {
    Random random = new Random(seed);
    Problem problem = Problem.random(random, 1 + random.nextInt(4), 1 + random.nextInt(6));
    LazyScores scores = lazily(problem.nodes(), new double[problem.frames()]);
    int[] found =
        BeamSearch.best(
            problem.graph(), scores, 0, problem.frames(), Double.POSITIVE_INFINITY, 100);
    double best = problem.paths().stream().mapToDouble(problem::score).max().orElseThrow();
    assertThat(problem.score(found)).isCloseTo(best, within(1e-9));
  }

  @Test
  void aPathThroughTheJunctionLeadsBackToItsCopiesLabels() {
    GraphBuilder<String> builder = new GraphBuilder<>();
    for (String label : List.of("a", "b")) {
      var copy = builder.add(GraphBuilder.Unit.held(builder.states() / 2, 2, 0.5), label);
      builder.start(copy, 0);
      builder.end(copy, 0);
      builder.linkToJunction(copy, 0);
      builder.linkFromJunction(copy, -1, true);
    }
    // The second row wins one frame alone, which is too short for its unit, and then three.
    double[][] nodes = {{0, 0, -5, 0, 0, -9, -9, -9}, {-9, -9, 0, -9, -9, 0, 0, 0}};
    int[] path =
        BeamSearch.best(builder.build(new int[2]), lazily(nodes, new double[8]), 0, 8, 50, 100);
    assertThat(Arrays.stream(path).mapToObj(state -> builder.copyOf(state).label()))
        .containsExactly("a", "a", "a", "a", "a", "b", "b", "b");
  }

  @Property(tries = 200, seed = "2")
  void crossingsAreTheMeansOverEveryPathWithinReach(@ForAll long seed) {
    Random random = new Random(seed);
    int frames = 4 + random.nextInt(8);
    int reach = 1 + random.nextInt(5);
    int second = 1 + random.nextInt(frames - 2);
    int third = second + 1 + random.nextInt(frames - second - 1);
    double[][] nodes = new double[3][];
    Arrays.setAll(nodes, row -> random.doubles(frames, -4, 0).toArray());
    double[] openings = random.doubles(frames).toArray();
    Crossings.Stay[] stays = {
      new Crossings.Stay(0, 0, -0.1, true),
      new Crossings.Stay(1, second, -0.7, false),
      new Crossings.Stay(2, third, -0.3, true)
    };
    double[] sums = new double[3];
    for (int a = Math.max(1, second - reach); a <= second + reach; a++) {
      for (int b = Math.max(a + 1, third - reach); b <= Math.min(frames - 1, third + reach); b++) {
        double score = openings[b];
        for (int t = 0; t < frames; t++) {
          int row = t < a ? 0 : t < b ? 1 : 2;
          score += nodes[row][t] + stays[row].logStay();
        }
        sums[0] += Math.exp(score);
        sums[1] += a * Math.exp(score);
        sums[2] += b * Math.exp(score);
      }
    }
    assertThat(Crossings.expected(stays, frames, lazily(nodes, openings), reach))
        .containsExactly(new double[] {0, sums[1] / sums[0], sums[2] / sums[0]}, within(1e-9));
  }
}
