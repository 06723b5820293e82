package dev.earmark.internal.feature;

import dev.earmark.feature.Normalisation;
import dev.earmark.feature.Normalisation.Level;
import dev.earmark.math.Frames;
import java.util.Arrays;
import java.util.List;

/**
 * Makes normalised features from the band powers of some parts. Frames count from the first part.
 */
final class LevelledStretch {
  private final Cepstra cepstra;
  private final Normalisation normalisation;
  private final PowerStore store;
  private final int frames;

  private final int cellFrames;
  private final SampleMoments[] cells;
  private final Loudness loudness;

  /** For each cell, the variance that its powers are divided by, and the logarithm of that. */
  private final double[] variances;

  private final double[] logVariances;

  LevelledStretch(
      Cepstra cepstra,
      Normalisation normalisation,
      List<BandPass.Part> parts,
      int frames,
      BandPass pass,
      double cellSeconds) {
    this.cepstra = cepstra;
    this.normalisation = normalisation;
    store = new PowerStore(pass.partFrames(), parts);
    this.frames = frames;

    cellFrames = pass.cellFrames();
    cells = SampleMoments.joined(parts, BandPass.Part::cells);
    loudness = new Loudness(cells, cellSeconds, normalisation.spanSeconds());
    variances = new double[cells.length];
    logVariances = new double[cells.length];

    for (int cell = 0; cell < cells.length; cell++) {
      variances[cell] = normalisation.level() == Level.NONE ? 1 : loudness.around(cell).variance();
      logVariances[cell] = Math.log(variances[cell]);
    }
  }

  /** The features of some frames, whose context the parts must hold. */
  Frames frames(int from, int count) {
    int margin = cepstra.margin();
    float[] drift = new float[count + 2 * margin];
    float[][] statics = statics(from - margin, drift.length, drift);
    float[][] columns = cepstra.withDeltas(statics, count, new float[statics.length]);
    double[] peaks = normalisation.level() == Level.PEAK ? cellPeaks() : null;
    double[][] sums = normalisation.subtractMean() ? cellSums() : null;
    for (int at = 0; at < count; at += cellFrames) {
      int cell = (from + at) / cellFrames;
      double[] offsets = sums == null ? new double[statics.length] : means(sums, cell);
      double peak =
          peaks == null
              ? Double.NaN
              : cepstra.levelScale() * (loudness.peakAround(cell, peaks) - logVariances[cell]);
      if (Double.isFinite(peak)) {
        double rest =
            peak - Arrays.stream(offsets, 0, cepstra.levelRows()).sum() / cepstra.levelRows();
        Arrays.setAll(offsets, row -> offsets[row] + (row < cepstra.levelRows() ? rest : 0));
      }
      int end = Math.min(count, at + cellFrames);
      for (int row = 0; row < (sums == null ? cepstra.levelRows() : offsets.length); row++) {
        for (int t = at; t < end; t++) {
          columns[row][t] -=
              (float) offsets[row] + (row < cepstra.levelRows() ? drift[t + margin] : 0);
        }
      }
    }
    return Frames.ofColumns(columns, count);
  }

  /**
   * The features before deltas. A change of gain is no change in the sound, and must not show in
   * the deltas, so the level rows get it back: {@code drift} is what they then hold too much.
   */
  private float[][] statics(int from, int count, float[] drift) {
    float[][] powers = store.read(from, count);
    float[] gains = new float[count];
    int earlier = cellOf(from);
    for (int t = 0; t < count; t++) {
      int cell = cellOf(from + t);
      gains[t] = (float) (1 / variances[cell]);
      // Digital silence lies on the floor whatever the gain.
      double change = powers[0][t] > 0 ? logVariances[cell] - logVariances[earlier] : 0;
      drift[t] = (t == 0 ? 0 : drift[t - 1]) + (float) (cepstra.levelScale() * change);
      earlier = cell;
    }
    for (float[] row : powers) {
      multiply(row, gains);
    }
    float[][] statics = cepstra.statics(powers, count, 1);
    for (int row = 0; row < cepstra.levelRows(); row++) {
      add(statics[row], drift, count);
    }
    return statics;
  }

  private int cellOf(int frame) {
    return Math.max(0, Math.min(frames - 1, frame)) / cellFrames;
  }

  /** For each cell, the largest mean over the bands of a frame's log power. */
  private double[] cellPeaks() {
    float[][] powers = store.read(0, frames);
    float[] anyBand = powers[0].clone();
    float[] gains = new float[frames];
    for (int t = 0; t < frames; t++) {
      gains[t] = (float) (1 / variances[t / cellFrames]);
    }
    float[] levels = new float[frames];
    for (int band = 0; band < powers.length; band++) {
      multiply(powers[band], gains);
      cepstra.logEnergies(powers[band], band, frames, 1);
      add(levels, powers[band], frames);
    }
    double[] peaks = new double[cells.length];
    Arrays.fill(peaks, Double.NEGATIVE_INFINITY);
    for (int t = 0; t < frames; t++) {
      int cell = t / cellFrames;
      if (anyBand[t] > 0) {
        peaks[cell] = Math.max(peaks[cell], levels[t] / powers.length + logVariances[cell]);
      }
    }
    return peaks;
  }

  /**
   * For each cell, the sum of each feature before any gain, and last the number of frames. Digital
   * silence is left out.
   */
  private double[][] cellSums() {
    float[] drift = new float[frames];
    float[][] statics = statics(0, frames, drift);
    float[] anyBand = store.read(0, frames)[0];
    double[][] sums = new double[cells.length][statics.length + 1];
    for (int t = 0; t < frames; t++) {
      if (anyBand[t] > 0) {
        double[] sum = sums[t / cellFrames];
        double gain = cepstra.levelScale() * logVariances[t / cellFrames] - drift[t];
        for (int row = 0; row < statics.length; row++) {
          sum[row] += statics[row][t] + (row < cepstra.levelRows() ? gain : 0);
        }
        sum[statics.length]++;
      }
    }
    return sums;
  }

  /** The mean of each feature over the window centred on a cell, at that cell's gain. */
  private double[] means(double[][] sums, int cell) {
    double[] total = new double[sums[0].length];
    int first = loudness.centred(cell);
    for (int near = first; near < first + loudness.window(); near++) {
      for (int row = 0; row < total.length; row++) {
        total[row] += sums[near][row];
      }
    }
    double[] means = new double[total.length - 1];
    for (int row = 0; row < means.length && total[means.length] > 0; row++) {
      double gain = row < cepstra.levelRows() ? cepstra.levelScale() * logVariances[cell] : 0;
      means[row] = total[row] / total[means.length] - gain;
    }
    return means;
  }

  private static void multiply(float[] values, float[] factors) {
    for (int t = 0; t < factors.length; t++) {
      values[t] *= factors[t];
    }
  }

  private static void add(float[] values, float[] terms, int count) {
    for (int t = 0; t < count; t++) {
      values[t] += terms[t];
    }
  }
}
