package dev.earmark.task;

import dev.earmark.label.Agreement;
import dev.earmark.label.Calibration;
import dev.earmark.label.Confusion;
import dev.earmark.label.EqualErrorRate;
import dev.earmark.math.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The metrics over some recordings. Those that the references do not allow are empty or NaN. */
public final class Evaluation {
  private final boolean ofAlignments;
  private final List<Result<Verdict>> results = new ArrayList<>();
  private final List<Verdict> verdicts = new ArrayList<>();
  private final List<InputException> failures = new ArrayList<>();
  private final Map<String, Evaluation> folds = new LinkedHashMap<>();
  private final List<Verdict.OfClip> classified = new ArrayList<>();
  private final Confusion clips = new Confusion();
  private final Calibration clipCalibration = new Calibration();
  private final Agreement segments;
  private boolean inSeconds = true;

  Evaluation(double tolerance, boolean ofAlignments) {
    segments = new Agreement(tolerance);
    this.ofAlignments = ofAlignments;
  }

  void add(Result<Verdict> result) {
    results.add(result);
    if (result.fault() != null) {
      addFailure(result.fault());
    } else {
      add(result.get());
    }
  }

  void add(Verdict verdict) {
    verdicts.add(verdict);
    if (verdict instanceof Verdict.OfClip clip) {
      classified.add(clip);
      clips.add(clip.reference(), clip.answer(), 1);
      if (!clip.answer().equals(Confusion.NO_LABEL)) {
        clipCalibration.add(clip.confidence(), clip.answer().equals(clip.reference()), 1);
      }
    } else if (verdict instanceof Verdict.OfSegments tagged) {
      segments.addAll(tagged.agreement());
      inSeconds &= tagged.inSeconds();
    }
  }

  void addFailure(InputException fault) {
    failures.add(fault);
  }

  void addFold(String name, Evaluation fold) {
    folds.put(name, fold);
    fold.results.forEach(this::add);
  }

  /** Each entry that was put to a model, with its verdict or its fault. */
  public List<Result<Verdict>> results() {
    return Collections.unmodifiableList(results);
  }

  /** Whether the answers are the times of given words, and not a model's own tags. */
  public boolean isOfAlignments() {
    return ofAlignments;
  }

  /** One for each recording that was judged. */
  public List<Verdict> verdicts() {
    return Collections.unmodifiableList(verdicts);
  }

  /** The faults of the recordings that could not be judged. No metric counts them. */
  public List<InputException> failures() {
    return Collections.unmodifiableList(failures);
  }

  /** The parts of a cross-validation, by name, which this pools. */
  public Map<String, Evaluation> folds() {
    return Collections.unmodifiableMap(folds);
  }

  /** The classes of clips against their answers: accuracy, precision and recall. */
  public Confusion clips() {
    return clips;
  }

  /** The frame error, boundary error and word errors of segments. */
  public Agreement segments() {
    return segments;
  }

  /** The confusion of the clips, or if there are none, of the segments' time. */
  public Confusion confusion() {
    return clips.total() > 0 ? clips : segments.time();
  }

  /** What {@link #confusion} counts: "clips", "seconds" or "frames". */
  public String unit() {
    return clips.total() > 0 ? "clips" : inSeconds ? "seconds" : "frames";
  }

  /** Whether times are in seconds, and not in the frames of matrices. */
  public boolean inSeconds() {
    return inSeconds;
  }

  /** The calibration of the clips' confidences, or if there are no clips, of the segments'. */
  public Calibration calibration() {
    return clips.total() > 0 ? clipCalibration : segments.calibration();
  }

  /** The equal error rate when every clip is tried against every class. */
  public EqualErrorRate equalErrorRate() {

    return EqualErrorRate.of(
        classified.stream().mapToDouble(Verdict.OfClip::trueScore).toArray(),
        classified.stream().flatMapToDouble(clip -> Arrays.stream(clip.falseScores())).toArray());
  }
}
