package dev.earmark.label;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * How near an alignment's words or phones start and end to the reference's. The two sequences are
 * paired by their labels, in order, and both edges of every pair count.
 */
public final class Edges implements Serializable {
  private static final long serialVersionUID = 1;

  /** A segment's partner is sought this many segments to each side of its time. */
  private static final int REACH = 200;

  /** Of two pairings with equally many pairs, this weight lets the nearer win. */
  private static final double NEARNESS = 1e-6;

  /** The last pair of a pairing, with the worth of all of it. */
  private record Link(Segment reference, Segment answer, double worth, @Nullable Link before) {}

  private final List<double[]> distances = new ArrayList<>();
  private long count;

  /** Compares one tier of one recording. The segments are in order, and leave out the pauses. */
  void add(List<Segment> reference, List<Segment> answer) {
    count += 2L * reference.size();
    DoubleStream.Builder found = DoubleStream.builder();
    for (Link link = pair(reference, answer); link != null; link = link.before) {
      found.add(Math.abs(link.reference.start() - link.answer.start()));
      found.add(Math.abs(link.reference.end() - link.answer.end()));
    }
    distances.add(found.build().toArray());
  }

  /**
   * The longest common subsequence of the labels, within a band. {@code best[j]} is the best
   * pairing of the reference so far with the first j answers, and is kept true from the band's
   * start on.
   */
  private static @Nullable Link pair(List<Segment> reference, List<Segment> answer) {
    @Nullable Link[] best = new Link[answer.size() + 1];
    int near = 0;
    int reached = 0;
    for (Segment truth : reference) {
      while (near < answer.size() && answer.get(near).end() <= truth.start()) {
        near++;
      }
      for (; reached < Math.min(answer.size(), near + REACH); reached++) {
        best[reached + 1] = best[reached];
      }
      int from = Math.max(0, near - REACH);
      Link diagonal = best[from];
      for (int j = from; j < reached; j++) {
        Segment given = answer.get(j);
        Link above = best[j + 1];
        Link winner = worth(above) >= worth(best[j]) ? above : best[j];
        double paired =
            worth(diagonal) + 1 - NEARNESS * Math.min(1, Math.abs(truth.start() - given.start()));
        boolean pairs = truth.label().equals(given.label()) && paired > worth(winner);
        best[j + 1] = pairs ? new Link(truth, given, paired, diagonal) : winner;
        diagonal = above;
      }
    }
    return best[reached];
  }

  private static double worth(@Nullable Link link) {
    return link == null ? 0 : link.worth;
  }

  void addAll(Edges other) {
    distances.addAll(other.distances);
    count += other.count;
  }

  /** The number of the reference's edges: two for each word or phone. */
  public long count() {
    return count;
  }

  /** The share of those that have a partner. The other figures are of these alone. */
  public double paired() {
    return (double) errors().count() / count;
  }

  public double meanError() {
    return errors().average().orElse(Double.NaN);
  }

  public double medianError() {
    return Boundaries.median(errors());
  }

  /** The share of the errors that are at most this. */
  public double within(double time) {
    return (double) errors().filter(error -> error <= time + Boundaries.SLACK).count()
        / errors().count();
  }

  private DoubleStream errors() {
    return distances.stream().flatMapToDouble(Arrays::stream);
  }
}
