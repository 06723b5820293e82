package dev.earmark.internal.hmm;

import dev.earmark.hmm.HmmOptions;
import dev.earmark.hmm.HmmSet;
import dev.earmark.hmm.Topology;
import dev.earmark.internal.math.Batch;
import dev.earmark.internal.math.Sequence;
import dev.earmark.math.InputException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Knows the fewest frames in which a transcript can be spoken.
 *
 * @param given the model that training starts from, or null if the options shape it
 */
public record LengthCheck(HmmOptions options, @Nullable HmmSet given) implements Serializable {
  /** The fewest frames that can hold a transcript. */
  public int shortest(Transcript transcript) {
    if (given != null) {
      return given.shortest(transcript);
    }
    return transcript.labels().size()
        * (options.topology() == Topology.LEFT_RIGHT ? options.states() : 1);
  }

  /** Whether sequences of silence have an HMM to train. */
  public boolean takesSilence() {
    return given == null || given.isLone() || given.silence() != null;
  }

  /** Refuses, by name, a sequence that is too short or has a label that the given model lacks. */
  public void check(Sequence<Transcript> sequence) {
    try {
      int frames = sequence.frames().count();
      int needed = shortest(sequence.target());
      int labels = Math.max(1, sequence.target().labels().size());
      if (frames < needed) {
        String model =
            given != null ? "the model" : "a " + options.states() + "-state left-right model";
        throw InputException.of(
            "%d frames, but %s needs %d%s; use a longer clip%s",
            frames,
            model,
            needed,
            labels > 1 ? " for " + labels + " labels" : "",
            given == null && frames >= labels ? " or `states " + frames / labels + "`" : "");
      }
    } catch (InputException fault) {
      throw fault.in(sequence.name());
    }
  }

  boolean over(Batch<Transcript> batch) {
    batch.sequences().forEach(this::check);
    return true;
  }
}
