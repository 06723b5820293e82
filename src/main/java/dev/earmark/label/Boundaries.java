package dev.earmark.label;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** How near the boundaries that were found lie to the reference's. */
public final class Boundaries implements Serializable {
  private static final long serialVersionUID = 1;

  /** Keeps a distance of exactly the tolerance from being decided by rounding. */
  static final double SLACK = 1e-9;

  private final double tolerance;
  private final List<double[]> distances = new ArrayList<>();
  private long references;
  private long found;
  private long hits;

  /** A boundary is a hit if it is within this of the reference's, in seconds or frames. */
  public Boundaries(double tolerance) {
    this.tolerance = tolerance;
  }

  /**
   * Compares the sorted boundaries of one recording. The error of a reference boundary is its
   * distance to the nearest one found, but a boundary that was found is a hit only once.
   */
  void addNearest(double[] reference, double[] answer) {
    references += reference.length;
    found += answer.length;
    double[] nearest = new double[answer.length == 0 ? 0 : reference.length];
    int near = 0;
    int free = 0;
    for (int i = 0; i < nearest.length; i++) {
      while (near + 1 < answer.length && answer[near + 1] + answer[near] <= 2 * reference[i]) {
        near++;
      }
      nearest[i] = Math.abs(answer[near] - reference[i]);
      while (free < answer.length && answer[free] < reference[i] - tolerance - SLACK) {
        free++;
      }
      if (free < answer.length && answer[free] <= reference[i] + tolerance + SLACK) {
        hits++;
        free++;
      }
    }
    distances.add(nearest);
  }

  /** Compares each edge with its own counterpart, as an alignment allows. */
  void addPaired(double[] reference, double[] answer) {
    references += reference.length;
    found += reference.length;
    double[] paired = new double[reference.length];
    Arrays.setAll(paired, i -> Math.abs(answer[i] - reference[i]));
    hits += Arrays.stream(paired).filter(distance -> distance <= tolerance + SLACK).count();
    distances.add(paired);
  }

  /** Adds everything that another has counted. */
  public void addAll(Boundaries other) {
    distances.addAll(other.distances);
    references += other.references;
    found += other.found;
    hits += other.hits;
  }

  public double tolerance() {
    return tolerance;
  }

  /** The number of reference boundaries. */
  public long count() {
    return references;
  }

  /** The mean error, over the recordings in which any boundary was found. */
  public double meanError() {
    return errors().average().orElse(Double.NaN);
  }

  public double medianError() {
    return median(errors());
  }

  static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    int count = sorted.length;
    return count == 0 ? Double.NaN : (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
  }

  /** The share of the reference's boundaries that were hit. */
  public double recall() {
    return (double) hits / references;
  }

  /** The share of the boundaries found that are hits. */
  public double precision() {
    return (double) hits / found;
  }

  public double f1() {
    return 2.0 * hits / (references + found);
  }

  private DoubleStream errors() {
    return distances.stream().flatMapToDouble(Arrays::stream);
  }
}
