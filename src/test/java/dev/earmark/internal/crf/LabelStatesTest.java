package dev.earmark.internal.crf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.crf.CrfOptions;
import dev.earmark.internal.chain.BestPaths;
import dev.earmark.internal.chain.Filter;
import dev.earmark.internal.chain.Span;
import dev.earmark.internal.math.Sequence;
import dev.earmark.internal.optim.Objective;
import dev.earmark.math.Frames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LabelStatesTest {
  private static Crf random(int[] edgeFrames, Random random) {
    return Toy.random(new Shape(2, new LabelStates(edgeFrames), 0, 1), random);
  }

  /** Every way to cut so many frames into labelled segments that the states can express. */
  private static void enumerate(int[] edges, int frames, List<Span> head, List<List<Span>> all) {
    long at = head.isEmpty() ? 0 : head.get(head.size() - 1).end();
    if (at == frames) {
      all.add(head);
    }
    for (int label = 0; label < edges.length; label++) {
      boolean repeats = at > 0 && head.get(head.size() - 1).label() == label;
      for (long end = at + 1; end <= frames && !(repeats && edges[label] == 0); end++) {
        if (end - at > 1 || edges[label] == 0 || at == 0 || end == frames) {
          List<Span> longer = new ArrayList<>(head);
          longer.add(new Span(at, end, label, Double.NaN));
          enumerate(edges, frames, longer, all);
        }
      }
    }
  }

  private static short[] targets(List<Span> spans, int frames) {
    short[] targets = new short[frames];
    for (Span span : spans) {
      int start = (int) span.start();
      boolean touches = start > 0 && Targets.label(targets[start - 1]) == span.label();
      Arrays.fill(targets, start, (int) span.end(), (short) span.label());
      targets[start] = touches ? Targets.touching(span.label()) : targets[start];
    }
    return targets;
  }

  private static int rowOf(int state, int[] edges) {
    int first = state > 2 * edges[0] ? 2 * edges[0] + 1 : 0;
    int frames = edges[first == 0 ? 0 : 1];
    int index = state - first;
    int part = index < frames ? Math.min(index, 1) : Math.min(frames, 2) + (index > frames ? 1 : 0);
    return Math.min(first, 4) + part;
  }

  @Property(seed = "1", tries = 25)
  void eachLabellingHasOnePathAndThatPathsProbability(@ForAll long seed) {
    Random random = new Random(seed);
    int[] edges = {random.nextInt(4), random.nextInt(3)};
    Crf crf = random(edges, random);
    int count = 1 + random.nextInt(8);
    Frames frames = Toy.sequence(count, 2, 2, random).frames();
    List<List<Span>> all = new ArrayList<>();
    enumerate(edges, count, List.of(), all);
    BestPaths best = new BestPaths(crf.graph(), 1000);
    Filter filter = new Filter(crf.graph());
    crf.score(
        frames.stream(),
        false,
        (scores, length) -> {
          best.accept(scores, length);
          filter.accept(scores, 0, length);
        });
    List<BestPaths.Path> paths = best.finish();
    assertThat(paths.stream().map(crf.shape().states()::spans))
        .containsExactlyInAnyOrderElementsOf(all);
    for (BestPaths.Path path : paths) {
      short[] targets = targets(crf.shape().states().spans(path), count);
      double expected = path.score() - filter.logTotal();
      assertThat(crf.logProbability(frames.stream(), t -> targets[(int) t]))
          .isCloseTo(expected, within(1e-9));
      int[] states = path.states();
      for (int t = 0; t < count; t++) {
        assertThat(crf.shape().states().row(targets, t)).isEqualTo(rowOf(states[t], edges));
      }
      Piece piece = Piece.whole(new Sequence<>("path", frames, targets), crf);
      assertThat(-Loss.ofSequences(crf, false).of(List.of(piece)).value)
          .isCloseTo(expected, within(1e-9));
    }
  }

  @Property(seed = "2", tries = 200)
  void anyTargetsHaveAPath(@ForAll long seed) {
    Random random = new Random(seed);
    Crf crf = random(new int[] {random.nextInt(4), random.nextInt(3), 1}, random);
    short[] targets = new short[1 + random.nextInt(15)];
    for (int t = 0; t < targets.length; t++) {
      int label = random.nextInt(4) - 1;
      boolean touches =
          t > 0 && label >= 0 && Targets.label(targets[t - 1]) == label && random.nextBoolean();
      targets[t] = touches ? Targets.touching(label) : (short) label;
    }
    Frames frames = Toy.sequence(targets.length, 2, 2, random).frames();
    assertThat(crf.logProbability(frames.stream(), t -> targets[(int) t])).isFinite();
  }

  @Test
  void gradientMatchesFiniteDifferencesWithManyLabels() {
    Random random = new Random(3);
    Crf crf = random(new int[] {2, 0, 1, 3, 1, 2, 1}, random);
    Sequence<short[]> data = Toy.sequence(60, 2, 7, random);
    data.target()[31] = Targets.touching(data.target()[30]);
    Arrays.fill(data.target(), 40, 45, Targets.UNKNOWN);
    Objective objective = Toy.trainer(List.of(data), CrfOptions.defaults()).objective(crf);
    double[] gradient = new double[crf.shape().weightCount()];
    double here = objective.evaluate(crf.point(), gradient);
    for (int i = 0; i < gradient.length; i++) {
      double[] moved = crf.point();
      moved[i] += 1e-6;
      double there = objective.evaluate(moved, new double[moved.length]);
      assertThat(gradient[i]).isCloseTo((there - here) / 1e-6, within(1e-5));
    }
  }

  /** Scores hundreds apart make the shared sums underflow, and they must then be taken in logs. */
  @ParameterizedTest
  @ValueSource(doubles = {1, 2000})
  void logPartitionOfManyLabelsIsThatOfThePlainRecursion(double scale) {
    Random random = new Random(4);
    Crf drawn = random(new int[] {1, 1, 2, 1, 1, 1, 1}, random);
    Crf crf = drawn.withWeights(Arrays.stream(drawn.weights()).map(w -> scale * w).toArray());
    double[][] nodes = new double[crf.shape().states().rows()][];
    Arrays.setAll(nodes, row -> random.doubles(32, -scale, scale).toArray());
    Filter frameByFrame = new Filter(crf.graph());
    frameByFrame.acceptEach(nodes, 30, new double[30]);
    assertThat(new Filter(crf.graph()).accept(nodes, 0, 30).logTotal())
        .isCloseTo(frameByFrame.logTotal(), within(1e-9 * scale));
  }
}
