package dev.earmark.internal.optim;

import static dev.earmark.internal.optim.Arithmetic.difference;
import static dev.earmark.internal.optim.Arithmetic.dot;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Limited-memory BFGS. It minimises {@code f(x) + sum of l1[i] * |x[i]|}; with a penalty it is
 * OWL-QN (Andrew and Gao, 2007), which sets parameters to exactly zero. The value never rises.
 */
public final class Lbfgs {
  private static final double SUFFICIENT_DECREASE = 1e-4;
  private static final double SUFFICIENT_FLATTENING = 0.9;
  private static final int TRIALS = 40;
  private static final int EXPANSIONS = 6;

  /** One short step proves little, so convergence takes this many in a row. */
  private static final int QUIET_STEPS = 3;

  /** A point with its penalised value, and the gradient of the smooth part. */
  private final class Trial {
    final double[] point;
    final double[] gradient;
    final double value;

    Trial(double[] point) {
      this.point = point;
      gradient = new double[point.length];
      double sum = objective.evaluate(point, gradient);
      for (int i = 0; i < point.length; i++) {
        sum += l1[i] * Math.abs(point[i]);
      }
      boolean finite = Double.isFinite(sum) && Double.isFinite(dot(gradient, gradient));
      value = finite ? sum : Double.POSITIVE_INFINITY;
    }
  }

  private final Objective objective;
  private final double[] l1;
  private final boolean smooth;
  private final Curvature curvature = new Curvature();
  private Trial current;

  /** Evaluates the objective at the start. */
  public Lbfgs(Objective objective, double[] start) {
    this(objective, start, new double[start.length]);
  }

  /** As the other constructor, with an L1 penalty for each parameter. */
  public Lbfgs(Objective objective, double[] start, double[] l1) {
    this.objective = objective;
    this.l1 = l1.clone();
    smooth = Arrays.stream(l1).allMatch(penalty -> penalty == 0);
    current = new Trial(start.clone());
  }

  /** The best point so far. */
  public double[] point() {
    return current.point.clone();
  }

  /** The value at {@link #point}, with its penalty. Infinite if the start was out of bounds. */
  public double value() {
    return current.value;
  }

  /**
   * Steps until the value falls by less than {@code tolerance} three times running, or can fall no
   * further.
   *
   * @param afterStep hears the value after each step
   * @return true if it converged, false if it hit the cap of {@code iterations}
   */
  public boolean minimize(int iterations, double tolerance, DoubleConsumer afterStep) {
    int quiet = 0;
    for (int iteration = 0; iteration < iterations && quiet < QUIET_STEPS; iteration++) {
      double before = value();
      if (!step()) {
        return Double.isFinite(before);
      }
      afterStep.accept(value());
      quiet = before - value() < tolerance ? quiet + 1 : 0;
    }
    return quiet == QUIET_STEPS;
  }

  /** Takes one step. Returns false, and stays put, when no lower value can be found. */
  public boolean step() {
    double[] slope = steepestSlope();
    if (!Double.isFinite(current.value) || dot(slope, slope) == 0) {
      return false;
    }
    Trial next = search(slope);
    if (next == null && curvature.forget()) {
      next = search(slope);
    }
    if (next == null) {
      return false;
    }
    curvature.remember(
        difference(next.point, current.point), difference(next.gradient, current.gradient));
    current = next;
    return true;
  }

  /** The gradient of the penalised value; at a kink, the one-sided slope that leads down, or 0. */
  private double[] steepestSlope() {
    double[] slope = current.gradient.clone();
    for (int i = 0; i < slope.length; i++) {
      slope[i] =
          current.point[i] == 0
              ? Math.signum(slope[i]) * Math.max(0, Math.abs(slope[i]) - l1[i])
              : slope[i] + Math.signum(current.point[i]) * l1[i];
    }
    return slope;
  }

  /** Backs off until the value falls enough, or reaches further while the way is still steep. */
  private @Nullable Trial search(double[] slope) {
    double[] direction = curvature.direction(slope);
    for (int i = 0; i < direction.length; i++) {
      if (l1[i] > 0 && current.point[i] == 0 && direction[i] * slope[i] >= 0) {
        direction[i] = 0;
      }
    }
    double descent = dot(direction, slope);
    double length = 1;
    for (int tries = 0; tries < TRIALS && isMeasurable(length * descent); tries++) {
      Trial trial = new Trial(along(direction, length));
      double expected = dot(difference(trial.point, current.point), slope);
      double change = trial.value - current.value;
      if (change < 0 && change <= SUFFICIENT_DECREASE * expected) {
        return tries == 0 && smooth ? expand(trial, direction, descent) : trial;
      }
      // The minimum of the parabola through both values and the first slope, within bounds.
      double share = -0.5 * length * descent / (change - length * descent);
      length *= share > 0.1 ? Math.min(share, 0.5) : 0.1;
    }
    return null;
  }

  private boolean isMeasurable(double change) {
    return current.value + change < current.value;
  }

  private Trial expand(Trial first, double[] direction, double descent) {
    Trial best = first;
    for (int times = 1; times <= EXPANSIONS; times++) {
      if (dot(best.gradient, direction) >= SUFFICIENT_FLATTENING * descent) {
        break;
      }
      Trial further = new Trial(along(direction, Math.pow(4, times)));
      if (further.value >= best.value) {
        break;
      }
      best = further;
    }
    return best;
  }

  /** A penalised parameter stops at zero rather than cross it. */
  private double[] along(double[] direction, double length) {
    double[] point = current.point.clone();
    for (int i = 0; i < point.length; i++) {
      double moved = point[i] + length * direction[i];
      point[i] = l1[i] > 0 && moved * point[i] < 0 ? 0 : moved;
    }
    return point;
  }
}
