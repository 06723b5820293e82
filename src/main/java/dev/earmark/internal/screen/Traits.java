package dev.earmark.internal.screen;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * Some frames, as a few numbers for each aspect that was measured. Descriptions join by averaging,
 * so that those of long and short runs of frames compare.
 *
 * @param weight how much the frames count in an average
 * @param values indexed by aspect; empty for one that was not measured
 */
record Traits(long frames, double weight, float[][] values) implements Serializable {
  private static final float[] NONE = {};

  /** One that has no aspects yet. */
  static Traits blank(long frames, double weight) {
    float[][] values = new float[Aspect.ALL.size()][];
    Arrays.fill(values, NONE);
    return new Traits(frames, weight, values);
  }

  float[] get(Aspect aspect) {
    return values[aspect.index()];
  }

  /** Fills in an aspect, while the description is being made. */
  void put(Aspect aspect, double... numbers) {
    values[aspect.index()] = Maths.floats(numbers);
  }

  /** The description of all the frames of parts that have the same aspects. */
  static Traits join(List<Traits> parts) {
    long frames = 0;
    double weight = 0;
    for (Traits part : parts) {
      frames += part.frames;
      weight += part.weight;
    }
    Traits whole = blank(frames, weight);
    for (Aspect aspect : Aspect.ALL) {
      float[] mean = new float[parts.get(0).get(aspect).length];
      for (Traits part : parts) {
        // Silence has no weight in the other aspects, so its own share goes by time.
        double share =
            aspect == Aspect.SILENCE ? (double) part.frames / frames : part.weight / weight;
        Maths.addScaled((float) share, part.get(aspect), mean);
      }
      whole.values[aspect.index()] = mean;
    }
    return whole;
  }

  /** This with the aspects of another description of the same frames. */
  Traits with(Traits other) {
    float[][] both = values.clone();
    for (int a = 0; a < both.length; a++) {
      both[a] = both[a].length > 0 ? both[a] : other.values[a];
    }
    return new Traits(frames, weight, both);
  }
}
