package dev.earmark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.math.InputException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What every refusal of a file must look like. */
public final class Refusals {
  private Refusals() {}

  /** Asserts a fault of the input, whose message starts with the file and holds each cause. */
  public static void assertRefused(ThrowingCallable work, String file, String... causes) {
    assertThatThrownBy(work)
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(file + ": ")
        .hasMessageContainingAll(causes);
  }
}
