package dev.earmark.internal.feature;

import dev.earmark.feature.Framing;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.FrontEndOptions.Kind;
import dev.earmark.feature.Normalisation;
import dev.earmark.feature.Normalisation.Level;
import dev.earmark.internal.kernel.FloatLogs;
import dev.earmark.internal.kernel.FloatProducts;
import dev.earmark.internal.kernel.Rows;
import dev.earmark.math.InputException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The steps after the filterbank, by Kaldi's formulas: the log, the liftered DCT and deltas. */
public final class Cepstra {
  /** Full scale for 16-bit samples. */
  static final double INTEGER_SCALE = 32768;

  /** A delta looks this many frames to each side. */
  private static final int DELTA_REACH = 2;

  private static final double LIFTER = 22;

  private final Filterbank filterbank;
  private final Normalisation normalisation;
  private final int deltas;
  private final float floor;

  /** Indexed by cepstrum and band; null when the log energies are the features. */
  private final float @Nullable [][] transform;

  public Cepstra(FrontEndOptions options, Framing framing) {
    filterbank = new Filterbank(framing, options.bands());
    normalisation = options.normalisation();
    deltas = options.deltas();
    floor = (float) StrictMath.pow(10, -normalisation.floorDb() / 10);
    transform =
        options.kind() == Kind.MFCC ? transform(options.cepstra(), filterbank.rows()) : null;
  }

  private static float[][] transform(int cepstra, int bands) {
    InputException.require(
        cepstra <= bands,
        "%d cepstra cannot come from %d bands; use fewer `cepstra` or more `bands`",
        cepstra,
        bands);
    float[][] transform = new float[cepstra][bands];
    for (int c = 0; c < cepstra; c++) {
      double lifter = 1 + LIFTER / 2 * StrictMath.sin(Math.PI * c / LIFTER);
      double scale = lifter * Math.sqrt((c == 0 ? 1.0 : 2.0) / bands);
      for (int b = 0; b < bands; b++) {
        transform[c][b] = (float) (scale * StrictMath.cos(Math.PI * c * (b + 0.5) / bands));
      }
    }
    return transform;
  }

  Filterbank filterbank() {
    return filterbank;
  }

  /** The number of features before deltas. */
  int statics() {
    return transform == null ? filterbank.rows() : transform.length;
  }

  /** How many of the first features rise and fall with the loudness. */
  int levelRows() {
    return transform == null ? filterbank.rows() : 1;
  }

  public int dimensions() {
    return statics() * (1 + deltas);
  }

  /** The frames that the deltas need to each side. */
  int margin() {
    return DELTA_REACH * deltas;
  }

  /** What those rows gain when the log energy of every band gains 1. */
  double levelScale() {
    return transform == null ? 1 : Math.sqrt(filterbank.rows());
  }

  /** Turns one band's powers into logarithms, over the floor, for a signal of this variance. */
  void logEnergies(float[] powers, int band, int frames, double variance) {
    boolean scaled = normalisation.level() != Level.NONE;
    float gain = (float) (scaled ? 1 / variance : INTEGER_SCALE * INTEGER_SCALE);
    FloatLogs.log(
        powers,
        frames,
        gain,
        scaled ? floor * filterbank.whiteNoise(band) : 0,
        scaled ? Float.MIN_NORMAL : Math.ulp(1f));
  }

  /** The features before deltas, for a signal of this variance. The powers are overwritten. */
  float[][] statics(float[][] powers, int frames, double variance) {
    for (int band = 0; band < powers.length; band++) {
      logEnergies(powers[band], band, frames, variance);
    }
    if (transform == null) {
      return powers;
    }
    float[][] cepstra = Rows.floats(transform.length, frames);
    FloatProducts.multiplyAdd(transform, powers, cepstra, cepstra.length, powers.length, frames);
    return cepstra;
  }

  /** The columns of the frames that lie within the margins of the statics, less the offsets. */
  float[][] withDeltas(float[][] statics, int frames, float[] offsets) {
    float[][] columns = new float[dimensions()][];
    for (int row = 0; row < statics.length; row++) {
      float[] values = statics[row];
      for (int order = 0; order <= deltas; order++) {
        int margin = DELTA_REACH * (deltas - order);
        values = order == 0 ? values : slopes(values, frames + 2 * margin);
        boolean exact = margin == 0 && order > 0;
        columns[order * statics.length + row] =
            exact ? values : Arrays.copyOfRange(values, margin, margin + frames);
      }
      subtract(columns[row], offsets[row]);
    }
    return columns;
  }

  /** The least-squares slope over each five values. */
  private static float[] slopes(float[] values, int count) {
    float[] slopes = new float[count];
    for (int t = 0; t < count; t++) {
      slopes[t] = 0.1f * (values[t + 3] - values[t + 1]) + 0.2f * (values[t + 4] - values[t]);
    }
    return slopes;
  }

  private static void subtract(float[] column, float offset) {
    for (int t = 0; t < column.length; t++) {
      column[t] -= offset;
    }
  }
}
