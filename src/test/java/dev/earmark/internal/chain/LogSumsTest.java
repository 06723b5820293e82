package dev.earmark.internal.chain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class LogSumsTest {
  @Test
  void agreesWithTheFormulaAtEveryGap() {
    for (double gap = 0; gap < 50; gap += 0x1p-7) {
      assertThat(LogSums.of(-gap, 0))
          .isEqualTo(LogSums.of(0, -gap))
          .isCloseTo(Math.log1p(Math.exp(-gap)), within(3e-16));
    }
  }

  @Test
  void zeroAddsNothing() {
    assertThat(LogSums.of(Logs.ZERO, -3)).isEqualTo(-3);
    assertThat(LogSums.of(Logs.ZERO, Logs.ZERO)).isEqualTo(Logs.ZERO);
  }
}
