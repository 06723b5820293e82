package dev.earmark.recipe;

import static dev.earmark.recipe.Phrase.HOP;

import dev.earmark.internal.mix.Signals;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Some labelled recordings of one source, end to end and equally loud, to take phrases from. */
final class Voice {
  /** The root mean square of its speech. */
  static final double LEVEL = 0.05;

  /** Hours of voices are held at once, so in 16 bits. */
  private final short[] samples;

  private final boolean[] sounding;

  /** The stretches in which nobody speaks: the room, and breaths. */
  private final List<Run> pauses;

  Voice(List<Phrase> recordings) {
    sounding = new boolean[recordings.stream().mapToInt(phrase -> phrase.sounding().length).sum()];
    samples = new short[sounding.length * HOP];
    int at = 0;
    for (Phrase recording : recordings) {
      int hops = recording.sounding().length;
      double gain = 32768 * LEVEL / Signals.activeLevel(recording.samples());
      for (int i = 0; i < hops * HOP; i++) {
        double value = Math.max(-32767, Math.min(32767, gain * recording.samples()[i]));
        samples[at * HOP + i] = (short) Math.rint(value);
      }
      System.arraycopy(recording.sounding(), 0, sounding, at, hops);
      at += hops;
    }
    pauses =
        Run.of(sounding, false).stream()
            .filter(run -> run.length() >= 26)
            .map(run -> new Run(run.start() + 10, run.end() - 4))
            .toList();
  }

  /** The sound of each pause. */
  List<float[]> pauses() {
    return pauses.stream().map(run -> part(run.start(), run.end()).samples()).toList();
  }

  /** About so many hops from anywhere, cut where no syllable is broken. */
  Phrase phrase(int hops, SplittableRandom random) {
    int from = quietestNear(random.nextInt(Math.max(1, sounding.length - hops)), 30);
    int to = quietestNear(Math.min(from + hops + 15, sounding.length - 1), 15);
    return part(from, Math.max(from + 1, to));
  }

  private Phrase part(int from, int to) {
    float[] part = new float[(to - from) * HOP];
    for (int i = 0; i < part.length; i++) {
      part[i] = samples[from * HOP + i] / 32768f;
    }
    return new Phrase(part, Arrays.copyOfRange(sounding, from, to));
  }

  private int quietestNear(int hop, int reach) {
    int best = hop;
    long least = Long.MAX_VALUE;
    for (int t = Math.max(0, hop - reach); t < Math.min(hop + reach, sounding.length - 1); t++) {
      long size = 0;
      for (int i = t * HOP; i < (t + 1) * HOP; i++) {
        size += Math.abs(samples[i]);
      }
      if (size < least) {
        least = size;
        best = t;
      }
    }
    return best;
  }
}
