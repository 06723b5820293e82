package dev.earmark.internal.kernel;

import static dev.earmark.internal.kernel.Species.FLOATS;
import static dev.earmark.internal.kernel.Species.FLOAT_LANES;

import jdk.incubator.vector.FloatVector;

/**
 * The vector twin of {@link BandPowers}. The samples are first dealt into a row for each position
 * within a hop. The same sample of successive frames is then one vector, and a sample that several
 * frames share is moved only once.
 */
final class VectorBandPowers {
  /** The frames that are dealt at once. They and the work array stay in the first-level cache. */
  private static final int TILE = 32;

  /** The distance between the real and the imaginary row of a point, and between points. */
  private static final int IM = FLOAT_LANES;

  private static final int POINT = 2 * FLOAT_LANES;

  private final BandPowers plan;
  private final int rowLength;
  private final float[] dealt;
  private final int[] dealtAt;
  private final float[] work;
  private final float[] power;

  VectorBandPowers(BandPowers plan) {
    this.plan = plan;
    int length = plan.window.length;
    rowLength = TILE + (length - 1) / plan.hop;
    dealt = new float[Math.min(plan.hop, length) * rowLength];
    dealtAt = new int[length];
    for (int n = 0; n < length; n++) {
      dealtAt[n] = n < plan.hop ? n * rowLength : dealtAt[n - plan.hop] + 1;
    }
    work = new float[plan.points * POINT];
    power = new float[(plan.points + 1) * FLOAT_LANES];
  }

  void apply(float[] samples, int frames, float[][] bands) {
    int end = (frames - 1) * plan.hop + plan.window.length;
    for (int t = 0; t < frames; t += FLOAT_LANES) {
      if (t % TILE == 0) {
        for (int column = 0; column < rowLength; column++) {
          int from = (t + column) * plan.hop;
          deal(samples, from, Math.min(dealt.length / rowLength, end - from), column);
        }
      }

      load(t % TILE);
      if (plan.firstSpan() == 2) {
        pairs();
      }
      for (int span = plan.firstSpan(); span < plan.points; span *= 4) {
        quads(span);
      }
      split();
      for (int b = 0; b < plan.weights.length; b++) {
        weigh(plan.weights[b], plan.firstBins[b], bands[b], t);
      }
    }
  }

  private void deal(float[] samples, int from, int count, int column) {
    for (int i = 0; i < count; i++) {
      dealt[i * rowLength + column] = samples[from + i];
    }
  }

  private void load(int column) {
    float[] window = plan.window;
    int length = window.length;
    var even = at(dealt, dealtAt[length - 1] + column).mul(length % 2);
    var odd = FloatVector.zero(FLOATS);
    for (int n = 0; n < length - 1; n += 2) {
      even = even.add(at(dealt, dealtAt[n] + column));
      odd = odd.add(at(dealt, dealtAt[n + 1] + column));
    }
    var mean = even.add(odd).div(length);
    var emphasis = FloatVector.broadcast(FLOATS, -plan.preemphasis);
    var previous = at(dealt, column).sub(mean);
    for (int n = 0; n < length; n++) {
      var sample = at(dealt, dealtAt[n] + column).sub(mean);
      previous.fma(emphasis, sample).mul(window[n]).intoArray(work, plan.rowOf[n] * FLOAT_LANES);
      previous = sample;
    }
    for (int n = length; n < plan.rowOf.length; n++) {
      FloatVector.zero(FLOATS).intoArray(work, plan.rowOf[n] * FLOAT_LANES);
    }
  }

  private void pairs() {
    for (int i = 0; i < plan.points; i++) {
      int a = (2 * i - (i & 1)) * FLOAT_LANES;
      var first = at(work, a);
      var second = at(work, a + POINT);
      first.add(second).intoArray(work, a);
      first.sub(second).intoArray(work, a + POINT);
    }
  }

  private void quads(int span) {
    float[] work = this.work;
    float[] twiddles = plan.twiddles;
    int stride = 6 * plan.points / (4 * span);
    for (int i = 0; i < plan.points / 4; i++) {
      int j = i & (span - 1);
      int w = j * stride;
      int a = (4 * i - 3 * j) * POINT;
      int b = a + span * POINT;
      int c = b + span * POINT;
      int d = c + span * POINT;
      var re = at(work, b);
      var im = at(work, b + IM);
      var cos = FloatVector.broadcast(FLOATS, twiddles[w + 2]);
      var sin = FloatVector.broadcast(FLOATS, twiddles[w + 3]);
      var bRe = re.fma(cos, im.mul(sin).neg());
      var bIm = re.fma(sin, im.mul(cos));
      re = at(work, c);
      im = at(work, c + IM);
      cos = FloatVector.broadcast(FLOATS, twiddles[w]);
      sin = FloatVector.broadcast(FLOATS, twiddles[w + 1]);
      var cRe = re.fma(cos, im.mul(sin).neg());
      var cIm = re.fma(sin, im.mul(cos));
      re = at(work, d);
      im = at(work, d + IM);
      cos = FloatVector.broadcast(FLOATS, twiddles[w + 4]);
      sin = FloatVector.broadcast(FLOATS, twiddles[w + 5]);
      var dRe = re.fma(cos, im.mul(sin).neg());
      var dIm = re.fma(sin, im.mul(cos));
      re = at(work, a);
      im = at(work, a + IM);
      var left = re.add(bRe);
      var right = cRe.add(dRe);
      left.add(right).intoArray(work, a);
      left.sub(right).intoArray(work, c);
      left = im.add(bIm);
      right = cIm.add(dIm);
      left.add(right).intoArray(work, a + IM);
      left.sub(right).intoArray(work, c + IM);
      left = re.sub(bRe);
      right = cIm.sub(dIm);
      left.add(right).intoArray(work, b);
      left.sub(right).intoArray(work, d);
      left = im.sub(bIm);
      right = cRe.sub(dRe);
      left.sub(right).intoArray(work, b + IM);
      left.add(right).intoArray(work, d + IM);
    }
  }

  private void split() {
    int points = plan.points;
    for (int k = 0; k <= points / 2; k++) {
      int mirror = ((points - k) & (points - 1)) * POINT;
      var re = at(work, k * POINT);
      var im = at(work, k * POINT + IM);
      var mirrorRe = at(work, mirror);
      var mirrorIm = at(work, mirror + IM);
      var evenRe = re.add(mirrorRe);
      var evenIm = im.sub(mirrorIm);
      var oddRe = im.add(mirrorIm);
      var oddIm = mirrorRe.sub(re);
      var cos = FloatVector.broadcast(FLOATS, plan.turns[2 * k]);
      var sin = FloatVector.broadcast(FLOATS, plan.turns[2 * k + 1]);
      var turnedRe = oddRe.fma(cos, oddIm.mul(sin).neg());
      var turnedIm = oddRe.fma(sin, oddIm.mul(cos));
      re = evenRe.add(turnedRe);
      im = evenIm.add(turnedIm);
      re.fma(re, im.mul(im)).intoArray(power, k * FLOAT_LANES);
      re = evenRe.sub(turnedRe);
      im = evenIm.sub(turnedIm);
      re.fma(re, im.mul(im)).intoArray(power, (points - k) * FLOAT_LANES);
    }
  }

  private void weigh(float[] weights, int firstBin, float[] band, int t) {
    var sum = FloatVector.zero(FLOATS);
    for (int i = 0; i < weights.length; i++) {
      var weight = FloatVector.broadcast(FLOATS, weights[i]);
      sum = at(power, (firstBin + i) * FLOAT_LANES).fma(weight, sum);
    }
    sum.intoArray(band, t);
  }

  private static FloatVector at(float[] array, int index) {
    return FloatVector.fromArray(FLOATS, array, index);
  }
}
