package dev.earmark.recipe;

import static dev.earmark.recipe.Phrase.HOP;

import java.util.Arrays;

/** Gives one sound the changing spectral envelope and loudness of another, by linear prediction. */
final class Vocoder {
  private static final int ORDER = 18;
  private static final int WINDOW = 2 * HOP;

  /** The filter runs over this many samples before a window, to forget that it started at rest. */
  private static final int RUN_UP = 64;

  private static final float[] HANN = new float[WINDOW];

  static {
    for (int i = 0; i < WINDOW; i++) {
      HANN[i] = (float) (0.5 - 0.5 * Math.cos(2 * Math.PI * i / WINDOW));
    }
  }

  private Vocoder() {}

  /**
   * The source, filtered and scaled hop by hop to resemble the model.
   *
   * @param sharpness 1 keeps the formants as they are; less widens them
   */
  static float[] shaped(float[] source, float[] model, double sharpness) {
    float[] result = new float[model.length];
    float[] filtered = new float[ORDER + RUN_UP + WINDOW];
    for (int at = RUN_UP; at + WINDOW <= model.length; at += HOP) {
      double[] correlation = autocorrelation(model, at);
      float[] predictor = predictor(correlation, sharpness);
      for (int i = 0; i < RUN_UP + WINDOW; i++) {
        float sum = source[at - RUN_UP + i];
        for (int lag = ORDER; lag > 0; lag--) {
          sum += predictor[lag] * filtered[ORDER + i - lag];
        }
        filtered[ORDER + i] = sum;
      }
      float[] piece = windowed(filtered, ORDER + RUN_UP);
      float gain = (float) Math.sqrt(correlation[0] / (product(piece, 0) + 1e-20));
      for (int i = 0; i < WINDOW; i++) {
        result[at + i] += gain * piece[i];
      }
    }
    return result;
  }

  private static float[] windowed(float[] signal, int from) {
    float[] piece = new float[WINDOW];
    for (int i = 0; i < WINDOW; i++) {
      piece[i] = HANN[i] * signal[from + i];
    }
    return piece;
  }

  private static double[] autocorrelation(float[] signal, int from) {
    float[] piece = windowed(signal, from);
    double[] correlation = new double[ORDER + 1];
    Arrays.setAll(correlation, lag -> product(piece, lag));
    return correlation;
  }

  private static double product(float[] piece, int lag) {
    double sum = 0;
    for (int i = lag; i < piece.length; i++) {
      sum += (double) piece[i] * piece[i - lag];
    }
    return sum;
  }

  /** The weight of each earlier sample in the best guess at the next (Levinson and Durbin). */
  private static float[] predictor(double[] correlation, double sharpness) {
    double[] weights = new double[ORDER + 1];
    double error = 1.00001 * correlation[0] + 1e-20;
    for (int order = 1; order <= ORDER; order++) {
      double unexplained = correlation[order];
      for (int lag = 1; lag < order; lag++) {
        unexplained -= weights[lag] * correlation[order - lag];
      }
      double[] earlier = weights.clone();
      weights[order] = unexplained / error;
      for (int lag = 1; lag < order; lag++) {
        weights[lag] -= weights[order] * earlier[order - lag];
      }
      error *= 1 - weights[order] * weights[order];
    }
    float[] predictor = new float[ORDER + 1];
    for (int lag = 1; lag <= ORDER; lag++) {
      predictor[lag] = (float) (weights[lag] * Math.pow(sharpness, lag));
    }
    return predictor;
  }
}
