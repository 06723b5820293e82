package dev.earmark.internal.kernel;

/**
 * Picks the twin for one kernel. Vector code crawls until it is compiled, so a kernel stays on its
 * plain twin until that has done about as much work as the compilation costs.
 *
 * <p>The system property {@code earmark.kernels} set to {@code plain} or {@code vector} fixes the
 * choice.
 */
final class VectorGate {
  private static final String CHOICE = System.getProperty("earmark.kernels", "auto");

  // Threads race on both fields. A lost update only delays the switch, and twins agree.
  private long remainingWork;
  private boolean open;

  /** The gate opens after {@code plainWork}, in the unit that the kernel passes to it. */
  VectorGate(long plainWork) {
    remainingWork = CHOICE.equals("vector") ? 0 : plainWork;
  }

  /** Says whether a call of this size goes to the vector twin. */
  boolean admits(long work) {
    if (!open && remainingWork >= 0) {
      remainingWork -= work;
      if (remainingWork < 0) {
        open = !CHOICE.equals("plain") && Hardware.runsVectors();
      }
    }
    return open;
  }
}
