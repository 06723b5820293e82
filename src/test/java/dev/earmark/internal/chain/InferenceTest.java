package dev.earmark.internal.chain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.internal.kernel.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class InferenceTest {
  private static Problem small(long seed) {
    Random random = new Random(seed);
    return Problem.random(random, 1 + random.nextInt(4), 1 + random.nextInt(6));
  }

  private static Posteriors smooth(Graph graph, Problem problem) {
    int[] lengths = {problem.frames()};
    return Window.cut(graph, lengths, 1, problem::slice).get(0).smooth(problem.nodes());
  }

  @Property(tries = 400, seed = "1")
  void totalsAndPosteriorsSumEveryPath(@ForAll long seed) {
    Problem problem = small(seed);
    Graph graph = problem.graph();
    double total = problem.logPartition();
    double[][] states = new double[problem.frames()][problem.states()];
    double[][] pairs = new double[problem.states()][problem.states()];
    for (int[] path : problem.paths()) {
      double probability = Math.exp(problem.score(path) - total);
      for (int t = 0; t < path.length; t++) {
        states[t][path[t]] += probability;
        pairs[path[Math.max(0, t - 1)]][path[t]] += t > 0 ? probability : 0;
      }
    }

    Posteriors found = smooth(graph, problem);
    Filter filter = new Filter(graph).accept(problem.nodes(), 0, problem.frames());
    Chain chain = problem.chain();
    assertThat(new double[] {found.logTotal(), filter.logTotal(), chain.logPartition()})
        .containsExactly(new double[] {total, total, total}, within(1e-10));
    for (int t = 0; t < problem.frames(); t++) {
      assertThat(column(found, t, problem.states())).containsExactly(states[t], within(1e-10));
      assertThat(chain.marginals(t)).containsExactly(states[t], within(1e-10));
    }
    assertThat(found.starts()).containsExactly(states[0], within(1e-10));
    assertThat(found.ends()).containsExactly(states[problem.frames() - 1], within(1e-10));
    assertThat(found.edges())
        .containsExactly(
            graph.edges().stream().mapToDouble(edge -> pairs[edge.from()][edge.to()]).toArray(),
            within(1e-10));
  }

  @Property(tries = 200, seed = "2")
  void bestPathsAreTheBestOfAll(@ForAll long seed) {
    Problem problem = small(seed);
    double[] expected =
        problem.paths().stream()
            .mapToDouble(path -> -problem.score(path))
            .filter(Double::isFinite)
            .sorted()
            .limit(5)
            .toArray();
    BestPaths best = new BestPaths(problem.graph(), 5);
    best.accept(problem.nodes(), problem.frames());
    for (List<BestPaths.Path> paths : List.of(best.finish(), problem.chain().bestPaths(5))) {
      assertThat(paths.stream().mapToDouble(path -> -path.score()).toArray())
          .containsExactly(expected, within(1e-9));
      assertThat(paths.stream().mapToDouble(path -> -problem.score(path.states())).toArray())
          .containsExactly(expected, within(1e-9));
    }
  }

  @Property(tries = 60, seed = "3")
  void windowsOfALongSequenceMatchTheWholeChain(@ForAll long seed) {
    Random random = new Random(seed);
    Problem problem = Problem.random(random, 2 + random.nextInt(3), 700 + random.nextInt(900));
    Graph graph = problem.graph();
    Chain whole = problem.chain();
    double total = 0;
    double[] edges = new double[graph.edges().size()];
    List<Window> windows = Window.cut(graph, new int[] {problem.frames()}, 4096, problem::slice);
    assertThat(windows).hasSizeGreaterThan(1);
    for (Window window : windows) {
      Posteriors found = window.smooth(problem.slice(window.from(), window.count()));
      total += found.logTotal();
      Arrays.setAll(edges, id -> edges[id] + found.edges()[id]);
      for (int t = 0; t < window.count(); t += 17) {
        assertThat(column(found, t, problem.states()))
            .containsExactly(whole.marginals(window.from() + t), within(1e-7));
      }
    }
    // Scores of both signs cancel in the total, so rounding goes by their size.
    double size =
        Arrays.stream(problem.nodes()).flatMapToDouble(Arrays::stream).map(Math::abs).sum();
    assertThat(total).isCloseTo(whole.logPartition(), within(1e-13 * size));
    var pairs = IntStream.range(0, problem.frames() - 1).mapToObj(whole::pairMarginals).toList();
    for (int id = 0; id < edges.length; id++) {
      Graph.Edge edge = graph.edges().get(id);
      double expected = pairs.stream().mapToDouble(pair -> pair[edge.from()][edge.to()]).sum();
      assertThat(edges[id]).isCloseTo(expected, within(1e-6));
    }
  }

  @Property(tries = 100, seed = "4")
  void theDecoderFindsTheViterbiPathWhateverItsStep(@ForAll long seed) {
    Random random = new Random(seed);
    Problem problem = Problem.random(random, 1 + random.nextInt(5), 1 + random.nextInt(300));
    var options = new Decoder.Options(1 + random.nextInt(40), 300, 1, Double.POSITIVE_INFINITY);
    var live = new Decoder.Options(options.step(), random.nextInt(9), 1, options.beam());
    Chain whole = problem.chain();
    BestPaths.Path best = whole.bestPaths(1).get(0);
    for (Decoder.Options chosen : List.of(options, live)) {
      List<Span> spans = new ArrayList<>();
      Decoder decoder = new Decoder(problem.graph(), chosen, spans::add);
      for (int t = 0; t < problem.frames(); t += 7) {
        int count = Math.min(7, problem.frames() - t);
        decoder.accept(problem.slice(t, count), count);
      }
      assertThat(decoder.finish()).isCloseTo(best.score(), within(1e-7));
      assertThat(spans.stream().map(s -> new BestPaths.Run(s.start(), s.end(), s.label())))
          .isEqualTo(best.runs());
      for (Span span : chosen.equals(options) ? spans : List.<Span>of()) {
        var frames = IntStream.range((int) span.start(), (int) span.end());
        double mean = frames.mapToDouble(t -> whole.marginals(t)[span.label()]).average().orElse(0);
        assertThat(span.confidence()).isCloseTo(mean, within(1e-7));
      }
    }
  }

  @Property(tries = 100, seed = "5")
  void theJunctionEqualsTheEdgesItStandsFor(@ForAll long seed) {
    Random random = new Random(seed);
    double[] exits = random.doubles(3).toArray();
    double[] entries = random.doubles(3).toArray();
    double[][] direct = new double[3][3];
    List<Graph.Edge> edges = new ArrayList<>();
    double[][] nodes = Rows.doubles(3, 5);
    for (int i = 0; i < 3; i++) {
      double exit = exits[i];
      Arrays.setAll(direct[i], j -> exit + entries[j]);
      Arrays.setAll(nodes[i], t -> random.nextGaussian());
      edges.add(new Graph.Edge(i, Graph.JUNCTION, exit, false));
      edges.add(new Graph.Edge(Graph.JUNCTION, i, entries[i], false));
    }
    Problem problem = new Problem(new double[3], direct, new double[3], nodes, 5);
    int[] own = {0, 1, 2};
    Graph joined = new Graph(own, own, problem.start(), edges, problem.end());

    Posteriors found = smooth(joined, problem);
    assertThat(found.logTotal()).isCloseTo(problem.logPartition(), within(1e-12));
    assertThat(column(found, 1, 3)).containsExactly(problem.chain().marginals(1), within(1e-12));
    assertThat(Arrays.stream(found.edges()).sum()).isCloseTo(2 * 4, within(1e-12));
    Decoder decoder = new Decoder(joined, Decoder.Options.WHOLE, span -> {});
    decoder.accept(nodes, 5);
    double best = problem.paths().stream().mapToDouble(problem::score).max().orElseThrow();
    assertThat(decoder.finish()).isCloseTo(best, within(1e-12));
  }

  private static double[] column(Posteriors found, int frame, int rows) {
    return IntStream.range(0, rows).mapToDouble(row -> found.rows()[row][frame]).toArray();
  }
}
