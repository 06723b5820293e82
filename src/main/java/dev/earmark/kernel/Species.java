package dev.earmark.kernel;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector shapes of this processor. Loaded only when the vector module is present. */
final class Species {
  static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
  static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  static final int DOUBLE_LANES = DOUBLES.length();
  static final int FLOAT_LANES = FLOATS.length();

  private Species() {}

  /** Rows are padded for two vectors of up to 512 bits. */
  static boolean areUsable() {
    return DOUBLE_LANES >= 2 && DOUBLE_LANES <= 8;
  }
}
