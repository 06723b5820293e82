package dev.earmark.internal.gmm;

import dev.earmark.internal.kernel.Distances;
import dev.earmark.internal.kernel.Rows;
import java.util.Arrays;
import java.util.Random;

/** Lloyd's clustering of points held as {@code [dimension][point]}. */
public final class KMeans {
  private static final int ROUNDS = 12;
  private static final int BLOCK = Distances.FRAMES;

  private final double[][] points;
  private final int count;
  private final int[] clusters;
  private final double[] distances;
  private double[][] centres = new double[0][];

  private KMeans(double[][] points, int count) {
    this.points = points;
    this.count = count;
    clusters = new int[count];
    distances = new double[count];
    Arrays.fill(distances, Double.POSITIVE_INFINITY);
  }

  /** The tightest of several k-means++ starts. */
  public static KMeans cluster(
      double[][] points, int count, int clusters, int tries, Random random) {
    KMeans best = new KMeans(points, count);
    for (int attempt = 0; attempt < tries; attempt++) {
      KMeans run = new KMeans(points, count);
      run.seed(clusters, random, true);
      for (int round = 0; round < ROUNDS; round++) {
        run.recentre();
        Arrays.fill(run.distances, Double.POSITIVE_INFINITY);
        run.attract(run.centres, 0);
      }
      // Runs that found the same clusters differ by rounding alone, which must not pick among them.
      if (Probabilities.sum(run.distances) < (1 - 1e-6) * Probabilities.sum(best.distances)) {
        best = run;
      }
    }
    return best;
  }

  /** Clusters around points drawn at random. */
  public static KMeans aroundRandomPoints(
      double[][] points, int count, int clusters, Random random) {
    KMeans run = new KMeans(points, count);
    run.seed(clusters, random, false);
    return run;
  }

  /** The cluster of a point. */
  public int clusterOf(int point) {
    return clusters[point];
  }

  /** A copy of a cluster's centre. */
  public double[] centre(int cluster) {
    return centres[cluster].clone();
  }

  /** Draws centres among the points that are not yet one, favouring far points if asked to. */
  private void seed(int number, Random random, boolean favourFar) {
    centres = new double[number][points.length];
    double[] chances = new double[count];
    Arrays.fill(chances, 1);
    for (int c = 0; c < number; c++) {
      int drawn = Probabilities.draw(chances, random);
      Arrays.setAll(centres[c], d -> points[d][drawn]);
      attract(new double[][] {centres[c]}, c);
      Arrays.setAll(chances, n -> favourFar ? distances[n] : Math.signum(distances[n]));
    }
  }

  /** Moves each point to the nearest of these centres, if that is nearer than its own. */
  private void attract(double[][] rivals, int firstCluster) {
    double[][] units = new double[rivals.length][points.length];
    Arrays.stream(units).forEach(unit -> Arrays.fill(unit, 1));
    Distances metric = new Distances(rivals, units, new double[rivals.length]);
    double[] block = new double[points.length * Distances.STRIDE];
    double[][] found = Rows.doubles(metric.rows(), BLOCK);
    for (int from = 0; from < count; from += BLOCK) {
      int length = Math.min(BLOCK, count - from);
      for (int d = 0; d < points.length; d++) {
        System.arraycopy(points[d], from, block, d * Distances.STRIDE, length);
      }
      metric.logDensities(block, length, found);
      for (int c = 0; c < rivals.length; c++) {
        claim(found[c], from, length, firstCluster + c);
      }
    }
  }

  private void claim(double[] found, int from, int length, int cluster) {
    for (int n = 0; n < length; n++) {
      double distance = -2 * found[n];
      if (distance < distances[from + n]) {
        distances[from + n] = distance;
        clusters[from + n] = cluster;
      }
    }
  }

  /** Moves each centre to the mean of its points. One without points stays. */
  private void recentre() {
    int[] sizes = new int[centres.length];
    for (int cluster : clusters) {
      sizes[cluster]++;
    }
    for (int d = 0; d < points.length; d++) {
      double[] sums = sums(points[d], centres.length);
      for (int c = 0; c < centres.length; c++) {
        centres[c][d] = sizes[c] == 0 ? centres[c][d] : sums[c] / sizes[c];
      }
    }
  }

  private double[] sums(double[] values, int number) {
    double[] sums = new double[number];
    for (int n = 0; n < count; n++) {
      sums[clusters[n]] += values[n];
    }
    return sums;
  }
}
