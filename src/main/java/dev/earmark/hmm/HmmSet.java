package dev.earmark.hmm;

import static dev.earmark.math.InputException.require;

import dev.earmark.gmm.Mixture;
import dev.earmark.internal.Internal;
import dev.earmark.internal.hmm.Transcript;
import dev.earmark.internal.io.Suggestions;
import dev.earmark.internal.math.Limits;
import dev.earmark.math.InputException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A lone HMM, or one for each label with perhaps one more for the silence around and between them.
 * Together they are the units, numbered in order with the silence last.
 */
public final class HmmSet implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<Hmm> units;
  private final int words;
  private final double switchCost;
  private final Map<String, Integer> unitsByLabel = new HashMap<>();

  /**
   * Checks that the HMMs fit together.
   *
   * @param switchCost the log-likelihood that a pause must gain, and so must each label in a loop
   */
  public HmmSet(List<Hmm> hmms, @Nullable Hmm silence, double switchCost) {
    require(
        Math.abs(switchCost) <= 1e6, "switch-cost must be within a million, got %s", switchCost);
    this.switchCost = switchCost;
    words = Limits.within("labels", hmms.size(), 1, Limits.LABELS);
    List<Hmm> all = new ArrayList<>(hmms);
    if (silence != null) {
      all.add(silence);
    }
    units = List.copyOf(all);
    Mixture first = hmms.get(0).mixtures().get(0);
    for (int unit = 0; unit < units.size(); unit++) {
      Hmm hmm = units.get(unit);
      require(
          hmm.dimensions() == first.dimensions() && hmm.mixtures().get(0).type() == first.type(),
          "the HMM '%s' differs from the first in its dimensions or covariance type",
          hmm.label());
      require(units.size() == 1 || !hmm.label().isEmpty(), "each of several HMMs needs a label");
      Integer earlier = unitsByLabel.putIfAbsent(hmm.label(), unit);
      require(earlier == null || unit == words, "two HMMs have the label '%s'", hmm.label());
    }
  }

  /** A set of one HMM. */
  public static HmmSet of(Hmm hmm) {
    return new HmmSet(List.of(hmm), null, 0);
  }

  /** The HMMs, without the silence. */
  public List<Hmm> hmms() {
    return units.subList(0, words);
  }

  /** The HMM of the silence around and between labels, if there is one. */
  public @Nullable Hmm silence() {
    return units.size() > words ? units.get(words) : null;
  }

  /** The HMMs and then the silence. */
  public List<Hmm> units() {
    return units;
  }

  /** The log-likelihood that a pause must gain, and so must each label in a loop. */
  public double switchCost() {
    return switchCost;
  }

  /** Whether this is one HMM without a label. */
  public boolean isLone() {
    return units.get(0).label().isEmpty();
  }

  /** The number of values in a frame. */
  public int dimensions() {
    return units.get(0).dimensions();
  }

  /** The number of free parameters. */
  public long parameters() {
    return units.stream().mapToLong(Hmm::parameters).sum();
  }

  /**
   * The fewest frames that can hold a transcript. Refuses labels that the set lacks.
   *
   * @hidden
   */
  @Internal
  public int shortest(Transcript transcript) {
    return unitsOf(transcript).stream().mapToInt(unit -> units.get(unit).shortest()).sum();
  }

  /** The unit of the silence, or -1. */
  public int silenceUnit() {
    return units.size() > words ? words : -1;
  }

  /**
   * The units that a transcript names. A lone HMM stands for any transcript.
   *
   * @hidden
   */
  @Internal
  public List<Integer> unitsOf(Transcript transcript) {
    if (isLone() || (words == 1 && transcript.labels().equals(Transcript.LONE.labels()))) {
      return List.of(0);
    }
    if (transcript.labels().isEmpty()) {
      require(
          silenceUnit() >= 0,
          "the transcript is empty, and the model has no silence; add its labels");
      return List.of(words);
    }
    List<Integer> named = new ArrayList<>();
    for (String label : transcript.labels()) {
      Integer unit = unitsByLabel.get(label);
      if (unit == null) {
        List<String> known = units.stream().map(Hmm::label).toList();
        throw InputException.of(
            "the model has no label '%s'; %s", label, Suggestions.remedy(label, known));
      }
      named.add(unit);
    }
    return named;
  }

  /** This set with other HMMs, in the order of {@link #units}. */
  public HmmSet withUnits(List<Hmm> others) {
    return new HmmSet(
        others.subList(0, words), others.size() > words ? others.get(words) : null, switchCost);
  }

  /** This set with a change made to each HMM. */
  public HmmSet map(UnaryOperator<Hmm> change) {
    return withUnits(units.stream().map(change).toList());
  }
}
