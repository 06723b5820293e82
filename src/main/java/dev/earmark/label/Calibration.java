package dev.earmark.label;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Whether confidences mean what they say: of the answers given with 0.8, 80% should be right. */
public final class Calibration implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int BINS = 10;

  /** The answers whose confidence lies in a range: their amount, mean confidence and accuracy. */
  public record Bin(double from, double to, double weight, double confidence, double accuracy) {}

  private final double[] weights = new double[BINS];
  private final double[] claimed = new double[BINS];
  private final double[] right = new double[BINS];
  private double squaredErrors;

  /** Counts an answer. One whose confidence is not from 0 to 1 is left out. */
  public void add(double confidence, boolean correct, double weight) {
    if (confidence >= 0 && confidence <= 1 + 1e-9) {
      int bin = Math.min(BINS - 1, (int) (confidence * BINS));
      double miss = confidence - (correct ? 1 : 0);
      weights[bin] += weight;
      claimed[bin] += weight * confidence;
      right[bin] += correct ? weight : 0;
      squaredErrors += weight * miss * miss;
    }
  }

  /** Adds everything that another has counted. */
  public void addAll(Calibration other) {
    for (int bin = 0; bin < BINS; bin++) {
      weights[bin] += other.weights[bin];
      claimed[bin] += other.claimed[bin];
      right[bin] += other.right[bin];
    }
    squaredErrors += other.squaredErrors;
  }

  /** The tenths that hold any answers, from the least confident. */
  public List<Bin> bins() {
    List<Bin> bins = new ArrayList<>();
    for (int bin = 0; bin < BINS; bin++) {
      double weight = weights[bin];
      if (weight > 0) {
        bins.add(
            new Bin(
                bin / (double) BINS,
                (bin + 1.0) / BINS,
                weight,
                claimed[bin] / weight,
                right[bin] / weight));
      }
    }
    return bins;
  }

  /** The expected calibration error: the mean gap between confidence and accuracy over the bins. */
  public double expectedError() {
    return bins().stream().mapToDouble(b -> b.weight * Math.abs(b.confidence - b.accuracy)).sum()
        / total();
  }

  /** The mean squared difference between the confidence and being right (1) or wrong (0). */
  public double brierScore() {
    return squaredErrors / total();
  }

  private double total() {
    return bins().stream().mapToDouble(Bin::weight).sum();
  }
}
