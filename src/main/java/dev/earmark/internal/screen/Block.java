package dev.earmark.internal.screen;

import java.util.List;

/**
 * What was measured in one block of samples, on whichever thread decoded it.
 *
 * @param start the position of its first sample
 * @param count its samples, less those that the next block holds too
 */
record Block(
    long start,
    int count,
    ChannelProbe channels,
    Envelope envelope,
    List<Gap> gaps,
    List<Tone> tones) {
  /** The tones' powers are summed in octaves, the first of which ends here. */
  private static final double FIRST_OCTAVE_HZ = 125;

  private static final int OCTAVES = 7;

  static Block of(
      long start, float[] samples, int count, boolean full, int rateHz, ChannelProbe channels) {
    Envelope envelope = new Envelope(samples, count, rateHz);
    double rms = Math.sqrt(envelope.mean()) + Double.MIN_NORMAL;
    return new Block(
        start,
        count,
        channels,
        envelope,
        Gap.find(samples, count, start, rateHz, rms),
        ToneFinder.find(samples, envelope, rateHz, full));
  }

  /** The aspects that come from samples. */
  Traits describe() {
    double[] shares = new double[OCTAVES];
    for (Tone tone : tones) {
      int octave = 1 + Math.getExponent(tone.hertz() / FIRST_OCTAVE_HZ);
      shares[Math.max(0, Math.min(OCTAVES - 1, octave))] += tone.share();
    }
    Traits traits = Traits.blank(count, count * (envelope.mean() > 0 ? 1 : 1e-6));
    traits.put(Aspect.TONES, Maths.logs(shares, ToneFinder.FAINTEST));
    traits.put(Aspect.IMPULSES, Maths.logs(envelope.crests(), 0.02));
    return traits;
  }
}
