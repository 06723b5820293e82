package dev.earmark.internal.screen;

import dev.earmark.screen.Finding;
import dev.earmark.screen.Finding.Kind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * What was measured directly in a recording. Whether its band is narrow, or a tone is a fault,
 * depends on what the other recordings are like.
 *
 * @param faults all but a narrow band
 * @param bandwidthHz where its sound ends
 * @param fullBandHz where it would end if nothing had cut it
 * @param toneDb the level of its steady tone or hum against its own; very low if it has none
 * @param steady whether its level hardly changes, as with a machine
 */
public record Sound(
    List<Finding> faults, double bandwidthHz, double fullBandHz, double toneDb, boolean steady)
    implements Serializable {
  /** A band is narrow under this share of the usual one. */
  private static final double NARROW = 0.62;

  /** Where the normal recordings have tones, a tone must be so much louder to be a fault. */
  private static final double LOUDER_DB = 12;

  /** A spectrum ends where it falls so far within an octave, to this far below its peak. */
  private static final double CLIFF_DB = 28;

  private static final double DOWN_DB = 45;

  /**
   * What the normal recordings are like.
   *
   * @param only the key of the recording if there is just one, which is then no norm for itself
   */
  record Norms(double bandwidthHz, double toneDb, long only) implements Serializable {
    static final long SEVERAL = -1;

    /** All but the narrowest quarter reach the bandwidth, and few have a louder tone. */
    static Norms of(List<Sound> sounds, long only) {
      double[] bandwidths = new double[sounds.size()];
      double[] tones = new double[sounds.size()];
      for (int i = 0; i < tones.length; i++) {
        bandwidths[i] = sounds.get(i).bandwidthHz;
        tones[i] = sounds.get(i).toneDb;
      }
      Arrays.sort(bandwidths);
      Arrays.sort(tones);
      return new Norms(bandwidths[(tones.length + 2) / 4], tones[3 * (tones.length - 1) / 4], only);
    }
  }

  /** The findings of a recording that stands alone. */
  public List<Finding> findings() {
    return findings(new Norms(fullBandHz, Double.NEGATIVE_INFINITY, Norms.SEVERAL));
  }

  /** The findings among others. A machine's own tones, even at the mains' pitch, are no fault. */
  List<Finding> findings(Norms norms) {
    boolean usualTone = toneDb < norms.toneDb + LOUDER_DB;
    boolean silent = false;
    List<Finding> findings = new ArrayList<>();
    for (Finding fault : faults) {
      Kind kind = fault.kind();
      silent |= kind == Kind.SILENT;
      if (!usualTone || !(kind == Kind.TONE || (kind == Kind.HUM && steady))) {
        findings.add(fault);
      }
    }
    if (!silent && bandwidthHz < NARROW * norms.bandwidthHz) {
      String text =
          String.format(
              Locale.ROOT,
              "its sound ends at %.1f kHz, where %.1f kHz is expected",
              bandwidthHz / 1000,
              norms.bandwidthHz / 1000);
      findings.add(new Finding(Kind.NARROW_BAND, bandwidthHz, text, List.of()));
      findings.sort(Comparator.comparing(Finding::kind));
    }
    return findings;
  }

  /**
   * The frequency at which a spectrum falls off a cliff and stays down, or infinity. Natural sounds
   * fade towards the top; filters and codecs cut.
   *
   * @param decibels the power in each band
   */
  static double edgeHz(float[] decibels, double[] centresHz) {
    double peak = highest(decibels, 0, decibels.length);
    int from = 0;
    int to = 0;
    for (int b = 0; b < decibels.length; b++) {
      while (centresHz[from] < 0.65 * centresHz[b]) {
        from++;
      }
      while (to < decibels.length && centresHz[to] < 1.2 * centresHz[b]) {
        to++;
      }
      double below = highest(decibels, from, b + 1);
      double above = highest(decibels, to, decibels.length);
      if (to < decibels.length && above < below - CLIFF_DB && above < peak - DOWN_DB) {
        int edge = to;
        while (decibels[edge] < (below + above) / 2) {
          edge--;
        }
        return centresHz[edge];
      }
    }
    return Double.POSITIVE_INFINITY;
  }

  private static double highest(float[] values, int from, int to) {
    double highest = Double.NEGATIVE_INFINITY;
    for (int i = from; i < to; i++) {
      highest = Math.max(highest, values[i]);
    }
    return highest;
  }
}
