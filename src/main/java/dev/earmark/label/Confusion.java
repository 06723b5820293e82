package dev.earmark.label;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * How much of each reference label was given each label: counts of clips, or amounts of time. A
 * share of nothing, such as the precision of a label that was never given, is NaN.
 */
public final class Confusion implements Serializable {
  private static final long serialVersionUID = 1;

  /** The answer for a clip that was given no label. */
  public static final String NO_LABEL = "";

  private static final double Z_95 = 1.959963984540054;

  /** A range of shares. */
  public record Interval(double low, double high) {}

  private final Map<String, Map<String, Double>> cells = new TreeMap<>();
  private final Map<String, Double> references = new TreeMap<>();
  private final Map<String, Double> answers = new TreeMap<>();

  /** Counts one clip with a weight of 1, or a stretch of time with its length. */
  public void add(String reference, String answer, double weight) {
    cells.computeIfAbsent(reference, unused -> new TreeMap<>()).merge(answer, weight, Double::sum);
    references.merge(reference, weight, Double::sum);
    answers.merge(answer, weight, Double::sum);
  }

  /** Adds everything that another has counted. */
  public void addAll(Confusion other) {
    other.cells.forEach(
        (label, row) -> row.forEach((answer, weight) -> add(label, answer, weight)));
  }

  /** Every label among the references or the answers, sorted, without {@link #NO_LABEL}. */
  public List<String> labels() {
    SortedSet<String> labels = new TreeSet<>(references.keySet());
    labels.addAll(answers.keySet());
    labels.remove(NO_LABEL);
    return List.copyOf(labels);
  }

  public double get(String reference, String answer) {
    return cells.getOrDefault(reference, Map.of()).getOrDefault(answer, 0.0);
  }

  /** The answers that a reference label got, sorted, with their amounts. */
  public Map<String, Double> row(String reference) {
    return new TreeMap<>(cells.getOrDefault(reference, Map.of()));
  }

  /** The amount of a label among the references. */
  public double support(String label) {
    return references.getOrDefault(label, 0.0);
  }

  /** The amount of a label among the answers. */
  public double given(String label) {
    return answers.getOrDefault(label, 0.0);
  }

  public double total() {
    return references.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  public double correct() {
    return references.keySet().stream().mapToDouble(label -> get(label, label)).sum();
  }

  public double accuracy() {
    return correct() / total();
  }

  /** Wilson's 95% interval for the accuracy, which holds for counts of independent clips. */
  public Interval accuracyInterval() {
    double n = total();
    double centre = (correct() + Z_95 * Z_95 / 2) / (n + Z_95 * Z_95);
    double spread = Math.sqrt(correct() * (n - correct()) / n + Z_95 * Z_95 / 4);
    double half = Z_95 * spread / (n + Z_95 * Z_95);
    return new Interval(correct() == 0 ? 0 : centre - half, correct() == n ? 1 : centre + half);
  }

  public double precision(String label) {
    return get(label, label) / given(label);
  }

  public double recall(String label) {
    return get(label, label) / support(label);
  }

  public double f1(String label) {
    return 2 * get(label, label) / (support(label) + given(label));
  }

  /** The mean F1 of {@link #labels}. */
  public double macroF1() {
    return labels().stream().mapToDouble(this::f1).average().orElse(Double.NaN);
  }
}
