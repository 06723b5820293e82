package dev.earmark.crf;

import static dev.earmark.crf.FeatureFunction.START;

import dev.earmark.internal.crf.Targets;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A linear-chain CRF made of feature functions and their weights: p(y | x) = exp(w . F(y, x)) /
 * Z(x), where F sums the features over the positions. Immutable.
 *
 * @param <T> one observation
 */
public final class FeatureCrf<T> {
  /** Stands for the label of an observation that nobody has labelled. */
  public static final int UNKNOWN = Targets.UNKNOWN;

  /** Observations with a label, or {@link #UNKNOWN}, for each. */
  public record Example<T>(List<T> observations, int... labels) {}

  private final int labels;
  private final List<FeatureFunction<T>> features;
  private final double[] weights;

  /** By {@code previous * labels + label}. */
  private final BitSet forbidden;

  private FeatureCrf(
      int labels, List<FeatureFunction<T>> features, double[] weights, BitSet forbidden) {
    InputException.require(
        weights.length == features.size() && Arrays.stream(weights).allMatch(Double::isFinite),
        "%d features need as many finite weights",
        features.size());
    this.labels = labels;
    this.features = features;
    this.weights = weights;
    this.forbidden = forbidden;
  }

  /** A CRF over so many labels, with no features yet. */
  public static <T> FeatureCrf<T> ofLabels(int count) {
    Limits.within("labels", count, 1, Limits.LABELS);
    return new FeatureCrf<>(count, List.of(), new double[0], new BitSet());
  }

  /** This CRF with one more feature. */
  public FeatureCrf<T> with(double weight, FeatureFunction<T> feature) {
    return with(List.of(feature)).withLastWeight(weight);
  }

  /** This CRF with more features, each of weight 0. */
  public FeatureCrf<T> with(List<FeatureFunction<T>> more) {
    List<FeatureFunction<T>> all = new ArrayList<>(features);
    all.addAll(more);
    return new FeatureCrf<>(labels, all, Arrays.copyOf(weights, all.size()), forbidden);
  }

  private FeatureCrf<T> withLastWeight(double weight) {
    double[] changed = weights();
    changed[changed.length - 1] = weight;
    return withWeights(changed);
  }

  /** The same features with other weights. */
  public FeatureCrf<T> withWeights(double... others) {
    return new FeatureCrf<>(labels, features, others.clone(), forbidden);
  }

  /** This CRF where one label never directly follows another. */
  public FeatureCrf<T> forbidding(int previous, int label) {
    Labellings.requireLabelling(new int[] {previous, label}, 2, labels, 0);
    BitSet more = (BitSet) forbidden.clone();
    more.set(previous * labels + label);
    return new FeatureCrf<>(labels, features, weights, more);
  }

  /** A copy of w, in the order in which the features were added. */
  public double[] weights() {
    return weights.clone();
  }

  /** F(y, x): each feature summed over the positions of one labelling. */
  public double[] featureVector(List<T> observations, int... path) {
    Labellings.requireLabelling(path, observations.size(), labels, 0);
    double[] sums = new double[weights.length];
    for (int t = 0; t < path.length; t++) {
      add(1, t == 0 ? START : path[t - 1], path[t], observations, t, sums);
    }
    return sums;
  }

  /** The distribution over the labellings of some observations. */
  public Labellings given(List<T> observations) {
    int[] unknown = new int[observations.size()];
    Arrays.fill(unknown, UNKNOWN);
    return given(new Example<>(observations, unknown));
  }

  /** The distribution over the labellings that agree with an example's known labels. */
  Labellings given(Example<T> example) {
    int length = example.observations.size();
    InputException.require(length > 0, "there are no observations; give at least one");
    Labellings.requireLabelling(example.labels, length, labels, UNKNOWN);
    double[][][] edges = new double[length - 1][labels][];
    for (int t = 1; t < length; t++) {
      for (int previous = 0; previous < labels; previous++) {
        edges[t - 1][previous] = scores(previous, example, t);
      }
    }
    return new Labellings(scores(START, example, 0), edges, new double[labels]);
  }

  private double[] scores(int previous, Example<T> example, int position) {
    int known = example.labels[position];
    double[] scores = new double[labels];
    for (int label = 0; label < labels; label++) {
      if ((known != UNKNOWN && known != label)
          || (previous != START && forbidden.get(previous * labels + label))) {
        scores[label] = Double.NEGATIVE_INFINITY;
        continue;
      }
      for (int k = 0; k < weights.length; k++) {
        scores[label] += weights[k] * value(k, previous, label, example.observations, position);
      }
    }
    return scores;
  }

  /** The mean of F(y, x) over all labellings. A gradient is the observed counts less these. */
  public double[] expectedCounts(List<T> observations) {
    return expectedCounts(observations, given(observations));
  }

  double[] expectedCounts(List<T> observations, Labellings labellings) {
    double[] sums = new double[weights.length];
    for (int t = 0; t < observations.size(); t++) {
      double[][] shares =
          t == 0 ? new double[][] {labellings.marginals(0)} : labellings.pairMarginals(t - 1);
      for (int previous = 0; previous < shares.length; previous++) {
        for (int label = 0; label < labels; label++) {
          add(shares[previous][label], t == 0 ? START : previous, label, observations, t, sums);
        }
      }
    }
    return sums;
  }

  private void add(
      double share, int previous, int label, List<T> observations, int position, double[] sums) {
    for (int k = 0; share > 0 && k < sums.length; k++) {
      sums[k] += share * value(k, previous, label, observations, position);
    }
  }

  private double value(int k, int previous, int label, List<T> observations, int position) {
    double value = features.get(k).value(previous, label, observations, position);
    if (!(Math.abs(value) <= Limits.MAGNITUDE)) {
      throw InputException.of(
          "feature %d is %s at position %d; make it finite and within 1e100", k, value, position);
    }
    return value;
  }

  /** The log probability of an example's known labels. */
  public double logProbability(Example<T> example) {
    return given(example).logPartition() - given(example.observations).logPartition();
  }

  /**
   * Fits the weights to examples, going on from the present ones. Options for hidden networks,
   * frames and minibatches are refused.
   */
  public FeatureCrf<T> fit(List<Example<T>> examples, CrfOptions options) {
    return new FeatureTrainer<>(this, examples, options).fit();
  }
}
