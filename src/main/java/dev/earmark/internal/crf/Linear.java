package dev.earmark.internal.crf;

import dev.earmark.internal.kernel.Dots;
import dev.earmark.internal.kernel.Products;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.internal.math.Scratch;
import java.util.Arrays;
import java.util.List;

/**
 * Scores that are linear in the frames, in doubles: {@code W X}, where column t of X stacks the
 * scaled frames around t and a 1 for the bias.
 */
final class Linear implements Scorer {
  private static final ThreadLocal<Scratch> INPUTS = ThreadLocal.withInitial(Scratch::new);
  private static final ThreadLocal<Scratch> SCORES = ThreadLocal.withInitial(Scratch::new);

  private final Shape.Layer layer;
  private final Scaling scaling;

  /** W, as {@code [label][input]}. */
  private final double[][] rows;

  Linear(Shape shape, Scaling scaling, double[] weights) {
    this.layer = shape.layers().get(0);
    this.scaling = scaling;
    rows = new double[layer.outputs()][layer.fanIn() + 1];
    for (int label = 0; label < rows.length; label++) {
      for (int input = 0; input <= layer.fanIn(); input++) {
        rows[label][input] = weights[index(label, input)];
      }
    }
  }

  @Override
  public Pass run(List<Piece> pieces) {
    int count = Piece.frames(pieces);
    int fanIn = layer.fanIn();
    List<Piece> runs = Piece.joined(pieces);
    double[][] inputs = INPUTS.get().get(fanIn + 1, count);
    double[][] scores = SCORES.get().get(rows.length, count);
    for (int label = 0; label < rows.length; label++) {
      Arrays.fill(scores[label], 0, Rows.padded(count), rows[label][fanIn]);
    }
    for (int row = 0; row < fanIn; row++) {
      int dimension = row % layer.inputs();
      int offset = row / layer.inputs() - layer.reach();
      int at = 0;
      for (Piece piece : runs) {
        piece.copyColumn(dimension, offset, piece.count(), inputs[row], at);
        at += piece.count();
      }
      scaling.apply(dimension, inputs[row], count);
      if (rows.length == 2) {
        addScaled(rows[1][row] - rows[0][row], inputs[row], scores[1], count);
      }
    }
    Arrays.fill(inputs[fanIn], 0, count, 1);
    if (rows.length > 2) {
      Products.multiplyAdd(rows, inputs, scores, rows.length, fanIn, count);
    }
    return new Pass() {
      @Override
      public double[][] scores() {
        return scores;
      }

      @Override
      public void addGradient(double[][] slopes, double[] gradient) {
        // A frame's slopes sum to 0, so the last label's gradient follows from the others'.
        int last = rows.length - 1;
        double[][] sums = new double[last][fanIn + 1];
        Dots.add(slopes, 0, inputs, sums, 0, last, fanIn + 1, count);
        for (int label = 0; label < last; label++) {
          for (int input = 0; input <= fanIn; input++) {
            gradient[index(label, input)] += sums[label][input];
            gradient[index(last, input)] -= sums[label][input];
          }
        }
      }
    };
  }

  /**
   * Two labels would half fill the product's tiles, so each row is added while it is in cache. Only
   * the difference of a frame's scores counts, so the second label takes all of it.
   */
  private static void addScaled(double weight, double[] row, double[] scores, int count) {
    for (int t = 0; t < count; t++) {
      scores[t] += weight * row[t];
    }
  }

  /** Where a weight lies among all of them. The input after the last is the bias's. */
  private int index(int label, int input) {
    return input < layer.fanIn()
        ? layer.start() + label * layer.fanIn() + input
        : layer.biases() + label;
  }
}
