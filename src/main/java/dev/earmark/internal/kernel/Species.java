package dev.earmark.internal.kernel;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector shapes of this processor. Loaded only when the vector module is present. */
final class Species {
  static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
  static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  static final int DOUBLE_LANES = DOUBLES.length();
  static final int FLOAT_LANES = FLOATS.length();

  // The compiler cannot tell the class of a converted vector. Unless its profile happens to say, it
  // boxes what follows, which is several times slower. A cast to one of these tells it.
  static final Class<? extends DoubleVector> DOUBLE_CLASS = DoubleVector.zero(DOUBLES).getClass();
  static final Class<? extends LongVector> LONG_CLASS =
      DoubleVector.zero(DOUBLES).reinterpretAsLongs().getClass();

  static final Class<? extends FloatVector> FLOAT_CLASS = FloatVector.zero(FLOATS).getClass();
  static final Class<? extends IntVector> INT_CLASS =
      FloatVector.zero(FLOATS).reinterpretAsInts().getClass();

  private Species() {}

  /** Rows are padded for two vectors of up to 512 bits. */
  static boolean areUsable() {
    return DOUBLE_LANES >= 2 && DOUBLE_LANES <= 8;
  }
}
