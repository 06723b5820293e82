package dev.earmark.internal.screen;

import java.util.List;

/**
 * One way in which excerpts differ, for which a description has a few numbers. Most aspects add to
 * the distance between two descriptions. A <i>sign</i> is a single number that gives away a fault
 * by itself, and would be lost in that sum.
 */
enum Aspect {
  /** The mean of each band's log power. */
  SPECTRUM(Respect.SPECTRUM, 2, 0.1),
  /** The log of each band's mean power. */
  POWER_SPECTRUM(Respect.SPECTRUM, 1, 0.1),
  /** How much the loud frames vary from band to band. */
  ROUGHNESS(Respect.SPECTRUM, 2.5, 0.01),
  /** The power of steady tones in each octave. */
  TONES(Respect.SPECTRUM, 0.5, 0.3),
  /** The deviation of each band's log power. */
  SPREAD(Respect.DYNAMICS, 1, 0.1),
  /** How far each band's mean power lies above its typical one. */
  CREST(Respect.DYNAMICS, 1.5, 0.1),
  /** How far each band's peak lies above its mean power. */
  PEAK(Respect.DYNAMICS, 1.5, 0.1),
  /** The gaps between quantiles of the level. */
  LEVELS(Respect.DYNAMICS, 0.7, 0.2),
  /** The size of changes over 1 to 32 frames, in four groups of bands. */
  MODULATION(Respect.MOVEMENT, 0.7, 0.1),
  /** The size of changes from one loud frame to the next. */
  LOUD_FLUX(Respect.MOVEMENT, 1.5, 0.1),
  /** The same in one number, against the range of the bands: it rises with the tempo. */
  PACE(Respect.MOVEMENT, 2, 0.1),
  /** How far the bands rise and fall together. */
  COHERENCE(Respect.MOVEMENT, 1.25, 0.05),
  /** Quantiles of the level's change from frame to frame. */
  STEPS(Respect.MOVEMENT, 0.3, 0.2),
  /** Whether rises or falls are the steeper, over 1 to 32 frames. */
  DIRECTION(Respect.MOVEMENT, 0.7, 0.05),
  /** How spiky the waveform is, and how that varies. */
  IMPULSES(Respect.DYNAMICS, 1.5, 0.2),
  /** The sharpest line in the spectrum of the level. */
  PULSE(Respect.MOVEMENT, 1, 0.1),
  /** The log density of a frame, for each dimension. */
  LIKELIHOOD(Respect.MODEL, 0.3, 0.02),
  /** The root of each Gaussian's share of the frames. */
  OCCUPANCY(Respect.MODEL, 1.5, 0.02),
  /** How often the state changes. */
  DWELL(Respect.MODEL, 0.1, 0.02),
  /** How far the frames lie to one side of their Gaussians' means, in deviations. */
  PULL(Respect.MODEL, 1, 0.02),
  /** The log of their mean squared distance from those means. */
  SCATTER(Respect.MODEL, 0.2, 0.02),
  /** The mean of each dimension. */
  MEANS(Respect.MODEL, 1, 0.01),
  /** The log variance of each dimension. */
  VARIANCES(Respect.MODEL, 0.5, 0.2),
  /** A sign of a level that pumps. */
  PUMPING("a level that pulses", 0.1),
  /** A sign of sound played backwards: real sounds start more sharply than they end. */
  SWELL("sounds that swell and then stop, as if played backwards", 0.06),
  /** A sign of an echo, a stuck buffer or a loop. */
  REPETITION("an echo or repeats", 0.09),
  /** A sign of clicks: the power of brief spikes in the high bands. */
  CLICKS("clicks", 0.38),
  /** A sign of lost sound: the share of the frames that are digital silence. */
  SILENCE("digital silence", 0.1);

  static final List<Aspect> ALL = List.of(values());

  final Respect respect;

  /** What people are told of a sign. */
  final String sign;

  /** Its weight in a distance, or 0 for a sign. */
  final double weight;

  /**
   * However alike the normal recordings are, their deviation is taken to be at least this. It is
   * coarse for dynamics and movement, or a voice behind a steady machine would outweigh its faults.
   */
  final double resolution;

  Aspect(Respect respect, double weight, double resolution) {
    this(respect, "", weight, resolution);
  }

  Aspect(String sign, double resolution) {
    this(Respect.WHOLE, sign, 0, resolution);
  }

  Aspect(Respect respect, String sign, double weight, double resolution) {
    this.sign = sign;
    this.respect = respect;
    this.weight = weight;
    this.resolution = resolution;
  }

  boolean isSign() {
    return weight == 0;
  }

  /** Its place in arrays. */
  @SuppressWarnings("EnumOrdinal")
  int index() {
    return ordinal();
  }
}
