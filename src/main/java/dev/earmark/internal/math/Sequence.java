package dev.earmark.internal.math;

import dev.earmark.math.Frames;
import java.io.Serializable;

/**
 * One training example.
 *
 * @param name what messages call it
 * @param target what is known about it, such as a transcript or a label for each frame
 */
public record Sequence<A>(String name, Frames frames, A target) implements Serializable {}
