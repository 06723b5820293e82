package dev.earmark.internal.optim;

/** Moves a point downhill along the gradient of one minibatch. */
public interface Stepper {
  /** Changes {@code point} in place. */
  void step(double[] point, double[] gradient, double learningRate);

  /** How far the last step moved a parameter for each unit of gradient and of learning rate. */
  default double gain(int parameter) {
    return 1;
  }

  /** After a step, the exact (proximal) step of an L1 penalty times the learning rate. */
  default void shrink(double[] point, int from, int to, double penalty) {
    for (int i = from; penalty > 0 && i < to; i++) {
      point[i] = Math.signum(point[i]) * Math.max(0, Math.abs(point[i]) - penalty * gain(i));
    }
  }

  /** Stochastic gradient descent: {@code point -= learningRate * gradient}. */
  static Stepper sgd() {
    return (point, gradient, learningRate) -> Arithmetic.addScaled(-learningRate, gradient, point);
  }

  /** Adam (Kingma and Ba, 2015), for a point with this many parameters. */
  static Stepper adam(int parameters) {
    return new Adam(parameters);
  }
}
