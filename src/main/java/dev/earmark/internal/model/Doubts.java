package dev.earmark.internal.model;

import dev.earmark.feature.Timeline;
import dev.earmark.internal.math.Limits;
import dev.earmark.label.Segment;
import dev.earmark.math.Frames;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a tagger is most likely wrong. A frame's doubt is one minus the probability of its
 * likeliest label, so the doubts of a stretch add up to the frames that are expected to be wrong.
 */
public final class Doubts implements Consumer<Frames> {
  private static final double LEAST_DOUBT = 0.1;

  /** Doubtful frames so close together are one stretch. */
  private static final int BRIDGED_FRAMES = 10;

  /** Every border is uncertain by a frame or two, which is not worth a look. */
  private static final double FEWEST_WRONG_FRAMES = 2.5;

  /** Frames from {@code start} up to {@code end}, with each label's summed probability in them. */
  private static final class Stretch {
    final long start;
    final double[] masses;
    long end;
    int doubtful;
    double wrong;

    Stretch(long start, int labels) {
      this.start = start;
      masses = new double[labels];
    }
  }

  private final List<String> labels;
  private final int most;
  private final PriorityQueue<Stretch> worst =
      new PriorityQueue<>(Comparator.comparingDouble(stretch -> stretch.wrong));
  private @Nullable Stretch open;
  private long frame;

  /** Keeps the {@code most} worst stretches. */
  public Doubts(List<String> labels, int most) {
    this.labels = labels;
    this.most = Limits.within("`doubts`", most, 1, 1_000_000);
  }

  /** Takes the next frames' probabilities, with a column for each label. */
  @Override
  public void accept(Frames block) {
    for (int t = 0; t < block.count(); t++, frame++) {
      double[] row = block.row(t);
      double doubt = 1 - Arrays.stream(row).max().orElseThrow();
      if (doubt >= LEAST_DOUBT) {
        Stretch stretch = open;
        if (stretch == null || frame - stretch.end > BRIDGED_FRAMES) {
          close();
          stretch = new Stretch(frame, row.length);
          open = stretch;
        }
        stretch.end = frame + 1;
        stretch.doubtful++;
        stretch.wrong += doubt;
        for (int label = 0; label < row.length; label++) {
          stretch.masses[label] += row[label];
        }
      }
    }
  }

  private void close() {
    if (open != null && open.wrong >= FEWEST_WRONG_FRAMES) {
      worst.add(open);
    }
    if (worst.size() > most) {
      worst.remove();
    }
    open = null;
  }

  /** The stretches, worst first, each named for its two likeliest labels. */
  public List<Segment> finish(Timeline timeline) {
    close();
    return worst.stream()
        .sorted(Comparator.comparingDouble(stretch -> -stretch.wrong))
        .map(
            stretch ->
                new Segment(
                    timeline.start(stretch.start),
                    timeline.start(stretch.end),
                    rivals(stretch),
                    1 - stretch.wrong / stretch.doubtful))
        .toList();
  }

  private String rivals(Stretch stretch) {
    return IntStream.range(0, labels.size())
        .boxed()
        .sorted(Comparator.comparingDouble(label -> -stretch.masses[label]))
        .limit(2)
        .map(labels::get)
        .collect(Collectors.joining(" or "));
  }
}
