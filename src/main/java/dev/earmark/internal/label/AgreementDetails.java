package dev.earmark.internal.label;

import dev.earmark.label.Segment;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * What was compared in one recording.
 *
 * @param differences the stretches with the wrong label: the reference's is their label, and the
 *     answer's their text
 */
public record AgreementDetails(
    List<Segment> differences, List<String> referenceWords, List<String> recognisedWords)
    implements Serializable {
  /** With nothing in its lists yet. */
  public AgreementDetails() {
    this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }
}
