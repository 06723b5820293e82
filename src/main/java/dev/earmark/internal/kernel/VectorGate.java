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

  /** How much more work it takes to repay a compilation in this JVM than under the launcher. */
  private static final long PATIENCE = Hardware.COMPILES_EARLY ? 1 : 4;

  /** An input of this size, some six minutes of audio, makes a job large. */
  private static final long LARGE_BYTES = 12L << 20;

  /** In a hurry, work counts so many times. Kernels that the job hardly uses still stay plain. */
  private static final int HASTE = 400;

  /** Jobs by size. A kernel hurries in those that are sure to repay its compilation. */
  public enum Job {
    SMALL,
    /** One pass over a large input. */
    LARGE,
    /** Many passes over one. */
    LARGE_FIT,
    /** Not a real job: every gate opens at once, so that its classes are loaded. */
    REHEARSAL
  }

  private static Job expected = Job.SMALL;

  private final Job hurriedFrom;

  // Threads race on both fields. A lost update only delays the switch, and twins agree.
  private long remainingWork;
  private boolean open;

  /** The gate opens after {@code plainWork}, in the unit that the kernel passes to it. */
  VectorGate(long plainWork, Job hurriedFrom) {
    remainingWork = CHOICE.equals("vector") ? 0 : PATIENCE * plainWork;
    this.hurriedFrom = hurriedFrom;
  }

  /** Says what kind of job is coming, if so much input is large. */
  public static void expect(Job job, long bytes) {
    if (bytes >= PATIENCE * PATIENCE * LARGE_BYTES && job.compareTo(expected) > 0) {
      expected = job;
    }
  }

  /** Says whether a call of this size goes to the vector twin. */
  boolean admits(long work) {
    if (!open && remainingWork >= 0) {
      remainingWork -= expected.compareTo(hurriedFrom) >= 0 ? HASTE * work : work;
      remainingWork = expected == Job.REHEARSAL ? -1 : remainingWork;
      if (remainingWork < 0) {
        open = !CHOICE.equals("plain") && Hardware.runsVectors();
      }
    }
    return open;
  }
}
