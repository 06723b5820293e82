package dev.earmark.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.internal.math.Shards;
import dev.earmark.math.InputException;
import dev.earmark.math.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SubtotalsTest {
  private static final Shards.Merge<String> BRACKETS = (a, b) -> "(" + a + " " + b + ")";

  @Property(tries = 200, seed = "1")
  void runsCutAndJoinedAnywhereMergeAsALocalFoldDoes(
      @ForAll @IntRange(min = 1, max = 200) int shards, @ForAll long seed) {
    Random random = new Random(seed);
    List<Subtotals<String>> runs = new ArrayList<>(List.of(new Subtotals<>(shards, BRACKETS)));
    for (int shard = 0; shard < shards; shard++) {
      while (random.nextInt(6) == 0) {
        runs.add(new Subtotals<>(shards, BRACKETS));
      }
      runs.get(runs.size() - 1).add(shard, Integer.toString(shard));
    }
    while (runs.size() > 1) {
      int at = random.nextInt(runs.size() - 1);
      runs.get(at).add(runs.remove(at + 1));
    }
    assertThat(runs.get(0).total()).isEqualTo(Parallel.fold(shards, Integer::toString, BRACKETS));
  }

  @Test
  void theFirstFaultIsTheResult() {
    Subtotals<String> all = new Subtotals<>(3, BRACKETS);
    all.add(0, "good");
    for (String name : List.of("first.wav", "second.wav")) {
      Subtotals<String> bad = new Subtotals<>(3, BRACKETS);
      bad.fail(InputException.of("%s: bad", name));
      all.add(bad);
    }
    assertThatThrownBy(all::total).isInstanceOf(InputException.class).hasMessage("first.wav: bad");
  }

  @Test
  void aLostShardIsNeverATotal() {
    Subtotals<String> some = new Subtotals<>(4, BRACKETS);
    some.add(0, "a");
    some.add(1, "b");
    assertThatThrownBy(some::total).isInstanceOf(IllegalStateException.class);
  }
}
