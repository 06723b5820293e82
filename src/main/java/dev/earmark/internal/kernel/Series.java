package dev.earmark.internal.kernel;

/** The constants of {@link Softmax}: Taylor series, shortened by Chebyshev economisation. */
final class Series {
  static final double LN2 = 0.6931471805599453;

  /** What rounding took from {@link #LN2}. */
  static final double LN2_REST = 2.3190468138462996e-17;

  static final double LOG2_E = 1.4426950408889634;

  /** Adding this rounds to an integer and leaves it, with the exponent's bias, in the low bits. */
  static final double ROUNDER = 0x1.8p52 + 1023;

  /** Adding this to a double's bits carries into the exponent when its mantissa exceeds sqrt 2. */
  static final long CENTRE = 0x3ff0000000000000L - 0x3fe6a09e667f3bcdL;

  // exp(r) = 1 + EXP1 r + EXP2 r^2 + ..., for r within half of ln 2.
  static final double EXP1 = 1.0000000000000013;
  static final double EXP2 = 0.5000000000000006;
  static final double EXP3 = 0.16666666666615634;
  static final double EXP4 = 0.04166666666657312;
  static final double EXP5 = 0.008333333367317994;
  static final double EXP6 = 0.0013888888932495963;
  static final double EXP7 = 0.00019841190638194759;
  static final double EXP8 = 2.480150433805519e-05;
  static final double EXP9 = 2.763264491606697e-06;
  static final double EXP10 = 2.76263608344105e-07;

  // 2 atanh(s) = LOG1 s + LOG3 s^3 + ..., for s within 0.172.
  static final double LOG1 = 2.0000000000000004;
  static final double LOG3 = 0.6666666666655231;
  static final double LOG5 = 0.40000000061988367;
  static final double LOG7 = 0.28571415984833315;
  static final double LOG9 = 0.22223436956914963;
  static final double LOG11 = 0.18121860694401734;
  static final double LOG13 = 0.16838505967501066;

  private Series() {}
}
