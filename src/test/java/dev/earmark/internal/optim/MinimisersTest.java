package dev.earmark.internal.optim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MinimisersTest {
  private static final Objective ROSENBROCK =
      (x, gradient) -> {
        double valley = x[1] - x[0] * x[0];
        gradient[0] = -400 * x[0] * valley - 2 * (1 - x[0]);
        gradient[1] = 200 * valley;
        return 100 * valley * valley + (1 - x[0]) * (1 - x[0]);
      };

  @Test
  void followsRosenbrocksValleyWithoutEverRising() {
    Lbfgs lbfgs = new Lbfgs(ROSENBROCK, new double[] {-1.2, 1});
    List<Double> values = new ArrayList<>();
    assertThat(lbfgs.minimize(60, 1e-14, values::add)).isTrue();
    assertThat(lbfgs.point()).containsExactly(new double[] {1, 1}, within(1e-7));
    assertThat(values).isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void theCapIsNotConvergence() {
    assertThat(new Lbfgs(ROSENBROCK, new double[] {-1.2, 1}).minimize(5, 1e-9, v -> {})).isFalse();
  }

  @Test
  void backsAwayFromValuesThatAreNotFinite() {
    Objective barrier =
        (x, gradient) -> {
          gradient[0] = 1000 - 1 / x[0];
          return 1000 * x[0] - Math.log(x[0]);
        };
    Lbfgs lbfgs = new Lbfgs(barrier, new double[] {0.5});
    assertThat(lbfgs.minimize(100, 0, v -> {})).isTrue();
    assertThat(lbfgs.point()[0]).isCloseTo(0.001, within(1e-9));
    assertThat(new Lbfgs(barrier, new double[] {-1}).minimize(9, 0, v -> {})).isFalse();
  }

  @Property(tries = 30, seed = "1")
  void lassoOnSeparateParametersIsSoftThresholding(@ForAll long seed) {
    Random random = new Random(seed);
    double[] centres = random.doubles(20, -2, 2).toArray();
    double[] steepness = random.doubles(20, 0.5, 20).toArray();
    double[] l1 = random.doubles(20, 0, 8).toArray();
    Objective bowl =
        (x, gradient) -> {
          double sum = 0;
          for (int i = 0; i < x.length; i++) {
            gradient[i] = steepness[i] * (x[i] - centres[i]);
            sum += gradient[i] * (x[i] - centres[i]) / 2;
          }
          return sum;
        };
    Lbfgs lbfgs = new Lbfgs(bowl, random.doubles(20, -3, 3).toArray(), l1);
    assertThat(lbfgs.minimize(300, 0, v -> {})).isTrue();
    for (int i = 0; i < centres.length; i++) {
      double size = Math.max(0, Math.abs(centres[i]) - l1[i] / steepness[i]);
      assertThat(lbfgs.point()[i])
          .isCloseTo(Math.signum(centres[i]) * size, within(size == 0 ? 0 : 1e-5));
    }
  }

  @Test
  void adamsFirstStepIsTheLearningRateAtAnyScale() {
    double[] point = new double[3];
    Stepper.adam(3).step(point, new double[] {1e6, -0.01, 0}, 0.1);
    assertThat(point).containsExactly(new double[] {-0.1, 0.1, 0}, within(1e-6));
  }

  @Test
  void minibatchStepsReachTheBottomOfABowl() {
    for (Stepper stepper : List.of(Stepper.sgd(), Stepper.adam(2))) {
      double[] x = new double[2];
      for (int step = 0; step < 1000; step++) {
        stepper.step(x, new double[] {x[0] - 3, 5 * (x[1] + 1)}, 0.05);
      }
      assertThat(x).containsExactly(new double[] {3, -1}, within(1e-4));
    }
  }
}
