package dev.earmark.internal.model;

import dev.earmark.feature.Timeline;
import dev.earmark.internal.screen.Acoustics;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What decoding an input gave besides its frames.
 *
 * @param acoustics null for a frame matrix
 */
public record Decoding(Timeline timeline, int excerptFrames, @Nullable Acoustics acoustics)
    implements Serializable {}
