package dev.earmark.screen;

import dev.earmark.audio.Recording;
import dev.earmark.internal.screen.SoundTap;
import dev.earmark.math.Listener;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How unusual one recording is, and what is odd about it. */
public final class Screening implements Serializable {
  private static final long serialVersionUID = 1;

  /** From this unusualness up, a recording is {@link Finding.Kind#UNUSUAL}. */
  public static final double THRESHOLD = 3;

  /** That of a recording which was not screened. */
  public static final Screening NONE = new Screening(OptionalDouble.empty(), List.of());

  /** The order in which to listen: the most unusual first, and then those with more findings. */
  public static final Comparator<Screening> ODDEST_FIRST = new OddestFirst();

  private static final class OddestFirst implements Comparator<Screening> {
    @Override
    public int compare(Screening one, Screening other) {
      int order = Double.compare(other.unusualness, one.unusualness);
      return order != 0 ? order : Integer.compare(other.findings.size(), one.findings.size());
    }
  }

  /** NaN where there is none. */
  private final double unusualness;

  private final List<Finding> findings;

  /** Puts a result together. */
  public Screening(OptionalDouble unusualness, List<Finding> findings) {
    this.unusualness = unusualness.orElse(Double.NaN);
    this.findings = List.copyOf(findings);
  }

  /** What can be found in a recording by itself, without a model. It has no unusualness. */
  public static Screening of(Recording recording) {
    return new Screening(
        OptionalDouble.empty(), SoundTap.measure(recording, Listener.SILENT).findings());
  }

  /**
   * How unlike the normal recordings this one is. For every model, a typical normal recording has
   * 0, and about one in six has more than 1. Empty if the model knows too few normal recordings.
   */
  public OptionalDouble unusualness() {
    return Double.isNaN(unusualness) ? OptionalDouble.empty() : OptionalDouble.of(unusualness);
  }

  /** What is odd, in the order of {@link Finding.Kind}. Empty for a sound recording. */
  public List<Finding> findings() {
    return findings;
  }

  /** Whether anything was found. */
  public boolean needsListen() {
    return !findings.isEmpty();
  }

  /** The findings' words between semicolons, such as {@code unusual;hum}. */
  public String words() {
    StringJoiner words = new StringJoiner(";");
    for (Finding finding : findings) {
      words.add(finding.kind().word());
    }
    return words.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Screening that
        && Double.compare(unusualness, that.unusualness) == 0
        && findings.equals(that.findings);
  }

  @Override
  public int hashCode() {
    return Objects.hash(unusualness, findings);
  }

  @Override
  public String toString() {
    return "Screening[unusualness=" + unusualness + ", findings=" + findings + "]";
  }
}
