package dev.earmark.gmm;

/** The shape of a mixture's covariances. */
public enum Covariance {
  /** A variance for each component and dimension. */
  DIAGONAL,
  /** A matrix for each component. */
  FULL,
  /** One variance for each component. */
  SPHERICAL,
  /** One matrix for all the components of a state. */
  TIED;

  /** Whether dimensions may be correlated. */
  public boolean isMatrix() {
    return this == FULL || this == TIED;
  }

  /** The free numbers in the covariances of one mixture. */
  public long parameters(int components, int dimensions) {
    long triangle = dimensions * (dimensions + 1L) / 2;
    return switch (this) {
      case DIAGONAL -> (long) components * dimensions;
      case FULL -> components * triangle;
      case SPHERICAL -> components;
      case TIED -> triangle;
    };
  }
}
