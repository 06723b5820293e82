package dev.earmark.internal.mix;

/**
 * A second-order filter in Robert Bristow-Johnson's forms. Frequencies are shares of the sample
 * rate, held below the Nyquist frequency.
 */
public record Biquad(double b0, double b1, double b2, double a0, double a1, double a2) {
  /** Keeps a decaying state away from slow subnormal numbers. */
  private static final double TINY = 1e-20;

  public static Biquad lowPass(double frequency, double quality) {
    double cos = Math.cos(angle(frequency));
    double width = Math.sin(angle(frequency)) / (2 * quality);
    return new Biquad((1 - cos) / 2, 1 - cos, (1 - cos) / 2, 1 + width, -2 * cos, 1 - width);
  }

  public static Biquad highPass(double frequency, double quality) {
    double cos = Math.cos(angle(frequency));
    double width = Math.sin(angle(frequency)) / (2 * quality);
    return new Biquad((1 + cos) / 2, -1 - cos, (1 + cos) / 2, 1 + width, -2 * cos, 1 - width);
  }

  static Biquad peak(double frequency, double quality, double decibels) {
    double cos = Math.cos(angle(frequency));
    double width = Math.sin(angle(frequency)) / (2 * quality);
    double gain = Signals.amplitude(decibels / 2);
    return new Biquad(
        1 + width * gain, -2 * cos, 1 - width * gain, 1 + width / gain, -2 * cos, 1 - width / gain);
  }

  private static double angle(double frequency) {
    return 2 * Math.PI * Math.min(frequency, 0.48);
  }

  /** Filters in place. */
  public void apply(float[] signal) {
    double scale = 1 / a0;
    double feedback1 = a1 * scale;
    double feedback2 = a2 * scale;
    double x1 = 0;
    double x2 = 0;
    double y1 = 0;
    double y2 = 0;
    for (int i = 0; i < signal.length; i++) {
      double x = signal[i];
      double y = (b0 * x + b1 * x1 + b2 * x2) * scale + TINY - feedback2 * y2 - feedback1 * y1;
      x2 = x1;
      x1 = x;
      y2 = y1;
      y1 = y;
      signal[i] = Math.abs(y) < 1e-15 ? 0 : (float) y;
    }
  }
}
