package dev.earmark.crf;

import java.util.List;

/**
 * A feature f(previous label, label, observations, position) of a {@link FeatureCrf}. Labels and
 * positions count from 0. A state feature ignores the previous label.
 *
 * @param <T> one observation
 */
@FunctionalInterface
public interface FeatureFunction<T> {
  /** The previous label at position 0. */
  int START = -1;

  /** The feature's value, which must be finite. It may be called from several threads. */
  double value(int previous, int label, List<T> observations, int position);
}
