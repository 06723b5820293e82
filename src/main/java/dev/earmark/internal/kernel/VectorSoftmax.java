package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Species.DOUBLES;
import static dev.earmark.internal.kernel.Species.DOUBLE_CLASS;
import static dev.earmark.internal.kernel.Species.DOUBLE_LANES;
import static dev.earmark.internal.kernel.Species.LONG_CLASS;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;

/** The vector twin of {@link Softmax}. */
final class VectorSoftmax {

  private VectorSoftmax() {}

  /** The columns in as many whole vectors as cover a count, or as there is room for. */
  static int whole(int count, int room) {
    return Math.min(count + DOUBLE_LANES - 1, room) & -DOUBLE_LANES;
  }

  static void compete(
      double[] scores, int from, double[] best, double[] lower, int at, int length) {
    for (int n = 0; n < length; n += DOUBLE_LANES) {
      var top = DoubleVector.fromArray(DOUBLES, best, at + n);
      var score = DoubleVector.fromArray(DOUBLES, scores, from + n);
      // A blend is several times cheaper than max, which must order zeros and NaN.
      var beaten = top.lt(score);
      top.blend(score, beaten).intoArray(best, at + n);
      score.blend(top, beaten).intoArray(lower, at + n);
    }
  }

  static void exponentiate(
      double[] scores, int from, double[] best, double[] terms, int at, double[] sums, int length) {
    for (int n = 0; n < length; n += DOUBLE_LANES) {
      var score = DoubleVector.fromArray(DOUBLES, scores, from + n);
      var x = score.sub(DoubleVector.fromArray(DOUBLES, best, at + n));
      var rounder = DoubleVector.broadcast(DOUBLES, Series.ROUNDER);
      var rounded = x.fma(DoubleVector.broadcast(DOUBLES, Series.LOG2_E), rounder);
      var k = rounded.sub(rounder);
      var r = k.fma(DoubleVector.broadcast(DOUBLES, -Series.LN2), x);
      r = k.fma(DoubleVector.broadcast(DOUBLES, -Series.LN2_REST), r);
      var square = r.mul(r);
      var even = DoubleVector.broadcast(DOUBLES, Series.EXP10);
      var odd = DoubleVector.broadcast(DOUBLES, Series.EXP9);
      even = even.fma(square, DoubleVector.broadcast(DOUBLES, Series.EXP8));
      odd = odd.fma(square, DoubleVector.broadcast(DOUBLES, Series.EXP7));
      even = even.fma(square, DoubleVector.broadcast(DOUBLES, Series.EXP6));
      odd = odd.fma(square, DoubleVector.broadcast(DOUBLES, Series.EXP5));
      even = even.fma(square, DoubleVector.broadcast(DOUBLES, Series.EXP4));
      odd = odd.fma(square, DoubleVector.broadcast(DOUBLES, Series.EXP3));
      even = even.fma(square, DoubleVector.broadcast(DOUBLES, Series.EXP2));
      odd = odd.fma(square, DoubleVector.broadcast(DOUBLES, Series.EXP1));
      var series = odd.fma(r, even.fma(square, DoubleVector.broadcast(DOUBLES, 1.0)));
      var bits = LONG_CLASS.cast(rounded.reinterpretAsLongs()).lanewise(VectorOperators.LSHL, 52);
      var power = DOUBLE_CLASS.cast(bits.reinterpretAsDoubles());
      var kept = DoubleVector.broadcast(DOUBLES, Softmax.FLUSH).lt(x);
      var term = DoubleVector.zero(DOUBLES).blend(series.mul(power), kept);
      term.intoArray(terms, at + n);
      DoubleVector.fromArray(DOUBLES, sums, n).add(term).intoArray(sums, n);
    }
  }

  static void addLogAndInvert(double[] sums, double[] best, int at, int length) {
    for (int n = 0; n < length; n += DOUBLE_LANES) {
      var one = DoubleVector.broadcast(DOUBLES, 1.0);
      var sum = DoubleVector.fromArray(DOUBLES, sums, n).max(one);
      one.div(sum).intoArray(sums, n);
      var bits = LONG_CLASS.cast(sum.reinterpretAsLongs());
      var biased = bits.add(Series.CENTRE).lanewise(VectorOperators.LSHR, 52);
      var mantissa = bits.sub(biased.sub(1023).lanewise(VectorOperators.LSHL, 52));
      var m = DOUBLE_CLASS.cast(mantissa.reinterpretAsDoubles());
      // AVX2 cannot convert longs, so the exponent goes into the low bits of 2^52.
      var raised = DOUBLE_CLASS.cast(biased.add(0x4330000000000000L).reinterpretAsDoubles());
      var k = raised.sub(0x1p52 + 1023);
      var s = m.sub(one).div(m.add(one));
      var square = s.mul(s);
      var series = DoubleVector.broadcast(DOUBLES, Series.LOG13);
      series = series.fma(square, DoubleVector.broadcast(DOUBLES, Series.LOG11));
      series = series.fma(square, DoubleVector.broadcast(DOUBLES, Series.LOG9));
      series = series.fma(square, DoubleVector.broadcast(DOUBLES, Series.LOG7));
      series = series.fma(square, DoubleVector.broadcast(DOUBLES, Series.LOG5));
      series = series.fma(square, DoubleVector.broadcast(DOUBLES, Series.LOG3));
      series = series.fma(square, DoubleVector.broadcast(DOUBLES, Series.LOG1));
      var ln2 = DoubleVector.broadcast(DOUBLES, Series.LN2);
      var log = k.fma(ln2, series.mul(s));
      DoubleVector.fromArray(DOUBLES, best, at + n).add(log).intoArray(best, at + n);
    }
  }

  static void scale(double[] scales, double[] terms, int at, int length) {
    for (int n = 0; n < length; n += DOUBLE_LANES) {
      var term = DoubleVector.fromArray(DOUBLES, terms, at + n);
      term.mul(DoubleVector.fromArray(DOUBLES, scales, n)).intoArray(terms, at + n);
    }
  }
}
