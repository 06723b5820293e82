package dev.earmark.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void theOrderOfWorkDoesNotDependOnTheThreads(int threads) {
    String tree =
        Parallel.withThreads(
            threads, () -> Parallel.fold(5, Integer::toString, (a, b) -> "(" + a + b + ")"));
    assertThat(tree).isEqualTo("((01)(2(34)))");
    List<Integer> numbers = IntStream.range(0, 200).boxed().toList();
    List<Integer> mapped = new ArrayList<>();
    Parallel.withThreads(
        threads,
        () -> {
          Parallel.mapOrdered(
                  numbers.iterator(), n -> Parallel.fold(n + 1, i -> 1, Integer::sum) - 1)
              .forEachRemaining(mapped::add);
          return true;
        });
    assertThat(mapped).isEqualTo(numbers);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aFaultKeepsItsTypeAndMessage(int threads) {
    assertThatThrownBy(
            () ->
                Parallel.withThreads(
                    threads,
                    () ->
                        Parallel.map(
                            100,
                            index -> {
                              InputException.require(index < 60, "item %d is bad", index);
                              return index;
                            })))
        .isInstanceOf(InputException.class)
        .hasMessage("item 60 is bad");
  }
}
