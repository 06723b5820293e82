package dev.earmark.internal.screen;

import dev.earmark.internal.screen.Candidates.Candidate;
import dev.earmark.internal.screen.Profile.Passage;
import dev.earmark.internal.screen.Yardstick.Measure;
import dev.earmark.screen.Finding;
import dev.earmark.screen.Screening;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a model remembers of its normal recordings, at a size that does not grow with the corpus. It
 * turns a {@link Profile} into a {@link Screening}.
 */
public final class Reference implements Serializable {
  private static final long serialVersionUID = 1;

  /** With fewer recordings than this, and fewer minutes, unusualness is not judged. */
  private static final int FEWEST = 5;

  /** That of a model which remembers nothing. Findings are then those of a recording alone. */
  public static final Reference NONE = new Reference(null, null);

  /** The faulty recordings may be this many, so a passage needs more neighbours to be trusted. */
  private static final double FAULTY_SHARE = 0.15;

  /** The oddest of n passages is allowed this times log n more, as it had n chances. */
  private static final double CHANCES = 0.3;

  /** A lone excerpt varies more than a passage, so it must stand out by so much more. */
  private static final double EXCERPT_MARGIN = 1.3;

  /** Under this unusualness, no excerpt of a passage is worth the cost of a look. */
  private static final double ORDINARY = 0.5;

  final Sound.@Nullable Norms norms;
  final @Nullable Yardstick yardstick;

  Reference(Sound.@Nullable Norms norms, @Nullable Yardstick yardstick) {
    this.norms = norms;
    this.yardstick = yardstick;
  }

  /** Makes a reference of the candidates, less those that are faulty or unlike the rest. */
  public static Reference of(Candidates candidates) {
    List<Sound> sounds = new ArrayList<>();
    List<Candidate> recordings = candidates.list.stream().filter(one -> one.turn() == 0).toList();
    recordings.stream().map(Candidate::sound).filter(Objects::nonNull).forEach(sounds::add);
    long only = recordings.size() == 1 ? recordings.get(0).key() : Sound.Norms.SEVERAL;
    Sound.Norms norms = sounds.isEmpty() ? null : Sound.Norms.of(sounds, only);
    boolean byMinute = recordings.size() < FEWEST;
    List<Candidate> passages =
        byMinute ? candidates.list : evenly(candidates.list, recordings.size());
    if (groups(passages, byMinute) < FEWEST) {
      return new Reference(norms, null);
    }
    if (norms != null && !byMinute) {
      passages =
          mostOf(
              passages, one -> one.sound() == null || one.sound().findings(norms).isEmpty(), false);
    }
    int neighbours = Math.max(Yardstick.NEIGHBOURS, (int) (FAULTY_SHARE * passages.size()));
    Yardstick rough =
        Yardstick.of(exemplars(passages, Yardstick.TRUSTED), passages, byMinute, neighbours);
    passages =
        mostOf(
            passages,
            one ->
                rough.measure(one.key(), one.passage(), neighbours).unusualness()
                    < Screening.THRESHOLD,
            byMinute);
    return new Reference(
        norms, Yardstick.of(exemplars(passages, 1), passages, byMinute, Yardstick.NEIGHBOURS));
  }

  /** No recording gives more passages than twice the median recording does. */
  private static List<Candidate> evenly(List<Candidate> passages, int recordings) {
    Map<Integer, Long> byTurn =
        passages.stream().collect(Collectors.groupingBy(Candidate::turn, Collectors.counting()));
    long turns = byTurn.values().stream().filter(count -> 2 * count > recordings).count();
    return passages.stream().filter(one -> one.turn() < 2 * turns).toList();
  }

  /** The number of parts that can vouch for each other. */
  private static long groups(List<Candidate> passages, boolean byMinute) {
    return passages.stream()
        .mapToLong(one -> one.key() + (byMinute ? one.passage().minute() : 0))
        .distinct()
        .count();
  }

  /** The passages that pass a test; or all, if so many fail that to fail is normal. */
  private static List<Candidate> mostOf(
      List<Candidate> passages, Predicate<Candidate> test, boolean byMinute) {
    List<Candidate> passed = passages.stream().filter(test).toList();
    return 3 * passed.size() >= 2 * passages.size() && groups(passed, byMinute) >= FEWEST - 1
        ? passed
        : passages;
  }

  private static Exemplars exemplars(List<Candidate> passages, double trusted) {
    return Exemplars.of(passages.stream().map(one -> one.passage().traits()).toList(), trusted);
  }

  /** Whether it knows enough normal recordings to give an unusualness. */
  public boolean judges() {
    return yardstick != null;
  }

  /** What to tell the user if it was made of too few recordings. */
  public Optional<String> caveat() {
    if (yardstick != null && yardstick.minutes().length == 0) {
      return Optional.empty();
    }
    return Optional.of(
        "too few recordings to judge which are unusual, as that takes "
            + FEWEST
            + (yardstick == null
                ? " different ones"
                : "; each minute is compared with the other minutes instead"));
  }

  /** Says how unusual an input is, and what is odd about it. */
  public Screening screen(Profile profile) {
    Sound sound = profile.sound();
    List<Finding> findings = new ArrayList<>();
    if (sound != null) {
      findings.addAll(
          norms == null || norms.only() == profile.key()
              ? sound.findings()
              : sound.findings(norms));
    }
    if (yardstick == null) {
      return new Screening(OptionalDouble.empty(), findings);
    }
    List<Passage> passages = profile.passages();
    List<Measure> whole = measure(yardstick, profile.key(), passages);
    long key = whole.get(0).key();
    if (key != profile.key()) {
      whole = measure(yardstick, key, passages);
    }
    List<Measure> each = new ArrayList<>();
    for (int p = 0; p < passages.size(); p++) {
      each.addAll(excerpts(yardstick, key, profile, passages.get(p), whole.get(p)));
    }
    double unusualness = Math.max(overall(whole), overall(each) - EXCERPT_MARGIN);
    if (unusualness >= Screening.THRESHOLD) {
      findings.add(0, unusual(profile, unusualness, each));
    }
    return new Screening(
        Double.isNaN(unusualness) ? OptionalDouble.empty() : OptionalDouble.of(unusualness),
        findings);
  }

  /** The measure of each excerpt of a passage. An ordinary passage is not looked into. */
  private static List<Measure> excerpts(
      Yardstick stick, long key, Profile profile, Passage passage, Measure whole) {
    int count = passage.to() - passage.from();
    if (count == 1 || whole.unusualness() < ORDINARY) {
      return Collections.nCopies(count, whole);
    }
    List<Passage> excerpts = new ArrayList<>();
    for (int i = passage.from(); i < passage.to(); i++) {
      excerpts.add(profile.passage(i, i + 1));
    }
    return measure(stick, key, excerpts);
  }

  private static List<Measure> measure(Yardstick stick, long key, List<Passage> passages) {
    List<Measure> each = new ArrayList<>();
    for (Passage passage : passages) {
      each.add(stick.measure(key, passage, Yardstick.NEIGHBOURS));
    }
    return each;
  }

  /** A recording is as unusual as a few very odd parts make it, or many slightly odd ones. */
  private static double overall(List<Measure> parts) {
    double[] sorted = new double[parts.size()];
    for (int i = 0; i < sorted.length; i++) {
      sorted[i] = parts.get(i).unusualness();
    }
    Arrays.sort(sorted);
    double overall = Double.NEGATIVE_INFINITY;
    for (int count = 1; count <= sorted.length; count++) {
      double allowed = CHANCES * Math.log((double) sorted.length / count);
      overall = Math.max(overall, sorted[sorted.length - count] - allowed);
    }
    return overall;
  }

  private static Finding unusual(Profile profile, double unusualness, List<Measure> each) {
    Measure oddest = Collections.max(each, Comparator.comparingDouble(Measure::unusualness));
    double[] values = each.stream().mapToDouble(Measure::unusualness).toArray();
    double enough = Screening.THRESHOLD + EXCERPT_MARGIN + CHANCES * Math.log(values.length);
    // In a recording that is odd throughout, only the worse parts are worth pointing to.
    double least = Math.min(oddest.unusualness(), Math.max(enough, Maths.quantile(values, 0.5)));
    Places places = new Places(0);
    long frame = 0;
    for (int i = 0; i < each.size(); i++) {
      long end = frame + profile.excerpts().get(i).frames();
      if (values[i] >= least) {
        places.add(profile.timeline().start(frame), profile.timeline().start(end), values[i]);
      }
      frame = end;
    }
    return new Finding(
        Finding.Kind.UNUSUAL,
        unusualness,
        "unlike the normal recordings in " + oddest.cause(),
        places.stretches());
  }
}
