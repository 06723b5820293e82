package dev.earmark.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The labels that can explain a clip, likeliest first. There are none if it is too short. */
public record Classification(List<Guess> ranked) implements Serializable {
  /** A label, and the probability that it is the right one. */
  public record Guess(String label, double confidence) implements Serializable {}

  /** Copies the list. */
  public Classification {
    ranked = List.copyOf(ranked);
  }

  /** The softmax of the log-likelihoods times {@code scale}. */
  static Classification of(List<Score> scores, double scale) {
    List<Score> possible = new ArrayList<>(scores);
    possible.removeIf(score -> score.logLikelihood() == Double.NEGATIVE_INFINITY);
    possible.sort(Comparator.comparingDouble(score -> -score.logLikelihood()));
    double[] terms = new double[possible.size()];
    double sum = 0;
    for (int i = 0; i < terms.length; i++) {
      terms[i] =
          Math.exp(scale * (possible.get(i).logLikelihood() - possible.get(0).logLikelihood()));
      sum += terms[i];
    }
    List<Guess> ranked = new ArrayList<>();
    for (int i = 0; i < terms.length; i++) {
      ranked.add(new Guess(possible.get(i).label(), terms[i] / sum));
    }
    return new Classification(ranked);
  }

  /** The best label, or empty if there is none. */
  public String label() {
    return ranked.isEmpty() ? "" : ranked.get(0).label();
  }

  /** The confidence in the best label, or 0 if there is none. */
  public double confidence() {
    return ranked.isEmpty() ? 0 : ranked.get(0).confidence();
  }
}
