package dev.earmark.internal.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** What the processor and the JVM can do quickly. */
final class Hardware {
  /** Without the instruction, {@link Math#fma} goes through BigDecimal, a thousand times slower. */
  static final boolean FMA = vmOption("UseFMA").equals("true");

  /**
   * Whether the JVM has the launcher's flags, with which a kernel warms up several times sooner.
   */
  static final boolean COMPILES_EARLY = vmOption("ProfileMaturityPercentage").equals("0");

  private Hardware() {}

  static double fma(double a, double b, double c) {
    return FMA ? Math.fma(a, b, c) : a * b + c;
  }

  static float fma(float a, float b, float c) {
    return FMA ? Math.fma(a, b, c) : a * b + c;
  }

  /** Vector code needs its module, and only the top-tier compiler turns it into instructions. */
  static boolean runsVectors() {
    return FMA
        && ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()
        && vmOption("TieredStopAtLevel").equals("4")
        && Species.areUsable();
  }

  private static String vmOption(String name) {
    try {
      var vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      return vm == null ? "" : vm.getVMOption(name).getValue();
    } catch (IllegalArgumentException notHotSpot) {
      return "";
    }
  }
}
