package dev.earmark.crf;

import dev.earmark.kernel.Products;
import dev.earmark.math.Scratch;
import java.util.Arrays;
import java.util.List;

/**
 * Scores that are linear in the frames, in doubles: {@code W X}, where column t of X stacks the
 * scaled frames around t and a 1 for the bias.
 */
final class Linear implements Scorer {
  private static final ThreadLocal<Scratch> INPUTS = ThreadLocal.withInitial(Scratch::new);
  private static final ThreadLocal<Scratch> SCORES = ThreadLocal.withInitial(Scratch::new);
  private static final ThreadLocal<Scratch> SUMS = ThreadLocal.withInitial(Scratch::new);

  private final Shape.Layer layer;
  private final Scaling scaling;

  /** W, as {@code [label][input]}. */
  private final double[][] rows;

  Linear(Shape shape, Scaling scaling, double[] weights) {
    this.layer = shape.layers().get(0);
    this.scaling = scaling;
    rows = new double[layer.outputs()][layer.fanIn() + 1];
    for (int label = 0; label < rows.length; label++) {
      int start = layer.start() + label * layer.fanIn();
      System.arraycopy(weights, start, rows[label], 0, layer.fanIn());
      rows[label][layer.fanIn()] = weights[layer.biases() + label];
    }
  }

  @Override
  public Pass run(List<Piece> pieces) {
    int count = Piece.frames(pieces);
    int fanIn = layer.fanIn();
    double[][] inputs = INPUTS.get().get(fanIn + 1, count);
    for (int row = 0; row < fanIn; row++) {
      int dimension = row % layer.inputs();
      int offset = row / layer.inputs() - layer.reach();
      int at = 0;
      for (Piece piece : pieces) {
        piece.copyColumn(dimension, offset, piece.count(), inputs[row], at);
        at += piece.count();
      }
      scaling.apply(dimension, inputs[row], count);
    }
    Arrays.fill(inputs[fanIn], 0, count, 1);
    double[][] scores = SCORES.get().get(rows.length, count);
    Products.multiply(rows, inputs, scores, rows.length, fanIn + 1, count);
    return new Pass() {
      @Override
      public double[][] scores() {
        return scores;
      }

      @Override
      public void addGradient(double[][] slopes, double[] gradient) {
        double[][] sums = SUMS.get().get(fanIn + 1, rows.length);
        Products.multiply(inputs, slopes, sums, fanIn + 1, count, rows.length);
        for (int label = 0; label < rows.length; label++) {
          for (int row = 0; row < fanIn; row++) {
            gradient[layer.start() + label * fanIn + row] += sums[row][label];
          }
          gradient[layer.biases() + label] += sums[fanIn][label];
        }
      }
    };
  }
}
