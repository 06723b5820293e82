package dev.earmark.task;

import dev.earmark.label.Agreement;
import dev.earmark.label.Segment;
import java.io.Serializable;
import java.util.List;

/** How the answer for one recording compares with its reference. */
public sealed interface Verdict extends Serializable {
  /** The recording, as the user named it. */
  String name();

  /**
   * A clip with one class.
   *
   * @param answer empty if no label was given
   * @param trueScore the score for the claim that the clip is of its own class; NaN if none
   * @param falseScores the scores for the claims that it is of each other class
   */
  record OfClip(
      String name,
      String reference,
      String answer,
      double confidence,
      double trueScore,
      double[] falseScores)
      implements Verdict {}

  /**
   * A recording with labelled spans or a transcript, in seconds or else in frames.
   *
   * @param answer the model's segments; none where label files were compared
   */
  record OfSegments(String name, Agreement agreement, boolean inSeconds, List<Segment> answer)
      implements Verdict {}
}
