package dev.earmark.internal.model;

import dev.earmark.feature.FrontEnd;
import dev.earmark.feature.FrontEndOptions;
import dev.earmark.feature.Input;
import dev.earmark.feature.TimedFrames;
import dev.earmark.internal.feature.LiveFrontEnd;
import dev.earmark.math.InputException;
import dev.earmark.math.Listener;
import dev.earmark.model.HmmModel;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a CRF sees of an input: a recording's live features or a matrix's own columns, and then the
 * frame scores of some HMMs.
 *
 * @param frontEnd null for a model that reads only frame matrices
 */
public record CrfFeatures(@Nullable LiveFrontEnd frontEnd, List<HmmModel> hmms)
    implements Serializable {
  /** Refuses HMMs whose frames would not line up with the front end's. */
  public CrfFeatures {
    hmms = List.copyOf(hmms);
    for (HmmModel model : hmms) {
      FrontEnd own = model.frontEnd();
      InputException.require(
          frontEnd == null || (own != null && own.framing().equals(frontEnd.base().framing())),
          "the HMMs and the CRF cut recordings into different frames;"
              + " fit both on audio, with the same `rate`, `window` and `hop`");
    }
  }

  /** The columns that the HMMs add. */
  public int hmmDimensions() {
    int columns = 0;
    for (HmmModel model : hmms) {
      columns += model.stateNames().size() + 1;
    }
    return columns;
  }

  /** Whether the frames are mel bands with nothing that says how they change. */
  public boolean areSpectra() {
    FrontEndOptions options = frontEnd == null ? null : frontEnd.base().options();
    return options != null && options.kind() == FrontEndOptions.Kind.FBANK && options.deltas() == 0;
  }

  /** Whether a recording is read just once. An HMM's front end needs all of it first. */
  public boolean runsLive() {
    return frontEnd != null && frontEnd.delayFrames() > 0 && hmms.isEmpty();
  }

  /** Starts to read the frames. */
  public TimedFrames frames(Input input, Listener listener) {
    TimedFrames frames =
        frontEnd != null && input.isRecording()
            ? frontEnd.frames(input.recording(), listener)
            : input.frames(null, listener);
    try {
      for (HmmModel model : hmms) {
        frames = new HmmScoreFrames(frames, model, input);
      }
      return frames;
    } catch (RuntimeException failure) {
      frames.close();
      throw failure;
    }
  }
}
