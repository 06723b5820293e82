package dev.earmark.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.earmark.io.Source;
import dev.earmark.math.InputException;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Damages a file in seeded ways, and requires a result or a one-line message for each. */
public final class Mutations {
  private static final int ROUNDS = Integer.getInteger("earmark.mutations", 400);
  private static final List<String> PIECES =
      List.of(
          "\"",
          "\n",
          "\r",
          "\t",
          " ",
          ",",
          ";",
          "-",
          ".",
          "\\",
          "[",
          "]",
          "{",
          "(",
          "#",
          "%s",
          "\0",
          "9999999999",
          "1e308",
          "1e999",
          "NaN",
          "\u00a0",
          "\u2003",
          "\ufeff",
          "/",
          "*");

  private Mutations() {}

  /** Runs a reader over many damaged copies. Some must be read, and some refused. */
  public static void check(String name, byte[] original, Consumer<Source> reader) {
    reader.accept(Source.of(name, original));
    Random random = new Random(name.hashCode());
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      byte[] bytes = original;
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        bytes = mutate(bytes, random);
      }
      try {
        reader.accept(Source.of(name, bytes));
      } catch (InputException e) {
        assertThat(e.getMessage()).startsWith(name).hasSizeLessThan(1000);
        refused++;
      } catch (RuntimeException e) {
        throw new AssertionError("crashed on: " + new String(bytes, UTF_8), e);
      }
    }
    assertThat(refused).isBetween(1, ROUNDS - 1);
  }

  private static byte[] mutate(byte[] bytes, Random random) {
    int from = random.nextInt(bytes.length + 1);
    int to = Math.min(bytes.length, from + random.nextInt(8));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, from);
    switch (random.nextInt(6)) {
      case 0 -> to = random.nextBoolean() ? bytes.length : to;
      case 1 -> out.write(random.nextInt(256));
      case 2 -> to = random.nextInt(bytes.length + 1);
      default -> out.writeBytes(PIECES.get(random.nextInt(PIECES.size())).getBytes(UTF_8));
    }
    out.write(bytes, to, bytes.length - to);
    return out.toByteArray();
  }
}
