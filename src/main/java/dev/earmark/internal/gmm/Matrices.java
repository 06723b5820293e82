package dev.earmark.internal.gmm;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.jspecify.annotations.Nullable;

/** Algebra on square matrices held row after row in one array. Arguments are left unchanged. */
public final class Matrices {
  private Matrices() {}

  private static DMatrixRMaj wrap(double[] matrix) {
    int size = (int) Math.round(Math.sqrt(matrix.length));
    return DMatrixRMaj.wrap(size, size, matrix);
  }

  /** The lower triangular L with L L' = matrix, or null if it is not positive definite. */
  public static double @Nullable [] cholesky(double[] matrix) {
    DMatrixRMaj work = wrap(matrix.clone());
    var cholesky = DecompositionFactory_DDRM.chol(work.numRows, true);
    if (!cholesky.decompose(work)) {
      return null;
    }
    // The decomposition can report success on NaN.
    DMatrixRMaj lower = cholesky.getT(null);
    return Double.isFinite(CommonOps_DDRM.elementSumAbs(lower)) ? lower.data : null;
  }

  public static double[] invertLower(double[] lower) {
    double[] inverse = lower.clone();
    TriangularSolver_DDRM.invertLower(inverse, wrap(inverse).numRows);
    return inverse;
  }

  /** A B. */
  static double[] times(double[] a, double[] b) {
    return CommonOps_DDRM.mult(wrap(a), wrap(b), null).data;
  }

  /** A' B. */
  static double[] transposeTimes(double[] a, double[] b) {
    return CommonOps_DDRM.multTransA(wrap(a), wrap(b), null).data;
  }

  /** A A', exactly symmetric. */
  static double[] timesOwnTranspose(double[] a) {
    return CommonOps_DDRM.multOuter(wrap(a), null).data;
  }

  /** A x, or A' x if transposed. */
  static double[] apply(double[] a, boolean transposed, double[] x) {
    DMatrixRMaj column = DMatrixRMaj.wrap(x.length, 1, x);
    return transposed
        ? CommonOps_DDRM.multTransA(wrap(a), column, null).data
        : CommonOps_DDRM.mult(wrap(a), column, null).data;
  }

  /** The matrix with {@code scale * diagonal} added to its diagonal. */
  static double[] plusDiagonal(double[] matrix, double scale, double[] diagonal) {
    double[] sum = matrix.clone();
    for (int d = 0; d < diagonal.length; d++) {
      sum[d * diagonal.length + d] += scale * diagonal[d];
    }
    return sum;
  }

  /** The symmetric matrix with its eigenvalues raised to at least {@code floor}. */
  static double[] raiseEigenvalues(double[] matrix, double floor) {
    DMatrixRMaj work = wrap(matrix.clone());
    int size = work.numRows;
    // The QR iteration can stall on eigenvalues near zero, so all are lifted by the floor first.
    for (int i = 0; i < matrix.length; i++) {
      work.data[i] = matrix[i] / floor + (i % (size + 1) == 0 ? 1 : 0);
      work.data[i] = Math.abs(work.data[i]) < 1e-20 ? 0 : work.data[i];
    }
    var eigen = DecompositionFactory_DDRM.eig(size, true, true);
    if (!eigen.decompose(work)) {
      throw new ArithmeticException("no eigenvalues found for a symmetric matrix");
    }
    double[] root = new double[matrix.length];
    for (int e = 0; e < size; e++) {
      double scale = Math.sqrt(floor * Math.max(eigen.getEigenvalue(e).real - 1, 1));
      for (int d = 0; d < size; d++) {
        root[d * size + e] = scale * eigen.getEigenVector(e).get(d);
      }
    }
    return timesOwnTranspose(root);
  }
}
