package dev.earmark.internal.screen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExcerptsTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 4095, 4096, 4097, 30_001})
  void aLongRecordingKeepsFewExcerptsAndAllItsFrames(int count) {
    Excerpts excerpts = new Excerpts();
    for (int i = 0; i < count; i++) {
      Traits traits = Traits.blank(512, 512);
      traits.put(Aspect.PACE, i);
      excerpts.add(traits);
    }
    List<Traits> kept = excerpts.finish();
    assertThat(kept).hasSizeLessThanOrEqualTo(4096);
    long first = 0;
    for (Traits traits : kept) {
      long joined = traits.frames() / 512;
      assertThat((double) traits.get(Aspect.PACE)[0])
          .isCloseTo(first + (joined - 1) / 2.0, within(0.01));
      first += joined;
    }
    assertThat(first).isEqualTo(count);
  }
}
