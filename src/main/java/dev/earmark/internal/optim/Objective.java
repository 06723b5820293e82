package dev.earmark.internal.optim;

/** A smooth function to minimise. */
@FunctionalInterface
public interface Objective {
  /**
   * Returns the value at {@code point} and writes its gradient into {@code gradient}, which arrives
   * as zeros. A value that is not finite means that the point is out of bounds.
   */
  double evaluate(double[] point, double[] gradient);
}
