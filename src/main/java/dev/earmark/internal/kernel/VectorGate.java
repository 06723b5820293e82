package dev.earmark.internal.kernel;

/**
 * Picks the twin for one kernel. Vector code crawls until it is compiled, so a kernel stays on its
 * plain twin until that has done about as much work as the compilation costs.
 *
 * <p>The system property {@code earmark.kernels} set to {@code plain} or {@code vector} fixes the
 * choice.
 */
public final class VectorGate {
  private static final String CHOICE = System.getProperty("earmark.kernels", "auto");

  /** An input of this size, some six minutes of audio, will open most gates before it ends. */
  private static final long LARGE_BYTES = 12L << 20;

  /** In a large job, work counts so many times. Kernels that it hardly uses still stay plain. */
  private static final int HASTE = 400;

  private static int weight = 1;

  // Threads race on both fields. A lost update only delays the switch, and twins agree.
  private long remainingWork;
  private boolean open;

  /** The gate opens after {@code plainWork}, in the unit that the kernel passes to it. */
  VectorGate(long plainWork) {
    remainingWork = CHOICE.equals("vector") ? 0 : plainWork;
  }

  /** Opens every gate at its next call, whatever the work. */
  public static void openAll() {
    weight = Integer.MAX_VALUE;
  }

  /** Says how much input is coming, so that a large job need not compile both twins. */
  public static void expect(long bytes) {
    weight = Math.max(weight, bytes >= LARGE_BYTES ? HASTE : 1);
  }

  /** Says whether a call of this size goes to the vector twin. */
  boolean admits(long work) {
    if (!open && remainingWork >= 0) {
      remainingWork -= weight * work;
      if (remainingWork < 0) {
        open = !CHOICE.equals("plain") && Hardware.runsVectors();
      }
    }
    return open;
  }
}
