package dev.earmark.internal.hmm;

import dev.earmark.hmm.HmmOptions;

/**
 * What a trainer needs to know about where its frames come from.
 *
 * @param usualFloor the variance floor that suits them, unless the options set one
 * @param usualSmoothing the same for {@link HmmOptions#smoothing}
 * @param levelDimensions the first so many dimensions add up to a frame's loudness; 0 if none do
 * @param silenceLabel the name of the HMM for silence
 */
public record FrameTraits(
    double usualFloor, double usualSmoothing, int levelDimensions, String silenceLabel) {
  /** Frames of unknown meaning. */
  public static final FrameTraits MATRICES = new FrameTraits(1e-6, 0, 0, "silence");
}
