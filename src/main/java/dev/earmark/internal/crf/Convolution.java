package dev.earmark.internal.crf;

import dev.earmark.internal.kernel.FloatProducts;
import dev.earmark.internal.kernel.Rows;
import java.util.Arrays;

/**
 * One layer's weights in floats. Activations are {@code [frame][unit]}, so reading the layer below
 * at an offset is only a matter of which rows are passed to the product.
 */
final class Convolution {
  final Shape.Layer layer;

  /** As {@code [tap][input][output]}. */
  private final float[][][] forward;

  /** As {@code [tap][output][input]}. */
  private final float[][][] backward;

  private final float[] biases;

  Convolution(Shape.Layer layer, double[] weights) {
    this.layer = layer;
    forward = new float[layer.taps()][][];
    backward = new float[layer.taps()][][];
    for (int tap = 0; tap < layer.taps(); tap++) {
      backward[tap] = Rows.floats(layer.outputs(), layer.inputs());
      for (int output = 0; output < layer.outputs(); output++) {
        float[] row = backward[tap][output];
        int at = index(output, tap);
        for (int input = 0; input < layer.inputs(); input++) {
          row[input] = (float) weights[at + input];
        }
      }
      forward[tap] = transposed(backward[tap], layer.inputs());
    }
    biases = new float[Rows.paddedFloats(layer.outputs())];
    for (int output = 0; output < layer.outputs(); output++) {
      biases[output] = (float) weights[layer.biases() + output];
    }
  }

  private int index(int output, int tap) {
    return layer.start() + output * layer.fanIn() + tap * layer.inputs();
  }

  /** The outputs for every frame whose taps all lie within {@code inputs}. */
  float[][] apply(float[][] inputs) {
    float[][] outputs = Rows.floats(inputs.length - 2 * layer.reach(), layer.outputs());
    apply(inputs, outputs);
    return outputs;
  }

  /** The same, into given rows. */
  void apply(float[][] inputs, float[][] outputs) {
    for (float[] row : outputs) {
      System.arraycopy(biases, 0, row, 0, biases.length);
    }
    for (int tap = 0; tap < layer.taps(); tap++) {
      FloatProducts.multiplyAdd(
          at(inputs, tap), forward[tap], outputs, outputs.length, layer.inputs(), layer.outputs());
    }
  }

  /** Adds the slopes along the weights and biases, given those along the outputs. */
  void addGradient(float[][] inputs, float[][] slopes, double[] gradient) {
    float[][] byOutput = transposed(slopes, layer.outputs());
    float[][] sums = Rows.floats(layer.outputs(), layer.inputs());
    for (int tap = 0; tap < layer.taps(); tap++) {
      FloatProducts.multiply(
          byOutput, at(inputs, tap), sums, layer.outputs(), slopes.length, layer.inputs());
      for (int output = 0; output < layer.outputs(); output++) {
        int at = index(output, tap);
        for (int input = 0; input < layer.inputs(); input++) {
          gradient[at + input] += sums[output][input];
        }
      }
    }
    float[] total = new float[layer.outputs()];
    for (float[] row : slopes) {
      add(row, total, total.length);
    }
    for (int output = 0; output < total.length; output++) {
      gradient[layer.biases() + output] += total[output];
    }
  }

  /** Adds the slopes along the inputs, given those along the outputs. */
  void addInputSlopes(float[][] slopes, float[][] inputSlopes) {
    for (int tap = 0; tap < layer.taps(); tap++) {
      float[][] target = at(inputSlopes, tap);
      FloatProducts.multiplyAdd(
          slopes, backward[tap], target, slopes.length, layer.outputs(), layer.inputs());
    }
  }

  /** The rows of the layer below that one tap reads, in the order of the outputs. */
  private float[][] at(float[][] rows, int tap) {
    int from = tap * layer.spacing();
    return Arrays.copyOfRange(rows, from, from + rows.length - 2 * layer.reach());
  }

  static void add(float[] from, float[] to, int length) {
    for (int i = 0; i < length; i++) {
      to[i] += from[i];
    }
  }

  private static float[][] transposed(float[][] rows, int columns) {
    float[][] result = Rows.floats(columns, rows.length);
    for (int m = 0; m < rows.length; m += 16) {
      int end = Math.min(m + 16, rows.length);
      for (int n = 0; n < columns; n++) {
        float[] column = result[n];
        for (int i = m; i < end; i++) {
          column[i] = rows[i][n];
        }
      }
    }
    return result;
  }
}
