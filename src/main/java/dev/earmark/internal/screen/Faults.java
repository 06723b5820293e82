package dev.earmark.internal.screen;

import dev.earmark.screen.Finding;
import dev.earmark.screen.Finding.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Gathers the faults that can be measured without a model, from a recording's blocks in order. */
final class Faults {
  /** Levels in dBFS: nothing under the first is sound, nor steady noise under the second. */
  private static final double NOTHING_DB = -80;

  private static final double FAINT_DB = -60;

  /** A sound is steady if its loudest moment is within this of its mean power. */
  private static final double STEADY_DB = 8;

  /** A block is clipped from this share of its samples up. */
  private static final double LEAST_CLIPPED = 0.006;

  /** A channel is dead this far below the loudest. */
  private static final double DEAD_DB = 45;

  /** An offset counts from this share of full scale, and of the deviation, up. */
  private static final double LEAST_OFFSET = 0.05;

  private static final double LEAST_RELATIVE_OFFSET = 0.3;

  private final int rateHz;
  private final int firstChannel;
  private final int endChannel;

  // For each channel.
  private final double[] sums;
  private final double[] squares;

  private final Places clippedPlaces = new Places(0);
  private final Places dropoutPlaces = new Places(1);
  private final SteadyTones hum = new SteadyTones(Kind.HUM);
  private final SteadyTones tones = new SteadyTones(Kind.TONE);
  private long probes;
  private long samples;
  private double energy;
  private double loudest;
  private double clippedSamples;
  private @Nullable Gap gap;
  private long dropouts;
  private long droppedSamples;

  /** Only the channel that is chosen counts, from 1, or all for 0. */
  Faults(int rateHz, int channels, int chosen) {
    this.rateHz = rateHz;
    firstChannel = Math.max(0, chosen - 1);
    endChannel = chosen == 0 ? channels : chosen;
    sums = new double[channels];
    squares = new double[channels];
  }

  void add(Block block) {
    double start = (double) block.start() / rateHz;
    double end = (double) (block.start() + block.count()) / rateHz;
    double clipped = 0;
    for (int c = firstChannel; c < endChannel; c++) {
      sums[c] += block.channels().sums[c];
      squares[c] += block.channels().squares[c];
      clipped = Math.max(clipped, block.channels().clipped(c));
    }
    if (clipped >= LEAST_CLIPPED) {
      clippedSamples += clipped * block.count();
      clippedPlaces.add(start, end, clipped);
    }
    probes += block.channels().levelProbes;
    samples += block.count();
    energy += block.envelope().mean() * block.count();
    loudest = Math.max(loudest, block.envelope().loudest());
    for (Gap next : block.gaps()) {
      gap = gap != null && gap.runsInto(next) ? gap.through(next) : next;
      if (gap.isDropout(rateHz)) {
        dropouts++;
        droppedSamples += gap.end() - gap.start();
        dropoutPlaces.add(
            (double) gap.start() / rateHz,
            (double) gap.end() / rateHz,
            (double) (gap.end() - gap.start()));
      }
    }
    hum.add(block.tones(), start, end);
    tones.add(block.tones(), start, end);
  }

  /** Whether the level hardly changes, as with a machine or a hiss. */
  boolean isSteady() {
    return Maths.decibels(loudest) - Maths.decibels(energy / samples) < STEADY_DB;
  }

  /** The level of the louder of its hum and its tone against its own, after {@link #findings}. */
  double toneDb() {
    return Math.max(hum.decibels(), tones.decibels());
  }

  /** After the last block. A silent recording has no other fault of its sound. */
  List<Finding> findings(double missingSeconds) {
    List<Finding> findings = new ArrayList<>();
    double level = Math.max(-200, Maths.decibels(loudest));
    if (level < (isSteady() ? FAINT_DB : NOTHING_DB)) {
      String text =
          level > -200
              ? format("it is never louder than %.0f dBFS", level)
              : "it is digital silence";
      findings.add(new Finding(Kind.SILENT, level, text, List.of()));
    } else {
      addClipping(findings);
      hum.finding((double) samples / rateHz).ifPresent(findings::add);
      tones.finding((double) samples / rateHz).ifPresent(findings::add);
      addDropouts(findings);
      addChannels(findings);
    }
    if (missingSeconds > 0) {
      findings.add(
          new Finding(
              Kind.CUT_OFF,
              missingSeconds,
              format("the file ends %.2f s before its header says", missingSeconds),
              List.of()));
    }
    return findings;
  }

  private void addClipping(List<Finding> findings) {
    if (clippedSamples > 0) {
      double share = clippedSamples / samples;
      findings.add(
          new Finding(
              Kind.CLIPPED,
              share,
              format("%.2g%% of the samples are clipped", Math.min(99, 100 * share)),
              clippedPlaces.stretches()));
    }
  }

  private void addDropouts(List<Finding> findings) {
    if (dropouts > 0) {
      String text =
          format(
              "%d %s, %.3f s in all",
              dropouts, dropouts == 1 ? "dropout" : "dropouts", (double) droppedSamples / rateHz);
      findings.add(new Finding(Kind.DROPOUTS, (double) dropouts, text, dropoutPlaces.stretches()));
    }
  }

  private void addChannels(List<Finding> findings) {
    int live = firstChannel;
    int dead = firstChannel;
    int shifted = firstChannel;
    for (int c = firstChannel; c < endChannel; c++) {
      live = variance(c) > variance(live) ? c : live;
      dead = variance(c) < variance(dead) ? c : dead;
      shifted = Math.abs(sums[c]) > Math.abs(sums[shifted]) ? c : shifted;
    }
    double below = Maths.decibels(variance(live)) - Maths.decibels(variance(dead));
    if (below > DEAD_DB) {
      String state =
          below > 140 ? "digital silence" : format("%.0f dB below channel %d", below, live + 1);
      findings.add(
          new Finding(
              Kind.DEAD_CHANNEL, dead + 1, format("channel %d is %s", dead + 1, state), List.of()));
    }
    double mean = sums[shifted] / probes;
    if (Math.abs(mean)
        > Math.max(LEAST_OFFSET, LEAST_RELATIVE_OFFSET * Math.sqrt(variance(shifted)))) {
      findings.add(
          new Finding(
              Kind.OFFSET,
              mean,
              format("the samples are centred on %.2f of full scale", mean),
              List.of()));
    }
  }

  private double variance(int channel) {
    double mean = sums[channel] / probes;
    return Math.max(0, squares[channel] / probes - mean * mean);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String format, Object... arguments) {
    return String.format(Locale.ROOT, format, arguments);
  }
}
