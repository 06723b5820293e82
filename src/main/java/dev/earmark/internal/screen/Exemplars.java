package dev.earmark.internal.screen;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Descriptions of normal passages, and the distance from any description to each. That is a
 * weighted sum over the aspects, of the root mean square difference in units of the passages' own
 * deviation.
 */
final class Exemplars implements Serializable {
  private static final long serialVersionUID = 1;

  /** Values are kept as bytes, in steps of this many to a deviation. */
  private static final float STEPS = 16;

  /**
   * A number's variance leans this far towards the mean of its aspect's, as few passages tell it.
   */
  private static final double SHRINKAGE = 0.2;

  /**
   * One aspect of all the passages.
   *
   * @param values indexed by number and passage: less the centre, over the deviation
   */
  record Table(Aspect aspect, float[] centres, float[] deviations, float[][] values)
      implements Serializable {
    /** Reads values as {@link #bytes} gives them. */
    static Table of(Aspect aspect, float[] centres, float[] deviations, byte[] bytes) {
      float[][] values = new float[centres.length][bytes.length / centres.length];
      for (int i = 0; i < values.length; i++) {
        float[] row = values[i];
        for (int e = 0; e < row.length; e++) {
          row[e] = bytes[i * row.length + e] / STEPS;
        }
      }
      return new Table(aspect, centres, deviations, values);
    }

    byte[] bytes() {
      int count = values[0].length;
      byte[] bytes = new byte[values.length * count];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) (values[i / count][i % count] * STEPS);
      }
      return bytes;
    }

    /** Whether a passage has this aspect, at this size. */
    boolean fits(Traits traits) {
      return traits.get(aspect).length == centres.length;
    }

    float standardised(int number, float value) {
      return (value - centres[number]) / deviations[number];
    }
  }

  final List<Table> tables;
  final int count;

  Exemplars(List<Table> tables, int count) {
    this.tables = tables;
    this.count = count;
  }

  /**
   * Takes the aspects that all the descriptions have.
   *
   * @param trusted the share of each number's values, nearest their median, that set its deviation
   */
  static Exemplars of(List<Traits> passages, double trusted) {
    List<Table> tables = new ArrayList<>();
    for (Aspect aspect : Aspect.ALL) {
      if (passages.stream().allMatch(traits -> traits.get(aspect).length > 0)) {
        tables.add(table(aspect, passages, trusted));
      }
    }
    return new Exemplars(tables, passages.size());
  }

  private static Table table(Aspect aspect, List<Traits> passages, double trusted) {
    int numbers = passages.get(0).get(aspect).length;
    Table table =
        new Table(
            aspect, new float[numbers], new float[numbers], new float[numbers][passages.size()]);
    double[][] columns = new double[numbers][passages.size()];
    double[] variances = new double[numbers];
    for (int i = 0; i < numbers; i++) {
      for (int e = 0; e < passages.size(); e++) {
        columns[i][e] = passages.get(e).get(aspect)[i];
      }
      table.centres[i] = (float) Maths.quantile(columns[i], 0.5);
      variances[i] = variance(columns[i], table.centres[i], trusted);
    }
    double pooled = Maths.mean(variances);
    for (int i = 0; i < numbers; i++) {
      double variance = variances[i] + SHRINKAGE * (pooled - variances[i]);
      table.deviations[i] = (float) Math.max(aspect.resolution, Math.sqrt(variance));
      for (int e = 0; e < passages.size(); e++) {
        int steps = Math.round(STEPS * table.standardised(i, (float) columns[i][e]));
        table.values[i][e] = Math.max(Byte.MIN_VALUE, Math.min(Byte.MAX_VALUE, steps)) / STEPS;
      }
    }
    return table;
  }

  /** Values beyond the trusted share count as if they lay at its edge. */
  private static double variance(double[] values, double centre, double trusted) {
    double[] squares = new double[values.length];
    for (int e = 0; e < squares.length; e++) {
      squares[e] = (values[e] - centre) * (values[e] - centre);
    }
    Arrays.sort(squares);
    int edge = (int) (trusted * (squares.length - 1));
    Arrays.fill(squares, edge, squares.length, squares[edge]);
    return Maths.mean(squares) * squares.length / (squares.length - 1);
  }

  /**
   * For each {@link Respect}, the distance to each passage; empty if an aspect of it is lacking.
   */
  float[][] distances(Traits traits) {
    float[][] distances = new float[Respect.ALL.size()][0];
    float[] squares = new float[count];
    float[] whole = new float[count];
    boolean complete = true;
    for (Table table : tables) {
      complete &= table.fits(traits);
      if (!table.aspect.isSign() && table.fits(traits)) {
        int r = table.aspect.respect.index();
        distances[r] = distances[r].length == 0 ? new float[count] : distances[r];
        squares(table, traits, squares);
        addRoots(
            (float) (table.aspect.weight / Math.sqrt(table.centres.length)),
            squares,
            distances[r],
            whole);
      }
    }
    distances[Respect.WHOLE.index()] = complete ? whole : new float[0];
    return distances;
  }

  private static void squares(Table table, Traits traits, float[] squares) {
    float[] own = traits.get(table.aspect);
    Arrays.fill(squares, 0);
    for (int i = 0; i < own.length; i++) {
      addSquares(table.standardised(i, own[i]), table.values[i], squares);
    }
  }

  private static void addSquares(float value, float[] others, float[] squares) {
    for (int e = 0; e < squares.length; e++) {
      squares[e] += (value - others[e]) * (value - others[e]);
    }
  }

  private static void addRoots(float weight, float[] squares, float[] distances, float[] whole) {
    for (int e = 0; e < distances.length; e++) {
      float distance = weight * (float) Math.sqrt(squares[e]);
      distances[e] += distance;
      whole[e] += distance;
    }
  }
}
