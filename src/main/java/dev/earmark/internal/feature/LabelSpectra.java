package dev.earmark.internal.feature;

import dev.earmark.audio.Recording;
import dev.earmark.feature.Framing;
import dev.earmark.feature.MelBands;
import dev.earmark.feature.Timeline;
import dev.earmark.internal.audio.SampleBlock;
import dev.earmark.label.Annotation;
import dev.earmark.label.Segment;
import dev.earmark.math.Listener;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The mean power spectrum of the time that each label covers. Those of recordings add up. */
public final class LabelSpectra implements Serializable {
  private static final long serialVersionUID = 1;

  /** One recording is read until its labels other than the background have so many frames. */
  private static final int ENOUGH_FRAMES = 2000;

  /** The mean of fewer frames is too rough to compare. */
  private static final int FEWEST_FRAMES = 12;

  /** The filterbank needs some bands; its rows for single bins follow them. */
  private static final MelBands UNUSED = new MelBands(3, 0, 0, 1);

  /**
   * Where the labelled sounds lie.
   *
   * @param centreHz half of their power lies below this
   */
  public record Band(double lowHz, double centreHz, double highHz) {}

  private final Framing framing;
  private final int bins;

  /** For each label, the summed power of each bin, and last the number of frames. */
  private final Map<String, double[]> sums = new TreeMap<>();

  /** No frames yet. They will be so long, which must be a power of two. */
  public LabelSpectra(int rateHz, int windowSamples) {
    framing = new Framing(rateHz, windowSamples, windowSamples / 2);
    bins = windowSamples / 2;
  }

  /** Adds the frames of a recording, each to the label at its centre. */
  public LabelSpectra add(Recording recording, Annotation annotation) {
    Filterbank filterbank = new Filterbank(framing, UNUSED, bins);
    Timeline timeline = Timeline.endless(framing);
    Iterator<Segment> segments = annotation.cover(Double.MAX_VALUE, Listener.SILENT).iterator();
    Segment segment = segments.next();
    try (var blocks = recording.spans(framing.rateHz(), filterbank.cut(64), Listener.SILENT)) {
      for (long frame = 0, labelled = 0; labelled < ENOUGH_FRAMES && blocks.hasNext(); ) {
        SampleBlock block = blocks.next();
        int frames = (int) framing.frameCount(block.count());
        float[][] powers = filterbank.powers(block.samples(), frames);
        for (int t = 0; t < frames; t++, frame++) {
          while (segment.end() <= timeline.centre(frame)) {
            segment = segments.next();
          }
          double[] sum = sums.computeIfAbsent(segment.label(), label -> new double[bins + 1]);
          for (int bin = 1; bin < bins; bin++) {
            int row = UNUSED.count() + bin;
            sum[bin] += powers[row][t] / filterbank.whiteNoise(row);
          }
          sum[bins]++;
          boolean gap = segment.label().equals(annotation.background());
          labelled += gap && !annotation.segments().isEmpty() ? 0 : 1;
        }
      }
    }
    return this;
  }

  /** Adds the spectra of other recordings. */
  public void add(LabelSpectra other) {
    other.sums.forEach(
        (label, more) -> {
          double[] sum = sums.computeIfAbsent(label, key -> new double[bins + 1]);
          Arrays.setAll(sum, bin -> sum[bin] + more[bin]);
        });
  }

  /** The band that holds all that sets the labels apart. Null if no label stands out anywhere. */
  public @Nullable Band band() {
    List<double[]> labels = sums.values().stream().filter(s -> s[bins] >= FEWEST_FRAMES).toList();
    double[] quietest = new double[bins];
    Arrays.setAll(
        quietest, bin -> labels.stream().mapToDouble(s -> s[bin] / s[bins]).min().orElse(0));
    double[] pooled = new double[bins];
    for (double[] sum : labels) {
      double[] excess = excess(sum, quietest);
      Arrays.setAll(pooled, bin -> pooled[bin] + sum[bins] * excess[bin]);
    }
    int[] used = IntStream.range(1, bins).filter(bin -> pooled[bin] > 0).toArray();
    return used.length == 0
        ? null
        : new Band(hertz(used[0] - 1), hertz(middle(pooled)), hertz(used[used.length - 1] + 1));
  }

  /**
   * A label's power above the quietest label's, in the bins where it stands out: by 3 dB, and by a
   * quarter of the decibels of its clearest bin. Digital silence counts as 60 dB below its peak.
   */
  private double[] excess(double[] sum, double[] quietest) {
    double floor = 1e-6 * Arrays.stream(sum, 0, bins).max().orElseThrow() / sum[bins];
    double[] ratios = new double[bins];
    Arrays.setAll(ratios, bin -> sum[bin] / sum[bins] / (quietest[bin] + floor + 1e-300));
    double least = Math.max(2, Math.sqrt(Math.sqrt(Arrays.stream(ratios).max().orElseThrow())));
    double[] excess = new double[bins];
    Arrays.setAll(excess, bin -> ratios[bin] < least ? 0 : sum[bin] / sum[bins] - quietest[bin]);
    return excess;
  }

  /** The index at which half of the weights' sum is reached. */
  private static int middle(double[] weights) {
    double rest = Arrays.stream(weights).sum() / 2;
    int index = 0;
    for (; index < weights.length - 1 && rest > weights[index]; index++) {
      rest -= weights[index];
    }
    return index;
  }

  private double hertz(int bin) {
    return (double) bin * framing.rateHz() / framing.windowSamples();
  }
}
