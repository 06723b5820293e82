package dev.earmark.internal.crf;

import dev.earmark.internal.kernel.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Scores from a stack of dilated convolutions over time, in floats:
 *
 * <pre>
 * h[1] = relu(layer[0](x)),  h[l + 1] = h[l] + relu(layer[l](h[l])),  scores = last(h)
 * </pre>
 */
final class NeuralScorer implements Scorer {
  private static final ThreadLocal<float[][][]> BUFFERS =
      ThreadLocal.withInitial(() -> new float[2][0][]);

  private final Shape shape;
  private final Scaling scaling;
  private final List<Convolution> layers;

  NeuralScorer(Shape shape, Scaling scaling, double[] weights) {
    this.shape = shape;
    this.scaling = scaling;
    layers = shape.layers().stream().map(layer -> new Convolution(layer, weights)).toList();
  }

  /** Random weights that keep the activations' size about level from layer to layer. */
  static double[] initialWeights(Shape shape, SplittableRandom random) {
    double[] weights = new double[shape.weightCount()];
    double gain = 1;
    for (Shape.Layer layer : shape.layers()) {
      double bound = gain * Math.sqrt(3.0 / layer.fanIn());
      for (int i = layer.start(); i < layer.biases(); i++) {
        weights[i] = random.nextDouble(-bound, bound);
      }
      gain = 0.5;
    }
    return weights;
  }

  @Override
  public Pass run(List<Piece> pieces) {
    return run(pieces, Dropout.NONE, new SplittableRandom(0));
  }

  /** With no gradient to come, two buffers of this thread take turns to hold the layers. */
  @Override
  public double[][] scores(Piece piece, int rows) {
    float[][][] buffers = BUFFERS.get();
    int count = piece.count() + 2 * shape.context();
    int width = Rows.paddedFloats(Math.max(rows, shape.hidden()));
    if (buffers[0].length < count || buffers[0][0].length < width) {
      Arrays.setAll(buffers, index -> new float[count][width]);
    }
    float[][] below = scaled(piece);
    for (int l = 0; l < layers.size(); l++) {
      int reach = layers.get(l).layer.reach();
      float[][] above = Arrays.copyOf(buffers[l % 2], below.length - 2 * reach);
      layers.get(l).apply(below, above);
      for (int t = 0; l < layers.size() - 1 && t < above.length; t++) {
        rectify(above[t], shape.hidden());
        if (l > 0) {
          Convolution.add(below[t + reach], above[t], shape.hidden());
        }
      }
      below = above;
    }
    double[][] scores = Rows.doubles(rows, piece.count());
    transpose(below, scores, 0);
    return scores;
  }

  private static void transpose(float[][] outputs, double[][] scores, int at) {
    for (int t = 0; t < outputs.length; t++) {
      for (int row = 0; row < scores.length; row++) {
        scores[row][at + t] = outputs[t][row];
      }
    }
  }

  /** A scorer that drops units at random, for one thread to use. */
  Scorer dropping(Dropout dropout, SplittableRandom random) {
    return pieces -> run(pieces, dropout, random);
  }

  private Pass run(List<Piece> pieces, Dropout dropout, SplittableRandom random) {
    double[][] scores = Rows.doubles(shape.states().rows(), Piece.frames(pieces));
    List<Trace> traces = new ArrayList<>();
    int at = 0;
    for (Piece piece : pieces) {
      Trace trace = new Trace(at, new float[layers.size()][][], new float[layers.size()][][]);
      transpose(propagate(piece, trace, dropout, random), scores, at);
      at += piece.count();
      traces.add(trace);
    }
    return new Pass() {
      @Override
      public double[][] scores() {
        return scores;
      }

      @Override
      public void addGradient(double[][] slopes, double[] gradient) {
        traces.forEach(trace -> backPropagate(trace, dropout.gain(), slopes, gradient));
      }
    };
  }

  /** Each layer's inputs and rectified outputs, for the piece whose scores start at {@code at}. */
  private record Trace(int at, float[][][] inputs, float[][][] branches) {}

  private float[][] propagate(Piece piece, Trace trace, Dropout dropout, SplittableRandom random) {
    int last = layers.size() - 1;
    float[][][] inputs = trace.inputs;
    inputs[0] = scaled(piece);
    for (int l = 0; l < last; l++) {
      float[][] branch = layers.get(l).apply(inputs[l]);
      for (float[] row : branch) {
        rectify(row, shape.hidden());
        dropout.apply(row, random);
      }
      trace.branches[l] = branch;
      inputs[l + 1] = l == 0 ? branch : sum(branch, inputs[l], layers.get(l).layer.reach());
    }
    return layers.get(last).apply(inputs[last]);
  }

  private void backPropagate(Trace trace, float gain, double[][] slopes, double[] gradient) {
    int last = layers.size() - 1;
    float[][] above = Rows.floats(trace.inputs[last].length, shape.states().rows());
    for (int t = 0; t < above.length; t++) {
      for (int row = 0; row < shape.states().rows(); row++) {
        // A slope too small to matter would turn into slow subnormal floats below.
        double slope = slopes[row][trace.at + t];
        above[t][row] = Math.abs(slope) < 1e-12 ? 0 : (float) slope;
      }
    }
    for (int l = last; l >= 0; l--) {
      Convolution convolution = layers.get(l);
      float[][] below = Rows.floats(l == 0 ? 0 : trace.inputs[l].length, shape.hidden());
      for (int t = 0; l < last && t < above.length; t++) {
        if (l > 0) {
          System.arraycopy(above[t], 0, below[t + convolution.layer.reach()], 0, shape.hidden());
        }
        gate(above[t], trace.branches[l][t], gain, shape.hidden());
      }
      convolution.addGradient(trace.inputs[l], above, gradient);
      if (l > 0) {
        convolution.addInputSlopes(above, below);
      }
      above = below;
    }
  }

  private float[][] scaled(Piece piece) {
    float[][] rows = Rows.floats(piece.count() + 2 * shape.context(), shape.dimensions());
    double[] column = new double[rows.length];
    for (int d = 0; d < shape.dimensions(); d++) {
      piece.copyColumn(d, -shape.context(), column.length, column, 0);
      scaling.apply(d, column, column.length);
      for (int t = 0; t < column.length; t++) {
        rows[t][d] = (float) column[t];
      }
    }
    return rows;
  }

  private float[][] sum(float[][] branch, float[][] below, int offset) {
    float[][] sums = new float[branch.length][];
    for (int t = 0; t < sums.length; t++) {
      sums[t] = branch[t].clone();
      Convolution.add(below[t + offset], sums[t], shape.hidden());
    }
    return sums;
  }

  // Both loops are arithmetic without branches, which the compiler turns into vector code.

  private static void rectify(float[] row, int units) {
    for (int i = 0; i < units; i++) {
      row[i] = 0.5f * (row[i] + Math.abs(row[i]));
    }
  }

  /** Multiplies a slope by {@code gain} where the unit was active, and by 0 where it was not. */
  private static void gate(float[] slopes, float[] activations, float gain, int units) {
    for (int i = 0; i < units; i++) {
      slopes[i] *= gain * activations[i] / (activations[i] + 1e-30f);
    }
  }
}
