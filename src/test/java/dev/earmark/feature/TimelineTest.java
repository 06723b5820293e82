package dev.earmark.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.earmark.audio.Recording;
import dev.earmark.math.Frames;
import dev.earmark.math.Listener;
import java.util.Comparator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TimelineTest {
  @Property(seed = "1")
  void framesTileTheRecording(
      @ForAll @IntRange(min = 1000, max = 96_000) int rateHz,
      @ForAll @IntRange(max = 3000) int extraSamples) {
    Framing framing = Framing.ofMillis(rateHz, 25, 10);
    int samples = framing.windowSamples() + extraSamples;
    long frames = framing.frameCount(samples);
    Timeline timeline = new Timeline(framing, frames, (double) samples / rateHz);
    assertThat(timeline.start(0)).isZero();
    assertThat(timeline.start(frames)).isEqualTo(timeline.duration());
    for (long t = 0; t < frames; t++) {
      assertThat(timeline.centre(t)).isStrictlyBetween(timeline.start(t), timeline.start(t + 1));
      assertThat(timeline.frameAt(timeline.start(t + 1))).isEqualTo(t + 1);
    }
  }

  @Test
  void doesNotDriftWhenTheHopIsNoWholeNumberOfSamples() {
    int rateHz = 11_025;
    float[] samples = new float[40 * rateHz];
    samples[39 * rateHz] = 1;
    FrontEnd frontEnd = new FrontEnd(FrontEndOptions.defaults().withRateHz(rateHz));
    try (TimedFrames stream = frontEnd.frames(Recording.of(samples, rateHz), Listener.SILENT)) {
      Frames frames = stream.readAll();
      int loudest =
          IntStream.range(0, frames.count())
              .boxed()
              .max(Comparator.comparing(t -> frames.get(t, 0)))
              .orElseThrow();
      assertThat(stream.timeline().centre(loudest)).isCloseTo(39, within(0.0051));
      assertThat(stream.timeline().duration()).isEqualTo(40);
    }
  }

  @Test
  void aMatrixCountsInFrames() {
    try (TimedFrames stream =
        Input.of(Frames.ofRows(new double[7][1])).frames(null, Listener.SILENT)) {
      stream.readAll();
      Timeline timeline = stream.timeline();
      assertThat(timeline.inSeconds()).isFalse();
      assertThat(timeline.start(3)).isEqualTo(3);
      assertThat(timeline.duration()).isEqualTo(7);
      assertThat(timeline.frameAt(3)).isEqualTo(3);
    }
  }
}
