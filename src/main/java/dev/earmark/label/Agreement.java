package dev.earmark.label;

import dev.earmark.internal.Internal;
import dev.earmark.internal.label.AgreementDetails;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/**
 * How well segments agree with reference segments, summed over recordings. Time is measured
 * exactly, not on a grid of frames, and time that the reference marks {@code ?} is not judged.
 */
public final class Agreement implements Serializable {
  private static final long serialVersionUID = 1;

  private final Confusion time = new Confusion();
  private final Calibration calibration = new Calibration();
  private final Boundaries boundaries;
  private final Set<String> vocabulary = new HashSet<>();
  private final Map<String, Edges> tiers = new TreeMap<>(Comparator.reverseOrder());
  private WordErrors words = WordErrors.NONE;
  private final AgreementDetails details = new AgreementDetails();

  /** Nothing compared yet. A boundary within this tolerance of the reference's is a hit. */
  public Agreement(double tolerance) {
    boundaries = new Boundaries(tolerance);
  }

  /**
   * Compares one recording.
   *
   * @param reference segments that cover it, as {@link Annotation#cover} gives them
   * @param answer likewise
   * @param background the label that is not a word
   * @param aligned whether the answer was held to the reference's words, so that the start and end
   *     of each word is compared with its own
   */
  public void add(
      List<Segment> reference, List<Segment> answer, String background, boolean aligned) {
    double[] unjudged = edges(reference.stream().filter(Segment::isUnknown).toList());
    addWords(
        words(reference, background, unjudged).stream().map(Segment::label).toList(),
        words(answer, background, unjudged).stream().map(Segment::label).toList());
    addTimes(reference, answer, background, aligned);
  }

  /** The same without the word errors, for a recording whose words a transcript gives. */
  public void addTimes(
      List<Segment> reference, List<Segment> answer, String background, boolean aligned) {
    addConfusions(reference, answer);
    double[] unjudged = edges(reference.stream().filter(Segment::isUnknown).toList());
    List<Segment> truth = words(reference, background, unjudged);
    List<Segment> heard = words(answer, background, unjudged);
    if (aligned && truth.size() == heard.size()) {
      boundaries.addPaired(edges(truth), edges(heard));
    } else {
      boundaries.addNearest(
          changes(reference, background, unjudged), changes(answer, background, unjudged));
    }
  }

  /** Compares a transcript, which has no times, with the words that were recognised. */
  public void addWords(List<String> reference, List<String> recognised) {
    details.referenceWords().addAll(reference);
    details.recognisedWords().addAll(recognised);
    vocabulary.addAll(reference);
    words = words.plus(WordErrors.of(reference, recognised));
  }

  /** Compares the words or phones of one tier, each in order and without pauses. */
  public void addEdges(String tier, List<Segment> reference, List<Segment> answer) {
    tiers.computeIfAbsent(tier, unused -> new Edges()).add(reference, answer);
  }

  /** The errors of the edges in each named tier that both sides have. */
  public Map<String, Edges> edges() {
    return Collections.unmodifiableMap(tiers);
  }

  /** Adds everything that another has counted. */
  public void addAll(Agreement other) {
    other.tiers.forEach(
        (tier, edges) -> tiers.computeIfAbsent(tier, unused -> new Edges()).addAll(edges));
    time.addAll(other.time);
    calibration.addAll(other.calibration);
    boundaries.addAll(other.boundaries);
    vocabulary.addAll(other.vocabulary);
    words = words.plus(other.words);
  }

  private void addConfusions(List<Segment> reference, List<Segment> answer) {
    int r = 0;
    int a = 0;
    while (r < reference.size() && a < answer.size()) {
      Segment truth = reference.get(r);
      Segment given = answer.get(a);
      double shared = Math.min(truth.end(), given.end()) - Math.max(truth.start(), given.start());
      if (shared > 0 && !truth.isUnknown()) {
        time.add(truth.label(), given.label(), shared);
        calibration.add(given.confidence(), truth.label().equals(given.label()), shared);
        if (!truth.label().equals(given.label())) {
          double start = Math.max(truth.start(), given.start());
          details
              .differences()
              .add(new Segment(start, start + shared, truth.label()).withText(given.label()));
        }
      }
      if (truth.end() < given.end()) {
        r++;
      } else {
        a++;
      }
    }
  }

  private static List<Segment> words(List<Segment> cover, String background, double[] unjudged) {
    return cover.stream()
        .filter(segment -> !segment.label().equals(background) && !segment.isUnknown())
        .filter(segment -> !isWithin(unjudged, (segment.start() + segment.end()) / 2))
        .toList();
  }

  private static double[] edges(List<Segment> segments) {
    return segments.stream().flatMapToDouble(s -> DoubleStream.of(s.start(), s.end())).toArray();
  }

  /** The times at which one segment gives way to the next. */
  private static double[] changes(List<Segment> cover, String background, double[] unjudged) {
    List<Double> changes = new ArrayList<>();
    for (int i = 1; i < cover.size(); i++) {
      boolean quiet =
          cover.get(i).label().equals(background) && cover.get(i - 1).label().equals(background);
      if (!quiet && !isWithin(unjudged, cover.get(i).start())) {
        changes.add(cover.get(i).start());
      }
    }
    return changes.stream().mapToDouble(Double::doubleValue).toArray();
  }

  /** Whether a time lies in or on one of the spans whose sorted starts and ends these are. */
  private static boolean isWithin(double[] edges, double moment) {
    int position = Arrays.binarySearch(edges, moment);
    return position >= 0 || (-position - 1) % 2 == 1;
  }

  /**
   * Where the answer differs. {@link #addAll} does not pool this.
   *
   * @hidden
   */
  @Internal
  public AgreementDetails details() {
    return details;
  }

  /** The time of each reference label that got each label. */
  public Confusion time() {
    return time;
  }

  /** The share of the judged time that has the wrong label. */
  public double frameError() {
    return Math.max(0, 1 - time.accuracy());
  }

  /** The confidences of the segments, weighted by time. */
  public Calibration calibration() {
    return calibration;
  }

  public Boundaries boundaries() {
    return boundaries;
  }

  /** The labels in the references, other than the background. */
  public Set<String> vocabulary() {
    return Set.copyOf(vocabulary);
  }

  /** The errors in the sequence of labels other than the background. */
  public WordErrors words() {
    return words;
  }
}
