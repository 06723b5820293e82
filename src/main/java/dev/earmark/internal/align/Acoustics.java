package dev.earmark.internal.align;

import dev.earmark.math.InputException;
import java.io.Serializable;

/**
 * How a language's phones sound.
 *
 * @param inContext the HMMs that align
 * @param alone small HMMs that know no context. Any run of them is the rival of a transcript.
 */
public record Acoustics(PhoneSet phones, PhoneHmms inContext, PhoneHmms alone)
    implements Serializable {
  public Acoustics {
    int count = phones.names().size();
    InputException.require(
        inContext.phones() == count && alone.phones() == count,
        "the trees do not fit %d phones",
        count);
  }

  /** The row that a step has among the HMMs that know no context. */
  int aloneRow(Step step) {
    Place place = step.place();
    return step.inWord()
        ? alone.row(place.phoneNumber(), place.state(), 0, 0)
        : PhoneHmms.PAUSE_ROW;
  }
}
