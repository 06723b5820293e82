package dev.earmark.screen;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/**
 * One thing that is odd about a recording.
 *
 * @param figure how much of it there is, in the unit that its kind states
 * @param description a phrase for people, with the figures
 * @param stretches where it is, the worst place first; empty if no place stands out
 */
public record Finding(Kind kind, double figure, String description, List<Stretch> stretches)
    implements Serializable {

  public Finding {
    stretches = List.copyOf(stretches);
  }

  /** What can be found. */
  public enum Kind {
    /** It is unlike the normal recordings. The figure is its unusualness. */
    UNUSUAL,
    /** It holds nothing, or only faint, steady noise. The figure is its loudest level in dBFS. */
    SILENT,
    /** Its peaks are cut flat. The figure is the share of its samples that are. */
    CLIPPED,
    /** It has mains hum. The figure is the hum's level against the recording's, in decibels. */
    HUM,
    /** It has another steady tone. The figure is its frequency in hertz. */
    TONE,
    /** Digital silence cuts into its sound. The figure is the number of times. */
    DROPOUTS,
    /** It lacks high frequencies. The figure is where its sound ends, in hertz. */
    NARROW_BAND,
    /** A channel is silent while another is not. The figure is its number, from 1. */
    DEAD_CHANNEL,
    /** Its samples are not centred on zero. The figure is their mean, where full scale is 1. */
    OFFSET,
    /** The file ends before its header says. The figure is the seconds that are missing. */
    CUT_OFF;

    /** Its name in tables, such as {@code narrow-band}. */
    public String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
