package dev.earmark.internal.optim;

import static dev.earmark.internal.optim.Arithmetic.addScaled;
import static dev.earmark.internal.optim.Arithmetic.dot;
import static dev.earmark.internal.optim.Arithmetic.scaled;

import java.util.ArrayList;
import java.util.List;

/** The inverse Hessian that the last few steps, and their changes of gradient, imply. */
final class Curvature {
  private static final int MEMORY = 12;

  private static final class Pair {
    final double[] step;
    final double[] change;
    final double product;

    Pair(double[] step, double[] change) {
      this.step = step;
      this.change = change;
      this.product = dot(step, change);
    }
  }

  private final List<Pair> pairs = new ArrayList<>();

  /** Keeps a step unless it curves downward, which would make later directions lead uphill. */
  void remember(double[] step, double[] gradientChange) {
    Pair pair = new Pair(step, gradientChange);
    if (pair.product > 1e-12 * Math.sqrt(dot(step, step) * dot(gradientChange, gradientChange))) {
      pairs.add(pair);
      if (pairs.size() > MEMORY) {
        pairs.remove(0);
      }
    }
  }

  /** Drops all steps, and says whether there were any. */
  boolean forget() {
    boolean any = !pairs.isEmpty();
    pairs.clear();
    return any;
  }

  /** The two-loop recursion for -H g. With nothing remembered, a unit step straight downhill. */
  double[] direction(double[] gradient) {
    if (pairs.isEmpty()) {
      return scaled(-1 / Math.sqrt(dot(gradient, gradient)), gradient);
    }
    double[] direction = scaled(-1, gradient);
    double[] shares = new double[pairs.size()];
    for (int k = pairs.size() - 1; k >= 0; k--) {
      Pair pair = pairs.get(k);
      shares[k] = dot(pair.step, direction) / pair.product;
      addScaled(-shares[k], pair.change, direction);
    }
    Pair newest = pairs.get(pairs.size() - 1);
    direction = scaled(newest.product / dot(newest.change, newest.change), direction);
    for (int k = 0; k < pairs.size(); k++) {
      Pair pair = pairs.get(k);
      addScaled(shares[k] - dot(pair.change, direction) / pair.product, pair.step, direction);
    }
    return direction;
  }
}
