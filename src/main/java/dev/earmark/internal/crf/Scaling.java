package dev.earmark.internal.crf;

import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Shards;
import dev.earmark.math.Frames;
import java.io.Serializable;
import java.util.Arrays;

/**
 * What the weights see of a frame: {@code (value - mean) * gain} in each dimension. So neither the
 * penalties nor the fit depend on a column's origin or unit.
 *
 * @param limit results are held within this much of 0; it may be infinite
 */
public record Scaling(double[] means, double[] gains, double limit) implements Serializable {
  /** The limit of a network, whose floats could overflow, and for data with outliers. */
  static final double USUAL_LIMIT = 30;

  /** A value this many deviations out would set its column's scale alone, so it is left out. */
  private static final double OUTLIER = 12;

  private static final int BLOCK = 4096;

  /** Copies the arrays. */
  public Scaling {
    means = means.clone();
    gains = gains.clone();
  }

  @Override
  public double[] means() {
    return means.clone();
  }

  @Override
  public double[] gains() {
    return gains.clone();
  }

  /** Leaves the frames as they are. */
  public static Scaling none(int dimensions) {
    double[] ones = new double[dimensions];
    Arrays.fill(ones, 1);
    return new Scaling(new double[dimensions], ones, Double.POSITIVE_INFINITY);
  }

  /** Gives each column of the data a mean of 0 and a deviation of 1; a constant one, all zeros. */
  static <A> Scaling measure(Shards<Batch<A>> data, int dimensions, boolean limited) {
    Scaling scaling = new Scaling(new double[dimensions], new double[dimensions], USUAL_LIMIT);
    boolean any = false;
    boolean outliers = true;
    for (int pass = 0; pass < 3 && outliers; pass++) {
      Scaling earlier = scaling;
      Column[] columns = data.fold(batch -> earlier.summarise(batch.frames()), Scaling::merge);
      scaling = new Scaling(earlier.means, earlier.gains, USUAL_LIMIT);
      outliers = false;
      for (int d = 0; d < dimensions; d++) {
        Column column = columns[d];
        double deviation = Math.sqrt(column.squares / column.count);
        // A rare flag is all outliers: without them it is constant, and keeps its earlier scale.
        if (column.high > column.low && deviation > 1e-150) {
          scaling.means[d] = column.mean;
          scaling.gains[d] = 1 / deviation;
          outliers |=
              Math.max(column.high - column.mean, column.mean - column.low) > OUTLIER * deviation;
        }
      }
      any |= outliers;
    }
    double limit = limited || any ? USUAL_LIMIT : Double.POSITIVE_INFINITY;
    return new Scaling(scaling.means, scaling.gains, limit);
  }

  /** Scales the first {@code count} values of one dimension, in place. */
  void apply(int dimension, double[] values, int count) {
    double mean = means[dimension];
    double gain = gains[dimension];
    for (int t = 0; t < count; t++) {
      values[t] = (values[t] - mean) * gain;
    }
    if (limit < Double.POSITIVE_INFINITY) {
      for (int t = 0; t < count; t++) {
        values[t] = Math.max(-limit, Math.min(limit, values[t]));
      }
    }
  }

  private Column[] summarise(Frames frames) {
    Column[] columns = new Column[means.length];
    double[] values = new double[Math.min(BLOCK, frames.count())];
    for (int d = 0; d < columns.length; d++) {
      columns[d] = Column.of(values, 0);
      for (int from = 0; from < frames.count(); from += BLOCK) {
        int length = Math.min(BLOCK, frames.count() - from);
        frames.copyColumn(d, from, length, values, 0);
        int kept = 0;
        for (int t = 0; t < length; t++) {
          if (Math.abs(values[t] - means[d]) * gains[d] <= OUTLIER) {
            values[kept++] = values[t];
          }
        }
        columns[d] = columns[d].and(Column.of(values, kept));
      }
    }
    return columns;
  }

  private static Column[] merge(Column[] earlier, Column[] later) {
    Arrays.setAll(earlier, d -> earlier[d].and(later[d]));
    return earlier;
  }

  /** Values summed up; {@code squares} are about their own mean, which keeps an offset harmless. */
  private record Column(double count, double mean, double squares, double low, double high)
      implements Serializable {
    static Column of(double[] values, int count) {
      double sum = 0;
      double low = Double.POSITIVE_INFINITY;
      double high = Double.NEGATIVE_INFINITY;
      for (int t = 0; t < count; t++) {
        sum += values[t];
        low = Math.min(low, values[t]);
        high = Math.max(high, values[t]);
      }
      double mean = sum / Math.max(count, 1);
      double squares = 0;
      for (int t = 0; t < count; t++) {
        squares += (values[t] - mean) * (values[t] - mean);
      }
      return new Column(count, mean, squares, low, high);
    }

    Column and(Column other) {
      double share = other.count / Math.max(count + other.count, 1);
      double step = other.mean - mean;
      return new Column(
          count + other.count,
          mean + share * step,
          squares + other.squares + step * step * share * count,
          Math.min(low, other.low),
          Math.max(high, other.high));
    }
  }
}
