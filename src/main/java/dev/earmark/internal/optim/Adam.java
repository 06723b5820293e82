package dev.earmark.internal.optim;

/** Steps along the gradient's running mean, divided by its running root mean square. */
final class Adam implements Stepper {
  private static final double MEAN_DECAY = 0.9;
  private static final double SQUARE_DECAY = 0.999;
  private static final double EPSILON = 1e-8;

  /** Keeps the averages of an idle parameter from decaying into slow subnormal numbers. */
  private static final double TINY = 1e-100;

  private final double[] mean;
  private final double[] square;

  // The weight that the averages' initial zeros still have.
  private double meanBias = 1;
  private double squareBias = 1;

  Adam(int parameters) {
    mean = new double[parameters];
    square = new double[parameters];
  }

  @Override
  public void step(double[] point, double[] gradient, double learningRate) {
    meanBias *= MEAN_DECAY;
    squareBias *= SQUARE_DECAY;
    double rate = learningRate / (1 - meanBias);
    double unbias = 1 / (1 - squareBias);
    for (int i = 0; i < point.length; i++) {
      double slope = gradient[i] + TINY;
      mean[i] = MEAN_DECAY * mean[i] + (1 - MEAN_DECAY) * slope;
      square[i] = SQUARE_DECAY * square[i] + (1 - SQUARE_DECAY) * slope * slope;
    }
    for (int i = 0; i < point.length; i++) {
      point[i] -= rate * mean[i] / (Math.sqrt(square[i] * unbias) + EPSILON);
    }
  }

  @Override
  public double gain(int parameter) {
    return 1 / (Math.sqrt(square[parameter] / (1 - squareBias)) + EPSILON);
  }
}
